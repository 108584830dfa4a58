// Numbers as people write them, in a table's cell or in a field.

import { words } from "../words/fields.js";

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
  let text = cell;
  let unit = "";
  if (!/^-?[\d.,]+$/.test(text)) {
    // Only full-width forms are normalised: NFKC would also turn 10² into 102.
    text = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC"));
    text = text.replace(/[−–]/g, "-").replace(/\s/g, " ");
    if (UNIT_AT_AN_END.test(text)) {
      unit = UNIT.exec(text)?.[1] ?? "";
      text = text.replace(UNIT, "");
    }
    // Accountants write −5 as (5) or 5-.
    text = text.replace(/^\((.+)\)$|^(.+)-$/, "-$1$2");
  }
  const point = WITH_POINT.test(text) ? Number(text.replace(/[, '’]/g, "")) : Number.NaN;
  const comma = WITH_COMMA.test(text) ? Number(text.replace(/[. '’]/g, "").replace(",", ".")) : Number.NaN;
  return Number.isNaN(point) && Number.isNaN(comma) ? undefined : { ".": point, ",": comma, unit };
}

export const isNumber = (cell: string): boolean => readNumber(cell) !== undefined;

/** The decimal mark, if the number can be read with only one. */
export function markShown(reading: Reading): Decimal | undefined {
  return Number.isNaN(reading[","]) ? "." : Number.isNaN(reading["."]) ? "," : undefined;
}

/** The value under the given decimal mark or, where that cannot be meant, under the other. */
export function numberOf(reading: Reading, decimal: Decimal = "."): number {
  return Number.isNaN(reading[decimal]) ? reading[decimal === "." ? "," : "."] : reading[decimal];
}

function typedTerm(text: string): number {
  const reading = readNumber(text.trim());
  if (!reading || !["", "%"].includes(reading.unit)) return Number.NaN;
  const isAmbiguous = text.includes(",") && !Number.isNaN(reading["."]) && !Number.isNaN(reading[","]);
  if (isAmbiguous) throw new Error(words.ambiguous(text.trim(), reading[","], reading["."]));
  return numberOf(reading) / (reading.unit === "%" ? 100 : 1);
}

/** A number typed into a field, such as −4.5, -4,5, -9/2 or 2%. Throws if the text is none, or could be two. */
export function typedNumber(text: string): number {
  const [numerator, denominator = 1, ...more] = text.split(/[/⁄]/).map(typedTerm);
  const value = numerator / denominator;
  if (more.length === 0 && Number.isFinite(value)) return value;
  throw new Error(text.trim() ? words.notNumber(text.trim().slice(0, 20)) : words.empty);
}

/** What the arrow keys add to a field's number. */
export const KEY_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** value + step, without the digits that only rounding put there: 1.001 − 1 is 0.001. */
export function stepped(value: number, step: number): number {
  const wholeDigits = Math.floor(Math.log10(Math.abs(value) + 1)) + 1;
  return Number((value + step).toFixed(Math.max(0, 15 - wholeDigits)));
}
