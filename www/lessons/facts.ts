import type { Scene } from "../core/scene.js";
import type { Report } from "../generated/core.js";
import { lookUp } from "./formula.js";

/** What a formula can name: a figure's scene and its report, with each score for the class on show. */
export function factsOf(scene: Scene, report: Report): (name: string) => number {
  const shown = scene.view?.class ?? 1;
  const facts = {
    ...scene,
    ...report,
    truth: { ...report.truth, noise: report.truth?.noise[shown] },
    sketch: { ...report.sketch, distance: report.sketch?.distance[shown] },
    fits: report.fits.map(({ outputs, distance, errorRate }, fit) => ({
      ...scene.fits?.[fit],
      errorRate,
      distance: distance?.[shown],
      highest: Math.max(...outputs[shown]),
      lowest: Math.min(...outputs[shown]),
    })),
  };
  return (name) => lookUp(facts, name);
}

/** Evenly spaced places along a scene's axis. The plane has none. */
export function alongAxis({ view }: Scene, count: number): number[] {
  if (view?.axes?.length !== 1) return [];
  const [[low, high]] = view.axes;
  return Array.from({ length: count }, (_, i) => low + ((high - low) * i) / (count - 1));
}
