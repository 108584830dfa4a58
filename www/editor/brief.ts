// A scene from the lab, and a step from one state to another, in as few words as give the same figure.

import type { Scene } from "../core/scene.js";
import type { FullScene } from "../generated/core.js";
import { withPlainView } from "../worksheet/blocks.js";
import { type Changes, changed, changesBetween, valueAt } from "../worksheet/changes.js";

type Complete = (scene: Scene) => FullScene;

/** A teacher looks for these, even where they have their default. */
const KEPT = /^(classes|pair|data|n|fits|view|method|density|centered|prior|mean|sd|axes|x|class)$/;
const NOT_ENTERED = /^(data|points|centers|sketch)$/;
/** Changing one field can move the default of another, which then needs a change of its own. */
const MAX_PASSES = 4;

/** Without each field that would come back as it is. */
export function briefScene(complete: Complete, full: FullScene): Scene {
  const wanted = JSON.stringify(complete(full));
  const scene: Scene = structuredClone(full);
  const isSame = (): boolean => {
    try {
      const written = JSON.parse(JSON.stringify(scene));
      return JSON.stringify(complete(withPlainView(written))) === wanted;
    } catch {
      return false;
    }
  };
  const prune = (holder: object): void => {
    for (const [key, value] of Object.entries(holder)) {
      if (!Array.isArray(holder) && !(KEPT.test(key) && (holder !== scene.view || key === "axes"))) {
        // A field that is put back must keep its place, so it is not deleted until it is known to be spare.
        Reflect.set(holder, key, undefined);
        if (isSame() && Reflect.deleteProperty(holder, key)) continue;
        Reflect.set(holder, key, value);
      }
      if (typeof value === "object" && value && !NOT_ENTERED.test(key)) prune(value);
    }
  };
  prune(scene);
  return scene;
}

/** The changes that take a figure's opening scene, as it is written, to the `wanted` state. */
export function briefStep(complete: Complete, opening: Scene, wanted: FullScene): Changes {
  const changes: Changes = {};
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    for (const path of Object.keys(changesBetween(complete(changed(opening, changes)), wanted))) {
      const steps = path.split(".");
      // A path must lead through fields that the scene spells out.
      while (steps.length > 1 && typeof (valueAt(opening, steps.slice(0, -1).join(".")) ?? 0) !== "object") steps.pop();
      changes[steps.join(".")] = valueAt(wanted, steps.join(".")) ?? null;
    }
  }
  return changes;
}
