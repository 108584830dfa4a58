import type { Scene } from "../core/scene.js";
import { alongAxis } from "./facts.js";
import { calculate } from "./formula.js";

export type Sketch = [x: number, probability: number][];

/** Enough for a sketch to pass for a smooth curve, and within the most that a scene may hold. */
const KNOTS = 181;

/** The curve that a challenge's typed numbers give, as a sketch. */
export function sketchOf(curve: string, numbers: Record<string, number>, scene: Scene): Sketch {
  const knots: Sketch = alongAxis(scene, KNOTS).map((x) => [
    x,
    calculate(curve, (name) => (name === "x" ? x : numbers[name])),
  ]);
  return knots.filter(([, probability]) => probability >= 0 && probability <= 1);
}
