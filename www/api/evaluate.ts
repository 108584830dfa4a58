import type { Scene } from "../core/scene.js";
import type { Report, Runs } from "../generated/core.js";
import { columns, type Points } from "./convert.js";
import { currentCore } from "./instance.js";

/** Draws a scene's sample, runs its fits and scores them. Outputs and the exact posterior are given at `at`. */
export function evaluate(scene: Scene, at: Points = []): Report {
  return currentCore().evaluate(scene, ...columns("at", at));
}

/** Refits a scene on `count` samples, from the seeds seed, seed + 1, …, and splits each fit's mean distance² in two. */
export function repeat(scene: Scene, count: number): Runs {
  return currentCore().repeat(scene, count);
}
