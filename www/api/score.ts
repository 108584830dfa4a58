import { flatOutputs, type Outputs } from "../core/outputs.js";
import type { Scene } from "../core/scene.js";
import type { SampleReport, Scores } from "../generated/core.js";
import { words } from "../words/api.js";
import { currentCore } from "./instance.js";

/** Scores any classifier against a scene's exact posterior. `predict` is called with a few large batches of points. */
export function score(scene: Scene, predict: (at: SampleReport["x"]) => Outputs): Scores {
  if (typeof predict !== "function") throw new Error(words.notFunction);
  return currentCore().score(scene, (classes: number, first: Float64Array, second?: Float64Array) => {
    const at = new Array(first.length);
    for (let i = 0; i < first.length; i++) at[i] = second ? [first[i], second[i]] : first[i];
    const outputs = predict(at);
    if (outputs instanceof Promise) throw new Error(words.promised);
    return flatOutputs(outputs, classes, first.length);
  });
}
