// Labelled points from the chosen columns of a sheet.

import type { Decimal } from "../core/number.js";
import { MAX_CLASSES } from "../generated/constants.js";
import { reasons, words } from "../words/table.js";
import { keyOf } from "./cells.js";
import { inClassOrder, type Label, labelKey } from "./labels.js";
import { readNumbers } from "./numbers.js";
import { proposeColumns } from "./propose.js";
import { type Column, parseSheet, type Sheet } from "./sheet.js";
import { each, finish, type Steps } from "./steps.js";

export interface Columns {
  /** One or two names. Case and spaces do not matter. */
  features: string[];
  label: string;
  /** Values of the label whose rows are to be left out. */
  leaveOut?: string[];
  /** Values of the label, such as NA, that are classes and do not mean missing. */
  keep?: string[];
  /** Whether 1.234 and 1,234 have a decimal point or a decimal comma, where the column does not show it. */
  decimal?: Decimal;
}

export interface Table {
  x: number[] | [number, number][];
  /** Indices into `classes`. */
  y: number[];
  features: string[];
  /** The label's values, sorted as numbers if all are numbers, else as case-folded text. */
  classes: string[];
  /** The rows of data that were left out. Lines count from 1. */
  skipped: { line: number; reason: string }[];
}

const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === "string");

function check(choice: Columns): void {
  for (const key of Object.keys(choice)) {
    if (!["features", "label", "leaveOut", "keep", "decimal"].includes(key)) {
      throw new Error(words.unknownField(key));
    }
  }
  const { features, label, leaveOut = [], keep = [], decimal = "." } = choice;
  if (!isTexts(features) || ![1, 2].includes(features.length)) throw new Error(words.badFeatures);
  if (typeof label !== "string") throw new Error(words.badLabel);
  if (!isTexts(leaveOut)) throw new Error(words.badValues("leaveOut"));
  if (!isTexts(keep)) throw new Error(words.badValues("keep"));
  if (decimal !== "." && decimal !== ",") throw new Error(words.badDecimal);
}

function findColumn({ columns }: Sheet, name: string): Column {
  // The # of a heading such as "# visits" may or may not be the sign of a comment.
  const bare = (heading: string) => keyOf(heading.trim().replace(/^#/, ""));
  const column =
    columns.find((column) => keyOf(column.name) === keyOf(name.trim())) ??
    columns.find((column) => bare(column.name) === bare(name));
  if (column) return column;
  const names = columns.map((column) => column.name);
  throw new Error(words.noColumn(name, names));
}

/** The label of each spelling, and the labels that are left out. */
function readLabels(
  { name, labels, missing }: Column,
  { leaveOut = [], keep = [] }: Columns,
): [Map<string, Label>, Label[]] {
  if (!labels) throw new Error(words.countlessClasses(name));
  if (labels.some((label) => label.name.includes("\ufffd"))) throw new Error(words.notUtf8);
  const all = [...labels, ...missing];
  const find = (value: string, refusal: typeof words.noValueToKeep): Label => {
    const label =
      all.find((label) => label.name === value) ?? all.find((label) => labelKey(label.name) === labelKey(value.trim()));
    if (!label) throw new Error(refusal(name, value));
    return label;
  };
  const known = [...labels, ...keep.map((value) => find(value, words.noValueToKeep))];
  const unwanted = leaveOut.map((value) => find(value, words.noValueToLeaveOut));
  return [new Map(known.flatMap((label) => label.spellings.map((cell) => [cell, label]))), unwanted];
}

function checkClasses(column: Column, classes: Label[], skipped: Table["skipped"]): void {
  if (classes.length === 0) throw new Error(words.noUsableRow(skipped[0].line, skipped[0].reason));
  if (classes.length === 1) {
    const missing = column.missing.toSorted((a, b) => b.count - a.count).find((label) => !classes.includes(label));
    const hint = missing ? ` ${words.countsAsMissing(missing.name)}` : "";
    throw new Error(words.oneClass(column.name, classes) + hint);
  }
  if (classes.length > MAX_CLASSES) throw new Error(words.manyClasses(column.name, classes));
}

export function* extractTable(sheet: Sheet, choice: Columns): Steps<Table> {
  check(choice);
  const features = choice.features.map((name) => findColumn(sheet, name));
  const labelColumn = findColumn(sheet, choice.label);
  if (new Set([...features, labelColumn]).size <= features.length) throw new Error(words.sameColumn);
  const [labelOf, unwanted] = readLabels(labelColumn, choice);
  const values: (number | string)[][] = [];
  for (const column of features) {
    if (column.kind === "date") throw new Error(words.dates(column.name));
    values.push(yield* readNumbers(sheet, column, choice.decimal));
  }

  const x: unknown[] = [];
  const kept: Label[] = [];
  const skipped: Table["skipped"] = [];
  yield* each(sheet.rows, ({ line, cells, fault }, i) => {
    const point = values.map((column) => column[i]);
    const label = labelOf.get(cells[labelColumn.index]);
    const reason = fault ?? point.find((value) => typeof value === "string");
    if (reason) skipped.push({ line, reason });
    else if (!label) skipped.push({ line, reason: reasons.missing(labelColumn.name) });
    else if (unwanted.includes(label)) skipped.push({ line, reason: reasons.leftOut(label.name) });
    else {
      x.push(point.length === 1 ? point[0] : point);
      kept.push(label);
    }
  });

  const classes = inClassOrder([...new Set(kept)]);
  checkClasses(labelColumn, classes, skipped);
  const y = kept.map((label) => classes.indexOf(label));
  const names = (named: { name: string }[]) => named.map(({ name }) => name);
  return { x: x as Table["x"], y, features: names(features), classes: names(classes), skipped };
}

/** Reads labelled points from the text of a table. Without `columns`, it takes the likeliest ones. */
export function readTable(text: string, columns?: Columns): Table {
  const sheet = finish(parseSheet(text));
  return finish(extractTable(sheet, columns ?? proposeColumns(sheet)));
}
