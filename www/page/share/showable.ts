// Which of the teacher's choices can take effect, given the others.

import { hasFindings, isDeciding } from "../../core/scene.js";
import { MAX_CLASSES } from "../../generated/constants.js";
import type { Control, FullScene, Lock, Panel, View } from "../../generated/core.js";

export const classLocks = (count: number): Lock[] => Array.from({ length: count }, (_, k) => `class-${k}` as Lock);

export const plotsIn = ({ panels }: View): Panel[] => panels.filter((name) => name === "world" || name === "posterior");

export const hasTabs = ({ controls }: View): boolean => controls.includes("experiments");

/** The charts of Decide are part of the scores. They can stand alone, unless a tab leads to Fit, which has none. */
export const scoresSuffice = (view: View): boolean => isDeciding(view) && !hasTabs(view);

/** An experiment's chart can stand alone too. */
export const needsPlot = (view: View): boolean =>
  !hasFindings(view) && !(scoresSuffice(view) && view.panels.includes("scores"));

export const reachesDecide = (view: View): boolean => isDeciding(view) || hasTabs(view);

/** Kernels lie under a plot on the line, and on a fit's map in the plane. */
export function canShowPanel({ view }: FullScene, name: Panel): boolean {
  if (name !== "kernels") return true;
  return view.axes.length > 1 ? view.panels.includes("posterior") : plotsIn(view).length > 0;
}

export function canShowControl({ view, classes, fits }: FullScene, name: Control): boolean {
  if (name === "losses") return reachesDecide(view);
  // The fits are listed in the scores. Only classes have priors, but the World control can bring classes.
  const hasScores = view.panels.includes("scores");
  if (name === "fits") return hasScores;
  if (name === "settings") return hasScores && (fits.length > 0 || view.controls.includes("fits"));
  return name !== "prior" || classes !== undefined || view.controls.includes("world");
}

/** On the line, points are added in the posterior's plot. Where they are locked, none is. */
export const canAddPoints = ({ view }: FullScene): boolean =>
  !view.locked.includes("points") &&
  (view.panels.includes("posterior") || (view.axes.length > 1 && plotsIn(view).length > 0));

/** The scene with something to look at, and without what would not show. */
export function showable(wanted: FullScene): FullScene {
  const view = { ...wanted.view };
  const scene = { ...wanted, view };
  if (needsPlot(view) && plotsIn(view).length === 0) view.panels = [...view.panels, "posterior"];
  view.panels = view.panels.filter((name) => canShowPanel(scene, name));
  view.controls = view.controls.filter((name) => canShowControl(scene, name));
  view.clickAddsPoint &&= canAddPoints(scene);
  // Choices taken from another scene may lock classes that this one lacks.
  const absent = classLocks(MAX_CLASSES).slice(scene.classes?.length ?? MAX_CLASSES);
  view.locked = view.locked.filter((lock) => !absent.includes(lock) && (lock !== "losses" || reachesDecide(view)));
  return scene;
}
