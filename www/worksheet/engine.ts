// Scenes, run to their end on an instance of the core.

import type { Scene } from "../core/scene.js";
import type { FullScene } from "../generated/core.js";
import { alongAxis, type Measured } from "./facts.js";

type Core = Pick<typeof import("../generated/core.js"), "CoreLab" | "evaluate">;

const POINTS_ALONG_AXIS = 901;

/** The scene with its defaults filled in. Nothing is fitted. */
export function complete(core: Core, scene: Scene): FullScene {
  const lab = new core.CoreLab(scene);
  const full = lab.scene();
  lab.free();
  return full;
}

export function measure(core: Core, written: Scene): Measured {
  const scene = complete(core, written);
  const at = alongAxis(scene, POINTS_ALONG_AXIS);
  const { data: _, ...report } = core.evaluate(scene, at);
  return { scene, report, at };
}
