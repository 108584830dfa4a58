// Which rows of a separated table are titles, the header and the data.

import { type Decimal, isNumber } from "../core/number.js";
import { reasons, words } from "../words/table.js";
import { alignCells } from "./aligned.js";
import { commentsAbove, markComments, namesInComments, withoutComments } from "./comments.js";
import { findHeader } from "./header.js";
import { findOrangeHeader, prefixedHeading } from "./orange.js";
import { commonLength, type Heading, likelyWidths, MAX_PREAMBLE, type Row, readRows, widthOf } from "./rows.js";
import { each, type Steps } from "./steps.js";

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

/** R writes a name before each row and no heading for those. An unquoted decimal comma also adds a cell, but is no name. */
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
    if (TOTAL.test(word) && isAlone()) row.fault = reasons.total(word);
  }
}

/** A cell too many moves those after it into the wrong columns. Between spaces, so does a cell too few. */
function* markMiscounted(rows: Row[], width: number, separator: string): Steps<void> {
  const tooWide: Row[] = [];
  const tooNarrow: Row[] = [];
  yield* each(rows, (row) => {
    const isNarrow = separator === " " && row.cells.length < width;
    if (row.fault || !(isNarrow || widthOf(row) > width)) return;
    row.fault = reasons.miscounted(widthOf(row), width);
    (isNarrow ? tooNarrow : tooWide).push(row);
  });
  if (tooWide.length > Math.max(1, rows.length / 10)) {
    throw new Error(words.tooManyCells(tooWide[0].line, tooWide.length - 1, tooWide[0].fault));
  }
  if (tooNarrow.length > 1 && tooNarrow.length === rows.length) {
    throw new Error(words.tooFewCells(tooNarrow[0].line, tooNarrow.length - 1, tooNarrow[0].fault));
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
  if (written.length === 0) throw new Error(words.empty);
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
