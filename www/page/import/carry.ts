// What goes along from a scene to a table that takes its place. The core carries the fits.

import type { Scene } from "../../core/scene.js";
import { classNames } from "../../export/data.js";
import type { FullScene, SceneData } from "../../generated/core.js";
import { keyOf } from "../../table/cells.js";

/** For each of the table's classes, the scene's that it stands for: by name, or else in order if there are as many. */
function counterparts(scene: FullScene, { classes }: SceneData): number[] | undefined {
  const names = classNames(scene).map((name) => keyOf(name.trim()));
  const namesakes = classes.map((name) => names.indexOf(keyOf(name)));
  if (!namesakes.includes(-1)) return namesakes;
  return names.length === classes.length ? [...classes.keys()] : undefined;
}

/** Training priors and flipped labels stay behind: they say how to draw a sample, and a table is not drawn. */
export function sceneForTable(scene: FullScene, data: SceneData): Scene {
  const { n, seed, decision, view } = scene;
  const old = counterparts(scene, data);
  const loss = old && decision.loss ? old.map((k) => old.map((j) => (decision.loss as number[][])[k][j])) : null;
  const shown = old?.includes(view.class) ? { class: old.indexOf(view.class) } : {};
  return {
    data,
    n,
    seed,
    fits: [],
    decision: { ...decision, loss },
    view: { mode: view.mode, curve: view.curve, overlays: view.overlays, ...shown },
  };
}
