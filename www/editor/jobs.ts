// What the editor's worker does.

import type { Scene } from "../core/scene.js";
import * as core from "../generated/core.js";
import * as engine from "../worksheet/engine.js";
import { briefScene, briefStep } from "./brief.js";

const { complete } = core;

export const JOBS = {
  complete,
  measure: (scene: Scene) => engine.measure(core, scene),
  briefScene: (scene: core.FullScene) => briefScene(complete, scene),
  briefStep: (opening: Scene, wanted: core.FullScene) => briefStep(complete, opening, wanted),
};

export type Jobs = typeof JOBS;
