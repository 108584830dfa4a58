import type { View } from "../generated/core.js";
import type { Method } from "../generated/methods.js";

/** A number on the line, and `[x1, x2]` in the plane. */
export type Point = number | [number, number];

export interface Gaussian {
  mean: Point;
  sd: Point;
  weight: number;
  correlation: number;
}

/** The user's own points. `y` indexes `classes`. */
export interface SceneData {
  x: Point[];
  y: number[];
  features: string[];
  classes: string[];
}

/** The whole state of a figure, with every default filled in. It has one of `classes`, `pair` and `data`. */
export interface FullScene {
  version: 1;
  classes?: { prior: number; density: Gaussian[] }[];
  pair?: { centered: Gaussian[]; w: Point; w0: number };
  data?: SceneData;
  n: number | "infinite";
  seed: number;
  points: { x: Point; class: number }[];
  fits: (Required<Method> & { visible: boolean })[];
  view: View;
}

/** A scene in which any field may be left out. */
export interface Scene {
  version?: number;
  classes?: { prior?: number; density?: Partial<Gaussian>[] }[];
  pair?: { centered?: Partial<Gaussian>[]; w?: Point; w0?: number };
  data?: Pick<SceneData, "x" | "y"> & Partial<SceneData>;
  n?: number | "infinite";
  seed?: number;
  points?: { x: Point; class?: number }[];
  fits?: (Method & { visible?: boolean })[];
  view?: Partial<View>;
}
