// JavaScript values in the forms that the core takes. The core checks their ranges.

import { isList } from "../core/outputs.js";
import { words } from "../words/api.js";

export type Numbers = ArrayLike<number>;
/** Numbers on a line. In the plane, pairs `[x1, x2]` or, quicker, a list for each feature. */
export type Points = Numbers | ArrayLike<Numbers> | Features;
export interface Features {
  x1: Numbers;
  x2: Numbers;
}

/** Lengths are checked here, as a list must be copied into the core before the core can see it. */
const MOST_POINTS = 1_000_000;

function list(name: string, value: unknown, most: number): ArrayLike<unknown> {
  if (!isList(value)) throw new Error(words.notList(name));
  if (value.length > most) throw new Error(words.tooLong(name, most, value.length));
  return value;
}

function notNumber(name: string, value: unknown): Error {
  if (isList(value)) return new Error(words.listForNumber(name));
  return new Error(words.notNumber(name, typeof value === "string" ? JSON.stringify(value) : String(value)));
}

/**
 * Checks that each entry is a number, as copying would turn `null` or "3" into one in silence.
 * It returns the list itself, which wasm-bindgen then copies into the core's memory.
 */
export function numbers(name: string, value: unknown, most: number = MOST_POINTS): Float64Array {
  const values = list(name, value, most);
  if (Array.isArray(values) || typeof values[0] === "bigint") {
    for (let i = 0; i < values.length; i++) {
      if (typeof values[i] !== "number") throw notNumber(`${name}[${i}]`, values[i]);
    }
  }
  return values as Float64Array;
}

function features(name: string, { x1, x2, ...others }: Features, most: number): [Float64Array, Float64Array] {
  const [unknown] = Object.keys(others);
  if (unknown) throw new Error(words.unknownFeature(name, unknown));
  const first = numbers(`${name}.x1`, x1, most);
  const second = numbers(`${name}.x2`, x2, most);
  if (first.length !== second.length) throw new Error(words.unequalLengths(name, first.length, second.length));
  return [first, second];
}

/** The points' first coordinates and, in the plane, their second ones. */
export function columns(
  name: string,
  value: unknown,
  most: number = MOST_POINTS,
): [Float64Array, Float64Array | undefined] {
  if (typeof value === "object" && value !== null && ("x1" in value || "x2" in value))
    return features(name, value as Features, most);
  const points = list(name, value, most);
  if (!isList(points[0])) return [numbers(name, points, most), undefined];

  const first = new Float64Array(points.length);
  const second = new Float64Array(points.length);
  for (let i = 0; i < points.length; i++) {
    const pair = points[i];
    if (!isList(pair) || pair.length !== 2 || typeof pair[0] !== "number" || typeof pair[1] !== "number") {
      throw new Error(words.notPair(`${name}[${i}]`));
    }
    first[i] = pair[0];
    second[i] = pair[1];
  }
  return [first, second];
}
