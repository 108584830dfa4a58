// Lines that begin with #, in which NumPy's savetxt puts its header and its footer.

import { isNumber } from "../core/number.js";
import { reasons } from "../words/table.js";
import { isMissing, isUnit } from "./cells.js";
import { cellsOf, likelyWidths, MAX_PREAMBLE, type Row } from "./rows.js";

/** Not a heading such as "#" or "# of visits", a cell such as "#12", or a spreadsheet's error. */
const OPENING = /^\s*#(?![,;|\t\d]| of |N\/A|NV|[A-Z/0]+[!?])/;
const COMMENT = /^\s*#+( |$)/;

const isBlank = (line: string): boolean => line.trim() === "";

/** The text without the comments above and below the table, and with each other line in its place. */
export function withoutComments(lines: string[]): string {
  const first = lines.findIndex((line) => !isBlank(line) && !OPENING.test(line));
  const start = Math.max(first, 0);
  const last = lines.findLastIndex((line) => !isBlank(line) && !COMMENT.test(line));
  // If nothing but a header is left, it is the rows that begin with a #.
  const body = lines.slice(start, last > start ? last + 1 : undefined);
  return `${"\n".repeat(start)}${body.join("\n")}\n`;
}

/** What the comments above a row say. */
export function commentsAbove({ line }: Row, lines: string[]): string[] {
  const comments = lines.slice(0, line - 1).filter((text) => OPENING.test(text));
  return comments.map((text) => text.replace(/^[\s#]+/, "").trim()).filter(Boolean);
}

/** Gives the comments among the rows their fault, unless the rows themselves begin with a #. */
export function markComments(rows: Row[], lines: string[]): void {
  const comments = rows.slice(1).filter(({ line }) => COMMENT.test(lines[line - 1]));
  const sample = rows.slice(0, MAX_PREAMBLE);
  if (sample.filter(({ line }) => !COMMENT.test(lines[line - 1])).length < 2) return;
  for (const row of comments) row.fault = reasons.comment;
}

/** A name for each column of `rows`, from the last comment that has as many and holds no units or numbers. */
export function namesInComments(comments: string[], rows: Row[], separator: string): string[] | undefined {
  const widths = likelyWidths(rows);
  const isNumbered = rows.every(({ cells }, i) => Number(cells[0]) === Number(rows[0].cells[0]) + i);
  const isMost = (cells: string[], test: (cell: string) => boolean) => 2 * cells.filter(test).length >= cells.length;
  const isNote = (cells: string[]) => /:( |$)/.test(cells[0]);
  const areNames = (cells: string[]) =>
    widths.includes(cells.length) && !isNote(cells) && !isMost(cells, (cell) => isNumber(cell) || isMissing(cell));
  const isPlain = (cells: string[]) => !cells.some(isNumber) && !isMost(cells, isUnit);

  // savetxt writes the header as it is given, whatever the separator of the rows.
  for (const delimiter of new Set([separator, ",", " "])) {
    const split = comments.slice(-MAX_PREAMBLE).map((comment) => cellsOf(comment, delimiter));
    const candidates = split.map((cells) => cells.map((cell) => cell.replace(/,$/, ""))).filter(areNames);
    if (candidates.length > 0) return candidates.findLast(isPlain) ?? candidates[0];
  }
  // The sign itself may head a column of row numbers.
  const names = ["#", ...cellsOf(comments.at(-1) ?? "", separator)];
  return isNumbered && areNames(names) ? names : undefined;
}
