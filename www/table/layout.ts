// Which rows are titles, the header and the data.

import { isNumber } from "../core/number.js";
import { quoted } from "./cells.js";
import { findHeader } from "./header.js";
import { commonLength, MAX_PREAMBLE, type Row, widthOf } from "./rows.js";
import { each, type Steps } from "./steps.js";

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

/** The header's cells, with "" for each column that has no name, and the rows of data. */
export function* findLayout(all: Row[], separator: string): Steps<{ headings: string[]; rows: Row[] }> {
  if (all.length === 0) throw new Error("This table is empty.");
  const { header, first } = yield* findHeader(all);
  const rows = all.slice(first);
  if (rows.length === 0) throw new Error("This table has a header but no rows of data.");

  const sample = rows.slice(0, MAX_PREAMBLE);
  const headings = header?.cells.slice() ?? Array<string>(commonLength(sample)).fill("");
  if (header && hasRowNames(header, sample, separator)) headings.unshift("");

  // A separator inside a value moves the cells after it into the wrong columns.
  const tooWide: Row[] = [];
  yield* each(rows, (row) => {
    if (widthOf(row) <= headings.length) return;
    row.fault = `it has ${widthOf(row)} cells, where the table has ${headings.length} columns`;
    tooWide.push(row);
  });
  if (tooWide.length > Math.max(1, rows.length / 10)) {
    throw new Error(
      `Line ${tooWide[0].line} and ${tooWide.length - 1} more have too many cells: ${tooWide[0].fault}. ` +
        "Name every column, and put quotes around each value that holds the separator, such as a decimal comma.",
    );
  }
  markTotals(rows);
  return { headings, rows };
}
