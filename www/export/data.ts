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

/** For each class, the name that it was given, if any. */
export function givenNames({ data, classes, pair }: FullScene): (string | undefined)[] {
  const unnamed = Array.isArray(pair?.w0) ? pair.w0.map(() => "") : ["", ""];
  const names = data?.classes ?? classes?.map(({ name }) => name) ?? pair?.classes ?? unnamed;
  return names.map((name) => (name?.trim() ? name : undefined));
}

export const classNames = (scene: FullScene): string[] =>
  distinct(givenNames(scene).map((name, k) => name ?? words.className(k)));

/** Each class and, if it is allowed, "don't know". */
export function choiceNames(scene: FullScene): string[] {
  return [...classNames(scene).map(words.says), ...(scene.decision.reject === null ? [] : [words.reject])];
}

/** A row for each class, and a column for each of `choiceNames`. */
export function lossTable(scene: FullScene): number[][] {
  const { loss, reject } = scene.decision;
  const classes = [...classNames(scene).keys()];
  const square = loss ?? classes.map((k) => classes.map((j) => Number(j !== k)));
  return square.map((row) => (reject === null ? row : [...row, reject]));
}

/** Numbers the names that occur twice or are `reserved`, since each will head a column or be a key. */
function distinct(names: string[], reserved: string[] = []): string[] {
  const all = [...reserved, ...names];
  const taken = new Set(all);
  return names.map((name) => {
    if (all.indexOf(name) === all.lastIndexOf(name)) return name;
    let number = 1;
    while (taken.has(`${name} (${number})`)) number++;
    taken.add(`${name} (${number})`);
    return `${name} (${number})`;
  });
}

/** The fits that are drawn, each with a title of its own, and with NaN where its curve has a gap. */
export function visibleFits({ scene, report, titles }: FigureData) {
  const fits = scene.fits.map((settings, i) => {
    const gaps = new Set(report.gaps[i]);
    const outputs = report.fits[i].outputs.map((own) => own.map((output, j) => (gaps.has(j) ? Number.NaN : output)));
    return { settings, result: { ...report.fits[i], outputs }, title: titles[i], isUnique: report.unique[i] };
  });
  // An external fit without its provider has no outputs.
  const visible = fits.filter(({ settings, result }) => settings.visible && result.outputs[0].length > 0);
  const ownTitles = distinct(
    visible.map(({ title }) => title),
    [words.exact],
  );
  return visible.map((fit, i) => ({ ...fit, title: ownTitles[i] }));
}
