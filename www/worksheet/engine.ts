// Scenes, run to their end on an instance of the core.

import type { Scene } from "../core/scene.js";
import { alongAxis, type Measured } from "./facts.js";

type Core = Pick<typeof import("../generated/core.js"), "complete" | "evaluate">;

const POINTS_ALONG_AXIS = 901;

export function measure(core: Core, written: Scene): Measured {
  const scene = core.complete(written);
  const at = alongAxis(scene, POINTS_ALONG_AXIS);
  const { data: _, ...report } = core.evaluate(scene, at);
  return { scene, report, at };
}
