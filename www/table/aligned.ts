// Tables that line their columns up with spaces. Only a cell's place tells its column, where another cell is blank.

import { isNumber } from "../core/number.js";
import { isMissing } from "./cells.js";
import type { Row } from "./rows.js";
import { each, type Steps } from "./steps.js";

/** The characters of a line that a column takes up. */
interface Span {
  start: number;
  end: number;
}

const PADDING = /\S {2}/;
/** Two cells that have run together, and not one such as "New York" or "12 000". */
const RUN_TOGETHER = / {2}|\d [-.\d]/;
const DATE_AND_TIME = /^[\d./-]+ \d\d?:[\d:.]+$/;

/** The stretches between the gaps that run through all of the `lines`. */
function* findSpans(lines: string[]): Steps<Span[]> {
  const outline: string[] = [];
  yield* each(lines, (line) => {
    for (let i = 0; i < line.length; i++) outline[i] = line[i] === " " ? (outline[i] ?? " ") : "x";
  });
  return [...outline.join("").matchAll(/x+/g)].map(({ index, 0: run }) => ({ start: index, end: index + run.length }));
}

/** Joins a piece that lacks a name or values to its neighbour, one space away: that space is inside "body mass". */
function joined(pieces: Span[], header: string, lines: string[]): Span[] {
  const fills = (line: string, { start, end }: Span) => line.slice(start, end).trim() !== "";
  const holdsNumbers = ({ start, end }: Span) => lines.some((line) => isNumber(line.slice(start, end).trim()));
  const touch = (left?: Span, right?: Span) => left && right && right.start === left.end + 1;
  const spans: Span[] = [];
  let isOpen = false;
  for (const [i, piece] of pieces.entries()) {
    const last = spans[spans.length - 1];
    // Row names have no heading.
    const hasName = fills(header, piece) || (i === 0 && lines.every((line) => fills(line, piece)));
    const isWhole = hasName && lines.some((line) => fills(line, piece));
    const next = pieces[i + 1];
    // A piece without a heading that touches two columns joins the left one if the right one holds numbers, or if
    // the left one's heading ends before its cells do, which shows that the table is flush left.
    const staysLeft = !hasName && touch(last, piece) && next && (!header[last.end - 1]?.trim() || holdsNumbers(next));
    const goesRight = Boolean(!isWhole && !staysLeft && touch(piece, next));
    if (isOpen || (!isWhole && !goesRight && touch(last, piece))) last.end = piece.end;
    else spans.push({ ...piece });
    isOpen = goesRight;
  }
  return spans;
}

/** Whether the cells in a span are flush left, flush right, or lined up by their decimal points. */
function* isFlush(lines: string[], { start, end }: Span): Steps<boolean> {
  const lefts = new Set<number>();
  const rights = new Set<number>();
  const points = new Set<number>();
  let hasRunTogether = false;
  yield* each(lines, (line) => {
    const padded = line.slice(start, end).trimEnd();
    const cell = padded.trimStart();
    if (isMissing(cell)) return;
    hasRunTogether ||= RUN_TOGETHER.test(cell) && !isNumber(cell) && !DATE_AND_TIME.test(cell);
    lefts.add(padded.length - cell.length);
    rights.add(padded.length);
    points.add(padded.search(/[.,]|$/));
  });
  return !hasRunTogether && [lefts, rights, points].some(({ size }) => size <= 1);
}

const cut = (line: string, spans: Span[]): string[] => spans.map(({ start, end }) => line.slice(start, end).trim());

function* recut(rows: Row[], lines: string[], spans: Span[]): Steps<boolean> {
  for (const span of spans) if (!(yield* isFlush(lines, span))) return false;
  yield* each(rows, (row, i) => {
    row.cells = cut(lines[i], spans);
  });
  return true;
}

/**
 * Cuts the rows again by their places, if they line up under the `header` or else in one of `widths` columns.
 * Says whether they did. `text` holds every line of the table.
 */
export function* alignCells(text: string[], rows: Row[], widths: number[], header?: Row): Steps<boolean> {
  const lines = rows.map(({ line }) => text[line - 1].trimEnd());
  if (!lines.some((line) => PADDING.test(line)) || lines.some((line) => line.includes('"'))) return false;

  if (header) {
    const written = text[header.line - 1];
    const spans = joined(yield* findSpans([written, ...lines]), written, lines);
    const names = cut(written, spans);
    const count = (cells: string[]) => cells.filter(Boolean).length;
    // A header that does not line up with the rows covers their gaps, which leaves too few spans.
    const keepsCount = count(names) === count(header.cells) || rows.some((row) => count(row.cells) === spans.length);
    const isNamed = names.slice(1).every(Boolean) && !names.some((name) => PADDING.test(name));
    if (isNamed && keepsCount && (yield* recut(rows, lines, spans))) {
      header.cells = names;
      return true;
    }
  }
  const spans = yield* findSpans(lines);
  return widths.includes(spans.length) && (yield* recut(rows, lines, spans));
}
