import Papa from "papaparse";
import { isNumber } from "../core/number.js";
import type { Point } from "../generated/core.js";
import { isMissing, keyOf } from "../table/cells.js";
import { groupLabels } from "../table/labels.js";
import type { Steps } from "../table/steps.js";
import { words } from "../words/export.js";
import {
  choiceNames,
  classNames,
  type FigureData,
  featureNames,
  givenNames,
  hidesAnswers,
  lossTable,
  visibleFits,
} from "./data.js";

/** Text that a spreadsheet would run, even after a separator of its own locale. A plain negative number is safe. */
const FORMULA = /(^(?!-\d+(?:\.\d+)?$)|;)(?=[ "]*[-+=@])/g;
const LABEL_HEADINGS = ["class", "label", "target", "outcome", "result", "response", "type", "y"];
const ROWS_PER_STEP = 512;
/** Without the byte-order mark, Excel does not take a file for UTF-8. */
export const UTF8 = "\ufeff";

type Cell = string | number;

const withoutFormulas = (name: string): string => name.replace(/\s+/g, " ").replace(FORMULA, "$1'");

export function lines(rows: Cell[][]): string {
  const safe = rows.map((row) =>
    row.map((cell) => (typeof cell === "string" ? withoutFormulas(cell) : Number.isNaN(cell) ? "" : cell)),
  );
  const quotes = (cell: unknown) => typeof cell === "string" && /[;|]/.test(cell);
  return `${Papa.unparse(safe, { quotes })}\r\n`;
}

/** A row for each point: its coordinates, and then `cellsOf` its index. */
function* csv(header: string[], points: Point[], cellsOf: (index: number) => Cell[]): Steps<string> {
  let text = UTF8 + lines([header]);
  for (let from = 0; from < points.length; from += ROWS_PER_STEP) {
    text += lines(points.slice(from, from + ROWS_PER_STEP).map((x, i) => [x, cellsOf(from + i)].flat()));
    yield;
  }
  return text;
}

/** The names, or numbered ones if `readTable` would sort them otherwise, join two, or take one for a missing value. */
function labelsInOrder(names: string[]): string[] {
  const read = groupLabels(new Map(names.map((name) => [name.trim(), 1])));
  const survive = names.every((name, k) => read[k]?.name === name);
  return survive ? names : names.map((name, k) => `${k}: ${name}`);
}

/** The sample and the added points, which `readTable` reads back to the last digit. Throws if there are none. */
export function sampleCsv({ scene, report }: Pick<FigureData, "scene" | "report">): Steps<string> {
  const { x, y } = report.data;
  if (y.length === 0) throw new Error(scene.n === "infinite" ? words.infiniteSample : words.emptySample);
  const names = classNames(scene);
  const labels = givenNames(scene).some(Boolean) ? labelsInOrder(names) : names.map((_, k) => String(k));
  // A header must not look like a row of data.
  const features = featureNames(scene).map((name) =>
    isNumber(name.trim()) || isMissing(name.trim()) ? `feature ${name}` : name,
  );
  const taken = [...features, ...labels].map(keyOf);
  const heading = LABEL_HEADINGS.find((heading) => !taken.includes(heading)) as string;
  return csv([...features, heading], x, (i) => [labels[y[i]]]);
}

/** A row for each point of `at`, with the exact posterior and each visible fit's output for every class. A gap is an empty cell. */
export function curvesCsv(figure: FigureData): Steps<string> {
  const { scene, report } = figure;
  if (hidesAnswers(scene)) throw new Error(words.hidden);
  const curves = visibleFits(figure).map(({ title, result }) => ({ title, outputs: result.outputs }));
  if (report.truth) curves.unshift({ title: words.exact, outputs: report.truth.posterior });
  const headings = curves.flatMap(({ title }) => classNames(scene).map((name) => `${title}: ${name}`));
  const columns = curves.flatMap(({ outputs }) => outputs);
  return csv([...featureNames(scene), ...headings], report.at, (i) => columns.map((column) => column[i]));
}

/** A row for each class of the exact posterior and of each visible fit: the scores, its row of the confusion table, and its losses. */
export function decisionsCsv(figure: FigureData): string {
  const { scene, report } = figure;
  if (hidesAnswers(scene)) throw new Error(words.hidden);
  if (!report.truth) throw new Error(words.noDecisions);
  const choices = choiceNames(scene);
  const losses = lossTable(scene);
  const rows = [{ title: words.exact, result: report.truth }, ...visibleFits(figure)].flatMap(({ title, result }) =>
    classNames(scene).map((name, k) => [
      title,
      result.risk ?? "",
      name,
      result.auc?.[k] ?? "",
      ...choices.map((_, j) => result.confusion?.[k][j] ?? ""),
      ...losses[k],
    ]),
  );
  return UTF8 + lines([["method", "risk", "class", "auc", ...choices, ...choices.map(words.lossOf)], ...rows]);
}

/** The open experiment: its table and, after an empty row, each point that its chart draws. */
export function experimentCsv({ scene, report }: FigureData): string {
  if (hidesAnswers(scene)) throw new Error(words.hidden);
  const rows = report.experiment?.rows ?? [];
  if (rows.length === 0) throw new Error(words.noExperiment);
  const shown = classNames(scene)[scene.view.class];
  const table = rows.map(({ name, numbers }) => [name, shown, ...Object.values(numbers)]);
  const drawn = rows.flatMap(({ name, series }) =>
    series.flatMap(({ role, x, y, low, high, share }) =>
      x.map((at, i) => [name, role, at, ...[y, low, high, share].map((values) => values[i] ?? "")]),
    ),
  );
  const chartHeader = ["method", "series", "x", "y", "low", "high", "share"];
  return UTF8 + lines([["method", "class", ...Object.keys(rows[0].numbers)], ...table, [], chartHeader, ...drawn]);
}
