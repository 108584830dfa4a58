import { columns, type Points } from "../core/convert.js";
import type { Scene } from "../core/scene.js";
import * as core from "../generated/core.js";

/** Draws a scene's sample, runs its fits and scores them. Outputs and the exact posterior are given at `at`. */
export function evaluate(scene: Scene, at: Points = []): core.Report {
  return core.evaluate(scene, ...columns("at", at));
}
