// A table read once, so that any choice of columns can be taken from it.

import { type Decimal, markShown, readNumber } from "../core/number.js";
import { MAX_NAME, MAX_SAMPLE } from "../generated/constants.js";
import { words } from "../words/table.js";
import { isArff, readArff } from "./arff.js";
import { isDate, isMissing, keyOf, nameOf } from "./cells.js";
import { groupLabels, groupMissing, type Label } from "./labels.js";
import { findLayout } from "./layout.js";
import { MAX_COLUMNS } from "./limits.js";
import { type Heading, type Row, splitLines } from "./rows.js";
import type { Steps } from "./steps.js";
import { areYesNo } from "./yes-no.js";

export interface Column {
  /** No other column has it. One without a heading is "Column 3". */
  name: string;
  hasHeading: boolean;
  /** Its place in a row's cells. */
  index: number;
  role: Heading["role"];
  /** What most of its cells hold. */
  kind: "number" | "date" | "yes-no" | "text";
  /** Its first cells. */
  preview: string[];
  /** Its values in class order, or null if it has too many to be a label. */
  labels: Label[] | null;
  /** Its values that count as missing, such as NA. */
  missing: Label[];
}

export interface Sheet {
  columns: Column[];
  /** The rows of data. */
  rows: Row[];
  separator: string;
  /** The decimal marks that its numbers show, or else its format. */
  marks: Decimal[];
}

const PREVIEW_ROWS = 8;
const SAMPLE_CELLS = 500;
const MAX_SPELLINGS = 100;

function* gather(rows: Row[], index: number): Steps<{ sample: string[]; counts: Map<string, number> }> {
  const sample: string[] = [];
  const counts = new Map<string, number>();
  for (let i = 0; i < rows.length && (sample.length < SAMPLE_CELLS || counts.size <= MAX_SPELLINGS); i++) {
    if (i % 4096 === 0) yield;
    const cell = rows[i].cells[index];
    if (!cell || rows[i].fault) continue;
    if (sample.length < SAMPLE_CELLS && !isMissing(cell)) sample.push(cell);
    if (counts.size <= MAX_SPELLINGS) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  }
  return { sample, counts };
}

function uniqueNames(headings: Heading[]): string[] {
  const names = headings.map(({ name }, i) => nameOf(name) || words.unnamedColumn(i + 1));
  const keys = names.map(keyOf);
  const isShared = (i: number) => keys.indexOf(keys[i]) !== keys.lastIndexOf(keys[i]);
  return names.map((name, i) =>
    isShared(i) ? words.repeatedColumn([...name].slice(0, MAX_NAME - 14).join(""), i + 1) : name,
  );
}

export function* parseSheet(text: string): Steps<Sheet> {
  const lines = splitLines(text);
  const { headings, rows, separator, decimal } = yield* (isArff(lines) ? readArff : findLayout)(lines);
  if (rows.length === 0) throw new Error(words.noRows);
  if (rows.every((row) => row.fault)) throw new Error(words.noUsableRow(rows[0].line, rows[0].fault as string));
  if (rows.length > MAX_SAMPLE) throw new Error(words.tooLong(MAX_SAMPLE));

  const columns: Column[] = [];
  const marks = new Set<Decimal | undefined>();
  for (const [index, name] of uniqueNames(headings.slice(0, MAX_COLUMNS)).entries()) {
    const { sample, counts } = yield* gather(rows, index);
    const { name: written, role, values } = headings[index];
    if (counts.size === 0 && !written) continue;
    const numbers = sample.flatMap((cell) => readNumber(cell) ?? []);
    const isMost = (some: unknown[]) => 2 * some.length > sample.length;
    const wordKind = areYesNo(sample) ? "yes-no" : "text";
    const kind = isMost(numbers) ? "number" : isMost(sample.filter(isDate)) ? "date" : wordKind;
    if (kind === "number") for (const reading of numbers) marks.add(markShown(reading));
    const preview = rows.slice(0, PREVIEW_ROWS).map((row) => row.cells[index] ?? "");
    const labels = counts.size > MAX_SPELLINGS ? null : groupLabels(counts, values);
    const missing = labels ? groupMissing(counts, labels) : [];
    columns.push({ name, hasHeading: written !== "", index, role, kind, preview, labels, missing });
  }
  if (columns.length < 2) throw new Error(words.oneColumn);
  const shown = [...marks].filter((mark) => mark !== undefined);
  return { columns, rows, separator, marks: shown.length === 0 && decimal ? [decimal] : shown };
}
