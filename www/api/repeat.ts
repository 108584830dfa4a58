import type { Scene } from "../core/scene.js";
import * as core from "../generated/core.js";

/** Refits a scene on `count` samples, from the seeds seed, seed + 1, …, and splits each fit's mean distance² in two. */
export function repeat(scene: Scene, count: number): core.Runs {
  return core.repeat(scene, count);
}
