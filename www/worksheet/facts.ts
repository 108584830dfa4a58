// What a formula can know of a scene.

import type { Scene } from "../core/scene.js";
import type { FullScene, Report } from "../generated/core.js";
import { words } from "../words/worksheet.js";
import { type Facts, lookUp } from "./formula.js";

/** A scene with its defaults filled in, and its numbers at the points `at`. */
export interface Measured {
  scene: FullScene;
  report: Omit<Report, "data">;
  at: unknown[];
}

/** Runs a scene, and rejects if it is bad. The command, the editor and the student's page each run it where they can. */
export type Measure = (scene: Scene) => Promise<Measured>;

const SCENES_TO_REMEMBER = 400;

export function remembering(measure: Measure): Measure {
  const known = new Map<string, Promise<Measured>>();
  return (scene) => {
    const key = JSON.stringify(scene);
    const measured = known.get(key) ?? measure(scene);
    // A map keeps the order of insertion, so its first key is the one least lately used.
    known.delete(key);
    known.set(key, measured);
    if (known.size > SCENES_TO_REMEMBER) known.delete(known.keys().next().value as string);
    return measured;
  };
}

/** A figure's scene and its report, with each score for the class on show. */
export function factsOf({ scene, report }: Omit<Measured, "at">): Facts {
  const shown = scene.view.class;
  const { truth, sketch } = report;
  const facts = {
    ...scene,
    truth: { ...truth, noise: truth?.noise[shown], auc: truth?.auc?.[shown] },
    sketch: { ...sketch, distance: sketch?.distance[shown] },
    fits: report.fits.map(({ outputs, distance, miscalibration, auc, errorRate, risk, confusion }, fit) => ({
      ...scene.fits[fit],
      errorRate,
      risk,
      confusion,
      distance: distance?.[shown],
      miscalibration: miscalibration?.[shown],
      auc: auc?.[shown],
      highest: Math.max(...outputs[shown]),
      lowest: Math.min(...outputs[shown]),
    })),
  };
  return (name) => lookUp(facts, name);
}

/** The same, for formulas in which a name without a number is a mistake. */
export function knownFacts(measured: Measured | undefined): Facts {
  const facts = measured && factsOf(measured);
  return (name) => {
    if (!facts) throw new Error(words.noFigure);
    // There is no sketch until a student draws one.
    if (!Number.isNaN(facts(name)) || /^sketch\.(distance|errorRate)$/.test(name)) return facts(name);
    throw new Error(words.noNumber(name));
  };
}

/** Evenly spaced places along a scene's axis. The plane has none. */
export function alongAxis({ view }: Scene, count: number): number[] {
  if (view?.axes?.length !== 1) return [];
  const [[low, high]] = view.axes;
  return Array.from({ length: count }, (_, i) => low + ((high - low) * i) / (count - 1));
}
