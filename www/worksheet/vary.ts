// Numbers of a student's own. Files that were handed in are marked with them later, so they must never change.

import { hashOf } from "../core/fingerprint.js";
import { words } from "../words/worksheet.js";
import type { Changes } from "./changes.js";

/** The numbers first, first + step, …, of which there are `count`. */
export interface Range {
  first: number;
  step: number;
  count: number;
}

const WHOLE = /(^|\.)(n|seed|class|degree|components|passes|hidden\.\d|k|depth|leaf|trees|rounds)$/;
const MAX_COUNT = 2 ** 32;

/** Without the digits that only binary arithmetic put there. */
const tidy = (value: number): number => Number(value.toPrecision(12));

export function readRange(path: string, value: unknown): Range {
  const isRange = Array.isArray(value) && [2, 3].includes(value.length) && value.every(Number.isFinite);
  if (!isRange || value[0] >= value[1] || value[2] <= 0) throw new Error(words.badRange(path));
  const [low, high, given] = value as number[];
  const [, exponent] = tidy(high - low)
    .toExponential()
    .split("e");
  // The power of ten that gives from 10 to 100 numbers.
  const round = Number(`1e${Number(exponent) - 1}`);
  const step = given ?? (WHOLE.test(path) ? Math.max(round, 1) : round);
  const first = given ? low : tidy(Math.ceil(tidy(low / step)) * step);
  const count = Math.floor(tidy((high - first) / step)) + 1;
  if (!(count >= 1 && count <= MAX_COUNT)) throw new Error(words.badRange(path));
  return { first, step, count };
}

/** Whole steps are added up exactly, so that −0.3 + 3 × 0.1 is 0. */
export const nth = ({ first, step }: Range, n: number): number => tidy((tidy(first / step) + n) * step);

/** A name as it counts: its letter case, its spacing and the way that its accents are encoded do not. */
export const plainName = (name: string): string => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** The student's number from each range of the block called `key`. */
export function numbersFor(student: string, key: string, ranges: Record<string, Range>): Changes {
  const pick = (path: string, range: Range): number => {
    // The low bits of FNV-1a depend only on the low bits of each letter.
    const hash = hashOf([student, key, path]) >> 24n;
    return nth(range, Number(hash % BigInt(range.count)));
  };
  return Object.fromEntries(Object.entries(ranges).map(([path, range]) => [path, pick(path, range)]));
}
