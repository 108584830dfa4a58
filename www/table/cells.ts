// What a single cell says.

import { MAX_NAME } from "./limits.js";

const MISSING = /^(|""|na|n\/a|n\.a\.|<na>|nan|null|\\n|\?|\.+|:?[-–—]+:?|#(n\/a|nv|[a-z/0]+[!?]))$/i;
const DATE =
  /^(\d{1,4}([-/.])\d{1,2}\2\d{1,4}\b|\d{1,2}:\d\d|\d{1,2}[- ]\p{L}{3,9}[- ]\d|\p{L}{3,9}\.? \d{1,2}, \d{4})/u;

export const isMissing = (cell: string): boolean => MISSING.test(cell);
export const isDate = (cell: string): boolean => DATE.test(cell);

/** A cell as a name: on one line, and without the apostrophe that keeps a spreadsheet from taking it for a formula. */
export function nameOf(cell: string): string {
  const name = cell.slice(0, 4 * MAX_NAME).normalize();
  return [...name.replace(/\s+/g, " ").replace(/^'(?=[-+=@])/, "")].slice(0, MAX_NAME).join("");
}

/** By way of capitals, so that "ß" equals "ss". */
export const folded = (name: string): string => name.toUpperCase().toLowerCase();

/** The same for names that differ only in case or spaces. */
export const keyOf = (cell: string): string => folded(nameOf(cell).normalize("NFKC")).replaceAll(" ", "");

const LONGEST_SHOWN = 40;

export const clipped = (cell = ""): string => (cell.length > LONGEST_SHOWN ? `${cell.slice(0, LONGEST_SHOWN)}…` : cell);
export const quoted = (cell: string): string => `"${clipped(cell)}"`;

export type Decimal = "." | ",";

/** A number's value under each decimal mark, or NaN where that mark cannot be meant, and its currency or % sign. */
export type Reading = Record<Decimal, number> & { unit: string };

function pattern(decimal: Decimal, group: Decimal): RegExp {
  // Thousands are grouped as in 1,234,567 or, in India, 12,34,567.
  const grouped = `[1-9]\\d{0,2}([${group} '’])(?:\\d{3}\\1|\\d{2}\\1)*\\d{3}`;
  return new RegExp(`^[-+]?(?:(?:${grouped}|\\d+)(?:[${decimal}]\\d*)?|[${decimal}]\\d+)(?:e[-+]?\\d+)?$`, "i");
}

const WITH_POINT = pattern(".", ",");
const WITH_COMMA = pattern(",", ".");
const UNIT = /\s?([\p{Sc}%])\s?/u;
const UNIT_AT_AN_END = /^[-+(]?\p{Sc}|[\p{Sc}%][-)]?$/u;
const LONGEST_NUMBER = 64;

export function readNumber(cell: string): Reading | undefined {
  if (cell.length > LONGEST_NUMBER) return undefined;
  let [text, unit] = [cell, ""];
  if (!/^-?[\d.,]+$/.test(text)) {
    // Only full-width forms are normalised: NFKC would also turn 10² into 102.
    text = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC"));
    text = text.replace(/[−–]/g, "-").replace(/\s/g, " ");
    if (UNIT_AT_AN_END.test(text)) [text, unit] = [text.replace(UNIT, ""), UNIT.exec(text)?.[1] ?? ""];
    // Accountants write −5 as (5) or 5-.
    text = text.replace(/^\((.+)\)$|^(.+)-$/, "-$1$2");
  }
  const point = WITH_POINT.test(text) ? Number(text.replace(/[, '’]/g, "")) : Number.NaN;
  const comma = WITH_COMMA.test(text) ? Number(text.replace(/[. '’]/g, "").replace(",", ".")) : Number.NaN;
  return Number.isNaN(point) && Number.isNaN(comma) ? undefined : { ".": point, ",": comma, unit };
}

export const isNumber = (cell: string): boolean => readNumber(cell) !== undefined;

/** The value under the given decimal mark or, where that cannot be meant, under the other. */
export function numberOf(reading: Reading, decimal: Decimal = "."): number {
  return Number.isNaN(reading[decimal]) ? reading[decimal === "." ? "," : "."] : reading[decimal];
}
