import type {
  AddedPoint,
  Decision,
  FullScene,
  Gaussian,
  Method,
  Mode,
  Point,
  SceneData,
  Training,
  View,
  Wrappers,
} from "../generated/core.js";

/** `T`, with only the fields `K` required. */
type Needing<T, K extends keyof T> = Pick<T, K> & Partial<T>;

/** A scene in which any field that has a default may be left out. */
export interface Scene extends Partial<Pick<FullScene, "n" | "seed">> {
  version?: number;
  classes?: { name?: string; prior?: number; density?: Partial<Gaussian>[] }[];
  pair?: { centered?: Partial<Gaussian>[]; w?: Point | Point[]; w0?: number | number[]; classes?: string[] };
  data?: Needing<SceneData, "x" | "y">;
  training?: Partial<Training>;
  points?: Needing<AddedPoint, "x">[];
  fits?: (Method & Wrappers & { name?: string; visible?: boolean })[];
  decision?: Partial<Decision>;
  view?: Partial<View>;
}

/** What a figure asks. The experiment "reliability" is Calibrate by another name. */
export function questionOf({ mode, experiment }: View): Mode | "experiment" {
  if (!experiment) return mode;
  return experiment === "reliability" ? "calibrate" : "experiment";
}

export const isDeciding = (view: View): boolean => questionOf(view) === "decide";

/** Whether it shows a chart with findings, which can stand without any panel. */
export const hasFindings = ({ mode, experiment }: View): boolean => experiment !== null || mode === "calibrate";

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
