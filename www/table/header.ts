// Which row is the header, where nothing but the cells themselves tells.

import { isNumber } from "../core/number.js";
import { folded, isDate, isMissing, isUnit } from "./cells.js";
import { commonLength, MAX_PREAMBLE, type Row, widthOf } from "./rows.js";
import type { Steps } from "./steps.js";

/** What a column holds, well below any titles. */
interface Profile {
  index: number;
  numeric: boolean;
  /** Whether it has few values, as a label has. */
  repeats: boolean;
  values: string[];
}

const ANSWER = /^(yes|no|true|false)$/i;
const YEAR = /^(19|20)\d\d$/;

const isMeasure = (cell: string): boolean => isNumber(cell) || isDate(cell);
const cellAt = (row: Row, index: number): string => row.cells[index] ?? "";

function* profile(sample: Row[]): Steps<Profile[]> {
  const body = sample.slice(Math.min(MAX_PREAMBLE, Math.floor(sample.length / 2)));
  const profiles: Profile[] = [];
  for (let index = 0, width = Math.max(...body.map(widthOf)); index < width; index++) {
    const filled = body.map((row) => folded(cellAt(row, index))).filter((cell) => !isMissing(cell));
    const numeric = 2 * filled.filter(isMeasure).length >= filled.length;
    const values = sample.map((row) => folded(cellAt(row, index)));
    const repeats =
      2 * filled.filter((cell) => values.indexOf(cell) !== values.lastIndexOf(cell)).length > filled.length;
    if (filled.length > 0) profiles.push({ index, numeric, repeats, values });
    yield;
  }
  return profiles;
}

/** Each cell votes: above 0 for a header, where it is unlike its column, and below 0 for data. */
function votes(sample: Row[], at: number, profiles: Profile[]): number {
  const { cells } = sample[at];
  // pandas names columns 0, 1, 2, … Data that began so would have other whole numbers below.
  const isCounted = cells.filter(Boolean).every((cell, i) => cell === String(i));
  const isFractional = ({ values }: Profile) => values.slice(1).every((value) => /[.,]\d/.test(value));
  if (at === 0 && isCounted && sample.length > 5 && profiles.some(isFractional) && widthOf(sample[0]) > 1) return 1;

  if (cells.every((cell) => ANSWER.test(cell) || isMissing(cell))) return -2;

  // Files that were joined repeat their header.
  const isWords = !cells.some((cell) => isNumber(cell) || ANSWER.test(cell));
  const isCopy = sample.map((row) => isWords && row.cells.every((cell, i) => cell === cells[i]));
  // A header of two rows may have a name in both.
  const isTwoRows = isWords && !sample[at + 1]?.cells.some(isNumber);
  const vote = ({ numeric, repeats, values }: Profile): number => {
    const value = values[at];
    if (isMissing(value)) return 0;
    if (numeric && !isMeasure(value)) return 2;
    if (values.some((other, i) => i > at + Number(isTwoRows) && other === value && !isCopy[i])) return -2;
    if (!numeric) return Number(repeats);
    return YEAR.test(value) && !values.some((other, i) => i > at && YEAR.test(other)) ? 0 : -1;
  };
  return profiles.reduce((sum, column) => sum + vote(column), 0);
}

/** The header, if there is one, and the index of the first row of data. */
export function* findHeader(rows: Row[]): Steps<{ header?: Row; first: number }> {
  const sample = rows.slice(0, 3 * MAX_PREAMBLE);
  const profiles = yield* profile(sample);
  const filled = (row: Row) => profiles.filter(({ index }) => !isMissing(cellAt(row, index))).length;
  const hasNumber = (row: Row) => row.cells.some(isNumber);
  const length = commonLength(sample);
  const isTitle = (row: Row, at: number) =>
    filled(row) < 2 || (row.cells.length < length && sample[at + 1]?.line > row.line + 1);
  let best = -1;
  let first = -1;
  for (let at = 0; at < Math.min(sample.length, MAX_PREAMBLE); at++) {
    const row = sample[at];
    const score = votes(sample, at, profiles);
    if (score < 0 && first < 0) first = at;
    // The search ends at a row that is clearly data. A short row may be a note such as "Rows, 40", and needs more votes.
    if (score < (filled(row) === profiles.length ? -1 : -2)) break;
    // The fullest row is the header, and of two as full the lower one, unless that may be units or data.
    const isUnits = best >= 0 && row.line === sample[best].line + 1 && row.cells.some(isUnit);
    const least = best < 0 ? 0 : filled(sample[best]) + Number(isUnits || hasNumber(row));
    if (score > 0 && !isTitle(row, at) && filled(row) >= least && at < sample.length - 1) best = at;
    yield;
  }
  if (best >= 0) return { header: sample[best], first: best + 1 };

  // Where the votes are even, a full row without a digit is still a header.
  const start = sample.findIndex((row, at) => at === first || !isTitle(row, at));
  const top = Math.max(start, 0);
  const isHeader = top !== first && !sample[top].cells.some((cell) => /\d/.test(cell));
  return isHeader ? { header: sample[top], first: top + 1 } : { first: top };
}
