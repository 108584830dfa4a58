// What a single cell says.

import { MAX_NAME } from "../generated/constants.js";

const MISSING = /^(|""|na|n\/a|n\.a\.|<na>|nan|null|\\n|\?|\.+|:?[-–—]+:?|#(n\/a|nv|[a-z/0]+[!?]))$/i;
const DATE =
  /^(\d{1,4}([-/.])\d{1,2}\2\d{1,4}\b|\d{1,2}:\d\d|\d{1,2}[- ]\p{L}{3,9}[- ]\d|\p{L}{3,9}\.? \d{1,2}, \d{4})/u;
const UNIT = /^([([<].*[)\]>]|[-%°$€£].?|[kcmµμn]?[gml](\/\w+)?|m?s|min|h|days|years?|yrs?|mmhg|usd|eur|units?)$/i;

export const isMissing = (cell: string): boolean => MISSING.test(cell);
export const isDate = (cell: string): boolean => DATE.test(cell);
export const isUnit = (cell: string): boolean => UNIT.test(cell);

/** A cell as a name: on one line, and without the apostrophe that keeps a spreadsheet from taking it for a formula. */
export function nameOf(cell: string): string {
  const name = cell.slice(0, 4 * MAX_NAME).normalize();
  return [...name.replace(/\s+/g, " ").replace(/^'(?=[-+=@])/, "")].slice(0, MAX_NAME).join("");
}

/** By way of capitals, so that "ß" equals "ss". */
export const folded = (name: string): string => name.toUpperCase().toLowerCase();

/** The same for names that differ only in case or spaces. */
export const keyOf = (cell: string): string => folded(nameOf(cell).normalize("NFKC")).replaceAll(" ", "");
