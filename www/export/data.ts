import type { ScreenReport } from "../element/index.js";
import type { FullScene } from "../generated/core.js";
import { words } from "../words/export.js";

/** What is on screen, as the exports take it. */
export interface FigureData {
  scene: FullScene;
  /** Its `at` is an even row, or a square grid whose first coordinate varies fastest. */
  report: ScreenReport;
  /** One for each of the scene's fits, hidden or not. */
  titles: string[];
}

/** What a student may have: until Reveal, neither the exact posterior nor any fit. */
export function withoutHiddenAnswers(figure: FigureData): FigureData {
  const { scene, report } = figure;
  if (!hidesAnswers(scene)) return figure;
  return { scene: { ...scene, fits: [] }, report: { ...report, truth: null, fits: [], experiment: null }, titles: [] };
}

/** Whether `withoutHiddenAnswers` has anything to take out. */
export const hidesAnswers = (scene: FullScene): boolean => scene.view.predictFirst;

export function featureNames({ data, view }: FullScene): string[] {
  return data?.features ?? (view.axes.length === 1 ? ["x"] : ["x1", "x2"]);
}

export function classNames({ data, classes }: FullScene): string[] {
  return data?.classes ?? Array.from({ length: classes?.length ?? 2 }, (_, k) => words.className(k));
}

/** The fits that are drawn, each with a title of its own, and with NaN where its curve has a gap. */
export function visibleFits({ scene, report, titles }: FigureData) {
  const fits = scene.fits.map((settings, i) => {
    const gaps = new Set(report.gaps[i]);
    const outputs = report.fits[i].outputs.map((own) => own.map((output, j) => (gaps.has(j) ? Number.NaN : output)));
    return { settings, result: { ...report.fits[i], outputs }, title: titles[i] };
  });
  const visible = fits.filter(({ settings }) => settings.visible);
  return visible.map((fit) => {
    const namesakes = visible.filter(({ title }) => title === fit.title);
    return namesakes.length === 1 ? fit : { ...fit, title: `${fit.title} (${namesakes.indexOf(fit) + 1})` };
  });
}
