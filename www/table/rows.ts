// Text into rows of cells, by Papa Parse.

import Papa from "papaparse";
import { isNumber } from "../core/number.js";
import { MAX_SAMPLE } from "../generated/constants.js";
import { words } from "../words/table.js";
import { MAX_COLUMNS, MAX_SIZE } from "./limits.js";
import type { Steps } from "./steps.js";

export interface Row {
  /** The line that it starts on, from 1. */
  line: number;
  cells: string[];
  startsWithQuote: boolean;
  /** Why it cannot be data, if it cannot. */
  fault?: string;
}

/** What the header says of a column. */
export interface Heading {
  /** Empty if it has none. */
  name: string;
  /** Whether it is marked as the label, or as no feature. */
  role?: "label" | "aside";
  /** The values that are declared for it. */
  values?: string[];
}

/** How many rows may stand above the data: titles, notes and the header. */
export const MAX_PREAMBLE = 100;
/** A spreadsheet may save all of its 1,048,576 rows, though they are blank. */
const MAX_LINES = 1_100_000;
const MAX_ROW_LENGTH = 1_000_000;
const PIECE = 32_768;
/** Commas and spaces come last, because they also stand inside numbers and titles. */
const SEPARATORS = ["\t", ";", "|", ",", " "];
const SEP_LINE = /^"?sep=([^\r\n"])/i;

export const widthOf = (row: Row): number => row.cells.findLastIndex(Boolean) + 1;

export function commonLength(rows: Row[]): number {
  const lengths = rows.map((row) => row.cells.length).sort((a, b) => a - b);
  return lengths[Math.floor((lengths.length - 1) / 2)];
}

/** How many columns the rows may have: as many as most of them fill, or as the fullest does. */
export const likelyWidths = (rows: Row[]): number[] => [commonLength(rows), Math.max(...rows.map(widthOf))];

/** Throws if the text cannot be a table. */
export function splitLines(text: string): string[] {
  if (typeof text !== "string") throw new Error(words.notText);
  if (text.length > MAX_SIZE) throw new Error(words.tooLarge(MAX_SIZE));
  // The first bytes of a zipped workbook, and of UTF-16 with and without its byte-order mark.
  if (/^(PK\p{Cc}|\ufffd{2}|.\0.\0)/u.test(text)) throw new Error(words.notUtf8);
  const lines = text.replace(/[\0\u200b\ufeff]/g, "").split(/\r\n?|\n/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw new Error(words.tooLong(MAX_SAMPLE));
  const long = lines.findIndex((line) => line.length > MAX_ROW_LENGTH);
  if (long >= 0) throw new Error(words.longLine(long + 1));
  return lines;
}

/** Evens out the spaces that Papa Parse takes literally: runs of them, and those before a quote. */
function tidied(text: string, separator: string): string {
  if (separator === " ") return text.replace(/ +/g, " ").replace(/^ | (?=\n)/gm, "");
  return text.replace(/([^ ]) +"(?!")/g, (all, before) => (before === separator ? `${before}"` : all));
}

export function cellsOf(line: string, delimiter: string): string[] {
  const [cells = [""]] = Papa.parse<string[]>(tidied(line, delimiter), { delimiter }).data;
  return cells.map((cell) => cell.trim());
}

/**
 * Papa Parse's own guess goes by the first ten rows' widths, which titles and decimal commas mislead.
 * The separator is the first one that, in most rows, sets a number apart.
 */
function* findSeparator(text: string): Steps<string> {
  const scores: number[] = [];
  for (const delimiter of SEPARATORS) {
    const sample = tidied(text.slice(0, 2 * PIECE), delimiter);
    const { data } = Papa.parse<string[]>(sample, { delimiter, newline: "\n", preview: 3 * MAX_PREAMBLE });
    const split = data.filter((cells) => cells.filter((cell) => cell.trim()).length > 1);
    const cutsQuotes = (cell: string) => cell.split('"').length % 2 === 0 && /[,;\t]"|"[,;\t]/.test(cell);
    const withNumber = split.filter((cells) => cells.some((cell) => isNumber(cell.trim())) && !cells.some(cutsQuotes));
    // A table without numbers still needs its columns, for the message that says so.
    scores.push(withNumber.length + split.length / 10);
    yield;
  }
  const best = Math.max(...scores.slice(0, -1), scores[scores.length - 1] / 12);
  return SEPARATORS[scores.findIndex((score) => score >= 0.6 * best)];
}

/** The rows that are not blank, with their cells trimmed. The lines of `text` end in a line feed. */
export function* readRows(text: string): Steps<{ rows: Row[]; separator: string }> {
  const declared = SEP_LINE.exec(text)?.[1];
  const separator = declared ?? (yield* findSeparator(text));

  const rows: Row[] = [];
  let line = 1;
  let rest = "";
  for (let from = 0; from < text.length; from += PIECE) {
    const to = from + PIECE;
    const piece = tidied(rest + text.slice(from, to), separator);
    let start = 0;
    const step = ({ data, errors, meta }: Papa.ParseStepResult<string[]>): void => {
      // A piece's last row may go on in the next piece.
      if (meta.cursor >= piece.length && to < text.length) return;
      if (errors.length > 0) throw new Error(words.openQuote(line));
      const cells = data.map((cell) => cell.trim());
      if (cells.some((cell, i) => cell && i >= MAX_COLUMNS)) throw new Error(words.wideLine(line, MAX_COLUMNS));
      const isMarkup = (declared && line === 1) || cells[0].startsWith("```");
      if (!isMarkup && cells.some(Boolean)) rows.push({ line, cells, startsWithQuote: piece[start] === '"' });
      for (; start < meta.cursor; start++) if (piece[start] === "\n") line++;
    };
    Papa.parse<string[]>(piece, { delimiter: separator, newline: "\n", step });
    rest = piece.slice(start);
    if (rest.length > MAX_ROW_LENGTH) throw new Error(words.openQuote(line));
    if (rows.length > MAX_SAMPLE + MAX_PREAMBLE) throw new Error(words.tooLong(MAX_SAMPLE));
    yield;
  }
  return { rows, separator };
}
