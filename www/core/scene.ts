import type {
  AddedPoint,
  Decision,
  FullScene,
  Gaussian,
  Method,
  Point,
  SceneData,
  Training,
  View,
} from "../generated/core.js";

/** `T`, with only the fields `K` required. */
type Needing<T, K extends keyof T> = Pick<T, K> & Partial<T>;

/** A scene in which any field that has a default may be left out. */
export interface Scene extends Partial<Pick<FullScene, "n" | "seed">> {
  version?: number;
  classes?: { name?: string; prior?: number; density?: Partial<Gaussian>[] }[];
  pair?: { centered?: Partial<Gaussian>[]; w?: Point; w0?: number; classes?: string[] };
  data?: Needing<SceneData, "x" | "y">;
  training?: Partial<Training>;
  points?: Needing<AddedPoint, "x">[];
  fits?: (Method & { name?: string; visible?: boolean; adjust?: boolean })[];
  decision?: Partial<Decision>;
  view?: Partial<View>;
}

export const isDeciding = ({ mode, experiment }: View): boolean => mode === "decide" && !experiment;

/** The scene with every panel and control, and nothing locked. */
export function inWholeLab(scene: Scene): Scene {
  const { panels, controls, locked, clickAddsPoint, ...view } = scene.view ?? {};
  return { ...scene, view };
}

/** Says whether the element took the scene. Saved work that it cannot read must not cost a student the figure. */
export function tryEdit(lab: { edit(scene: Scene): void }, scene: Scene): boolean {
  try {
    lab.edit(scene);
    return true;
  } catch {
    return false;
  }
}
