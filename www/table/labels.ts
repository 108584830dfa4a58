// A column's cells as the values of a label.

import { numberOf, readNumber } from "../core/number.js";
import { folded, isMissing, keyOf, nameOf } from "./cells.js";

export interface Label {
  /** Its commonest spelling, with 1.0 as 1 and 0,5 as 0.5. */
  name: string;
  /** How many rows have it. */
  count: number;
  spellings: string[];
}

function labelNumber(cell: string): number | undefined {
  const reading = readNumber(cell);
  // "65+" is no number in any case, and "65-" or "(1)" as a label is none either.
  return reading?.unit === "" && /\d[.,]?$/.test(cell) ? numberOf(reading) : undefined;
}

/** The same for two spellings of one label, such as "Yes" and "YES", or "1" and "1.0". */
export const labelKey = (cell: string): string | number => labelNumber(cell) ?? keyOf(cell);

/** Joins the spellings that have one `key`. */
function grouped(counts: [string, number][], key = labelKey): Label[] {
  const labels = new Map<string | number, Label>();
  for (const [cell, count] of counts.toSorted((a, b) => b[1] - a[1])) {
    const name = /[.,]/.test(cell) ? String(labelNumber(cell) ?? nameOf(cell)) : nameOf(cell);
    const label = labels.get(key(cell)) ?? { name, count: 0, spellings: [] };
    label.count += count;
    label.spellings.push(cell);
    labels.set(key(cell), label);
  }
  return inClassOrder([...labels.values()]);
}

/** The labels in class order, from how often each spelling occurs. Each `declared` value is a label, whatever it says. */
export function groupLabels(counts: Map<string, number>, declared: string[] = []): Label[] {
  const isSign = (cell: string) => counts.has("+") && /^[-–]$/.test(cell);
  const present = [...counts].filter(([cell]) => !isMissing(cell) || isSign(cell) || declared.includes(cell));
  const hasTwin = (cell: string) => declared.filter((value) => labelKey(value) === labelKey(cell)).length > 1;
  return grouped(present, (cell) => (hasTwin(cell) ? cell : labelKey(cell)));
}

/** The values, such as NA, that `labels` leaves out as missing. */
export function groupMissing(counts: Map<string, number>, labels: Label[]): Label[] {
  return grouped([...counts].filter(([cell]) => !labels.some(({ spellings }) => spellings.includes(cell))));
}

/** Sorted as numbers if all are numbers, else as case-folded text. */
export function inClassOrder(labels: Label[]): Label[] {
  const areNumbers = labels.every(({ name }) => labelNumber(name) !== undefined);
  const rank = ({ name }: Label) => (areNumbers ? labelKey(name) : folded(name));
  return labels.toSorted((a, b) => Number(rank(a) > rank(b)) - Number(rank(a) < rank(b)));
}
