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

/** The labels in class order, from how often each spelling occurs. */
export function groupLabels(counts: Map<string, number>): Label[] {
  const labels = new Map<string | number, Label>();
  const isSign = (cell: string) => counts.has("+") && /^[-–]$/.test(cell);
  for (const [cell, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    if (isMissing(cell) && !isSign(cell)) continue;
    const name = /[.,]/.test(cell) ? String(labelNumber(cell) ?? nameOf(cell)) : nameOf(cell);
    const label = labels.get(labelKey(cell)) ?? { name, count: 0, spellings: [] };
    label.count += count;
    label.spellings.push(cell);
    labels.set(labelKey(cell), label);
  }
  return inClassOrder([...labels.values()]);
}

/** Sorted as numbers if all are numbers, else as case-folded text. */
export function inClassOrder(labels: Label[]): Label[] {
  const areNumbers = labels.every(({ name }) => labelNumber(name) !== undefined);
  const rank = ({ name }: Label) => (areNumbers ? labelKey(name) : folded(name));
  return labels.toSorted((a, b) => Number(rank(a) > rank(b)) - Number(rank(a) < rank(b)));
}
