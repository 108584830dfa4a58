// What the table reader says: why it refuses a table, and why it leaves out a row.

import { MAX_CLASSES, MAX_COORDINATE } from "../generated/constants.js";
import { count, grouped } from "./count.js";

const LONGEST_SHOWN = 40;

export const clipped = (cell = ""): string => (cell.length > LONGEST_SHOWN ? `${cell.slice(0, LONGEST_SHOWN)}…` : cell);
const quoted = (cell: string) => `"${clipped(cell)}"`;
const listed = (items: string[]) => items.slice(0, 12).join(", ") + (items.length > 12 ? ", …" : "");

type Counted = { name: string; count: number }[];
const counted = (values: Counted) => listed(values.map(({ name, count }) => `${quoted(name)} (${count})`));

export const words = {
  unnamedColumn: (n: number) => `Column ${n}`,
  repeatedColumn: (name: string, n: number) => `${name} (column ${n})`,

  // The text as a whole.
  notText: "A table must be given as text.",
  notUtf8: 'This file is not UTF-8 text. Save it as "CSV UTF-8", or copy its cells and paste them.',
  tooLarge: (bytes: number) =>
    `This table is larger than ${bytes / 1e6} MB. Keep only the columns and rows that you need.`,
  tooLong: (rows: number) => `This table has more than ${grouped(rows)} rows. Use a random sample of them.`,
  tooWide: (columns: number) => `This table has more than ${columns} columns. Keep only those that you need.`,
  empty: "This table is empty.",
  noRows: "This table has a header but no rows of data.",
  noUsableRow: (line: number, reason: string) => `No row can be used. On line ${line}, ${reason}.`,
  oneColumn: "This table has one column. It needs a feature and a label, with commas, semicolons or tabs between.",

  // Its lines.
  longLine: (line: number) => `Line ${line} has more than a million characters.`,
  wideLine: (line: number, most: number) =>
    `Line ${line} has more than ${most} columns. Keep only those that you need.`,
  openQuote: (line: number) =>
    `Line ${line} has a quote that is not closed where its cell ends. Close it or remove it.`,
  tooManyCells: (line: number, more: number, reason?: string) =>
    `Line ${line} and ${more} more have too many cells: ${reason}. Name every column, and put quotes around each value that holds the separator, such as a decimal comma.`,
  tooFewCells: (line: number, more: number, reason?: string) =>
    `Line ${line} and ${more} more have too few cells: ${reason}. Put quotes around each name that holds a space, and NA in each blank cell.`,
  sparseRow: (line: number) =>
    `Line ${line} is a sparse row. Apply Weka's filter SparseToNonSparse, or save the table as CSV.`,
  weightedRow: (line: number) =>
    `Line ${line} has a weight, and every row counts once here. Remove the weights in braces.`,
  notAttribute: (line: number) => `Line ${line} is no @attribute, and no @data comes before it.`,

  // Its columns.
  relational: (column: string) => `${quoted(column)} is relational: each cell holds a table. Remove that attribute.`,
  weights: (column: string) =>
    `${quoted(column)} holds weights, and every row counts once here. Remove that column, or its flag.`,
  dates: (column: string) => `${quoted(column)} holds dates or times. Write them as numbers, such as years or days.`,
  ambiguous: (line: number, cell: string, column: string, withPoint: number, withComma: number) =>
    `On line ${line}, ${quoted(cell)} in ${quoted(column)} is ambiguous: it is ${withPoint} with a decimal point, and ${withComma} with a decimal comma. Choose the decimal mark, or save the table without thousands separators.`,
  mixedUnits: (column: string, units: string[]) =>
    `${quoted(column)} mixes ${units.map((unit) => (unit ? `numbers with ${unit}` : "plain numbers")).join(" and ")}. Write them all in one unit.`,
  noLabel: `No column can be the label: that needs 2 to ${MAX_CLASSES} different values.`,
  noFeature: "No column can be a feature: that needs numbers, or yes and no. Write a date as a number, such as a year.",
  oneClass: (column: string, values: Counted) =>
    `${quoted(column)} has only one value, ${counted(values)}, in the rows that can be used. A label needs two.`,
  countsAsMissing: (value: string) => `${quoted(value)} counts as missing, unless you keep it as a class.`,
  manyClasses: (column: string, values: Counted) =>
    `${quoted(column)} has ${values.length} different values, and a label has at most ${MAX_CLASSES}: ${counted(values)}. Choose another column, or leave some values out.`,
  countlessClasses: (column: string) =>
    `${quoted(column)} has too many different values for a label, which has 2 to ${MAX_CLASSES}.`,

  // The caller's choice of columns.
  unknownField: (field: string) =>
    `columns has no field ${quoted(field)}. It takes features, label, leaveOut, keep and decimal.`,
  badFeatures: "features must list one or two names.",
  badLabel: "label must be the name of a column.",
  badValues: (field: string) => `${field} must list values of the label, as text.`,
  badDecimal: 'decimal must be "." or ",".',
  noColumn: (name: string, columns: string[]) =>
    `There is no column ${quoted(name)}. The columns are ${listed(columns.map(quoted))}.`,
  sameColumn: "The features and the label must be different columns.",
  noValueToKeep: (column: string, value: string) => `${quoted(column)} has no value ${quoted(value)} to keep.`,
  noValueToLeaveOut: (column: string, value: string) => `${quoted(column)} has no value ${quoted(value)} to leave out.`,
};

/** Why a row is left out. Each is a clause that can follow "On line 7, ". */
export const reasons = {
  comment: "it is a comment",
  total: (word: string) => `${quoted(word)} sums up other rows`,
  miscounted: (cells: number, columns: number) =>
    `it has ${count(cells, "cell")}, where the table has ${columns} columns`,
  missing: (column: string) => `${quoted(column)} is missing`,
  leftOut: (value: string) => `${quoted(value)} is left out`,
  notNumber: (cell: string, column: string) => `${quoted(cell)} in ${quoted(column)} is not a number`,
  notYesNo: (cell: string, column: string) => `${quoted(cell)} in ${quoted(column)} is not yes or no`,
  outOfRange: (cell: string, column: string) =>
    `${quoted(cell)} in ${quoted(column)} is beyond ±1e${Math.log10(MAX_COORDINATE)}`,
};
