// The value of a formula, as text.

import { calculate, type Facts } from "./formula.js";

/** A formula's value as the scoreboard would print it. A last "%" asks for a percentage. */
export function print(formula: string, facts: Facts): string {
  const value = calculate(formula.replace(/%$/, ""), facts);
  if (Number.isNaN(value)) return "?";
  if (formula.endsWith("%")) return `${(100 * value).toFixed(1)}%`;
  const size = Math.abs(value);
  const digits = size < 1 && size > 0 ? { minimumFractionDigits: 3 } : { maximumFractionDigits: size < 100 ? 1 : 0 };
  return value.toLocaleString("en", digits).replace("-", "−");
}

/** Whether a comparison's two sides print alike, so that "0.045 is under 0.045" could be true or false. */
export function isCloseCall(comparison: string, facts: Facts): boolean {
  const sides = comparison.split(/[<>]/);
  return sides.length === 2 && print(sides[0], facts) === print(sides[1], facts);
}

/** A value with all the digits that a student needs to work from. */
export function printInFull(formula: string, facts: Facts): string {
  const value = calculate(formula.replace(/%$/, ""), facts);
  if (Number.isNaN(value)) return "?";
  return allDigitsOf(value, formula.endsWith("%") ? "percent" : "decimal");
}

export const allDigitsOf = (value: number, style: "decimal" | "percent" = "decimal"): string =>
  value.toLocaleString("en", { style, maximumSignificantDigits: 6, useGrouping: false }).replace("-", "−");
