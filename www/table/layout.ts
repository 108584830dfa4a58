// Which rows of a separated table are titles, the header and the data.

import { type Decimal, isNumber } from "../core/number.js";
import { alignCells } from "./aligned.js";
import { quoted } from "./cells.js";
import { commentsAbove, markComments, namesInComments, withoutComments } from "./comments.js";
import { findHeader } from "./header.js";
import { findOrangeHeader, prefixedHeading } from "./orange.js";
import { commonLength, likelyWidths, MAX_PREAMBLE, miscounted, type Row, readRows, widthOf } from "./rows.js";
import { each, type Steps } from "./steps.js";

/** What the header says of a column. */
export interface Heading {
  /** Empty if it has none. */
  name: string;
  /** Whether it is marked as the label, or as no feature. */
  role?: "label" | "aside";
  /** The values that are declared for it. */
  values?: string[];
}

export interface Layout {
  headings: Heading[];
  /** The rows of data. */
  rows: Row[];
  separator: string;
  /** The decimal mark of the program that wrote the table, where that is known. */
  decimal?: Decimal;
}

const COMMENT_SIGN = /^[#%/!;]+$/;
const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt|somme|totale|totaal|mean|average)\s?:?$/i;

/** R writes a name before each row, and none above them. A decimal comma must not pass for that. */
function hasRowNames(header: Row, rows: Row[], separator: string): boolean {
  const isCounted = rows.length >= 10 && rows.every((row, i) => row.cells[0] === String(i + 1));
  const isNamed = (row: Row) => separator !== "," || row.startsWithQuote || !isNumber(row.cells[0]) || isCounted;
  const width = header.cells.length + 1;
  return (
    rows.some((row) => widthOf(row) > widthOf(header)) &&
    rows.every((row) => row.cells.length === width && isNamed(row)) &&
    new Set(rows.map((row) => row.cells[0])).size === rows.length
  );
}

function markTotals(rows: Row[]): void {
  for (const row of rows.slice(-3)) {
    const index = row.cells.findIndex(Boolean);
    const word = row.cells[index];
    const isAlone = () => rows.every((other) => other === row || other.cells[index] !== word);
    if (TOTAL.test(word) && isAlone()) row.fault = `${quoted(word)} sums up other rows`;
  }
}

/** A cell too many moves those after it into the wrong columns. Between spaces, so does a cell too few. */
function* markMiscounted(rows: Row[], width: number, separator: string): Steps<void> {
  const [tooWide, tooNarrow]: Row[][] = [[], []];
  yield* each(rows, (row) => {
    const isNarrow = separator === " " && row.cells.length < width;
    if (row.fault || !(isNarrow || widthOf(row) > width)) return;
    row.fault = miscounted(widthOf(row), width);
    (isNarrow ? tooNarrow : tooWide).push(row);
  });
  const refuse = ([first, ...more]: Row[], fault: string, remedy: string): never => {
    throw new Error(`Line ${first.line} and ${more.length} more have ${fault}: ${first.fault}. ${remedy}`);
  };
  if (tooWide.length > Math.max(1, rows.length / 10)) {
    const remedy =
      "Name every column, and put quotes around each value that holds the separator, such as a decimal comma.";
    refuse(tooWide, "too many cells", remedy);
  }
  if (tooNarrow.length > 1 && tooNarrow.length === rows.length) {
    refuse(tooNarrow, "too few cells", "Put quotes around each name that holds a space, and NA in each blank cell.");
  }
}

/** Drops a sign such as % before the names, if no column stands under it. */
function dropCommentSign(header: Row, rows: Row[]): void {
  const isSpare = rows.every((row) => row.cells.length < widthOf(header));
  if (isSpare && COMMENT_SIGN.test(header.cells[0])) header.cells.shift();
}

/** The headings, from a row or a comment, and the index of the first row of data. */
function* findHeadings(all: Row[], separator: string, lines: string[]) {
  let { header, first } = yield* findHeader(all);
  const sample = () => all.slice(first, first + MAX_PREAMBLE);
  if (first === all.length) return { headings: [], first };

  if (header) dropCommentSign(header, sample());
  const widths = header ? [header.cells.length] : likelyWidths(sample());
  const isAligned = separator === " " && (yield* alignCells(lines, all.slice(first), widths, header));
  // A first row with a blank cell looks like a header until its cells are in their columns.
  if (isAligned && header?.cells.some(isNumber)) ({ header, first } = yield* findHeader(all));

  const comments = commentsAbove(all[first], lines);
  const names =
    header?.cells ?? namesInComments(comments, sample(), separator) ?? Array(commonLength(sample())).fill("");
  if (header && hasRowNames(header, sample(), separator)) names.unshift("");
  return { headings: names.map(prefixedHeading), first };
}

export function* findLayout(lines: string[]): Steps<Layout> {
  const { rows: written, separator } = yield* readRows(withoutComments(lines));
  if (written.length === 0) throw new Error("This table is empty.");
  markComments(written, lines);
  const all = written.filter((row) => !row.fault);

  const orange = findOrangeHeader(all);
  const { headings, first } = orange ?? (yield* findHeadings(all, separator, lines));
  const rows = written.filter(({ line }) => line >= all[first]?.line);
  yield* markMiscounted(rows, headings.length, separator);
  markTotals(rows);
  const isByProgram = (orange || commentsAbove(all[0], lines).length > 0) && separator !== ";";
  return { headings, rows, separator, decimal: isByProgram ? "." : undefined };
}
