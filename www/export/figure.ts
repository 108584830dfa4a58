import type { FullScene, Point } from "../core/scene.js";
import type { Report } from "../generated/core.js";

/** What is on screen, as the exports take it. */
export interface Figure {
  scene: FullScene;
  report: Report;
  /** Where the report's outputs were taken: an even row, or a square grid whose first coordinate varies fastest. */
  at: Point[];
  /** One for each of the scene's fits, hidden or not. */
  titles: string[];
}

export function featureNames({ data, view }: FullScene): string[] {
  return data?.features ?? (view.axes.length === 1 ? ["x"] : ["x1", "x2"]);
}

export function classNames({ data, classes }: FullScene): string[] {
  return data?.classes ?? Array.from({ length: classes?.length ?? 2 }, (_, k) => `class ${k}`);
}

/** The fits that are drawn, each with a title of its own. */
export function visibleFits({ scene, report, titles }: Figure) {
  const fits = scene.fits.map((settings, i) => ({ settings, result: report.fits[i], title: titles[i] }));
  const visible = fits.filter(({ settings }) => settings.visible);
  return visible.map((fit) => {
    const namesakes = visible.filter(({ title }) => title === fit.title);
    return namesakes.length === 1 ? fit : { ...fit, title: `${fit.title} (${namesakes.indexOf(fit) + 1})` };
  });
}
