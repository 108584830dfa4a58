// JavaScript values in the forms that the core takes. The core checks their ranges.

import { count } from "../words/count.js";

export type Numbers = ArrayLike<number>;
/** Numbers on a line. In the plane, pairs `[x1, x2]` or, quicker, a list for each feature. */
export type Points = Numbers | ArrayLike<Numbers> | Features;
export interface Features {
  x1: Numbers;
  x2: Numbers;
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** Lengths are checked here, as a list must be copied into the core before the core can see it. */
const MOST_POINTS = 1_000_000;

function list(name: string, value: unknown, most: number): ArrayLike<unknown> {
  if (!isList(value)) throw new Error(`${name} must be an array or a typed array.`);
  if (value.length <= most) return value;
  throw new Error(`${name} must have at most ${count(most, "point")}, not ${value.length.toLocaleString("en")}.`);
}

function notNumber(name: string, value: unknown): Error {
  const given = typeof value === "string" ? JSON.stringify(value) : isList(value) ? "an array" : String(value);
  return new Error(`${name} must be a number, not ${given}.`);
}

/**
 * Checks that each entry is a number, as copying would turn `null` or "3" into one in silence.
 * The glue copies any array of numbers straight into the core's memory, so none is made here.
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
  if (unknown) throw new Error(`${name} has no field "${unknown}": there are at most two features, x1 and x2.`);
  const [first, second] = [numbers(`${name}.x1`, x1, most), numbers(`${name}.x2`, x2, most)];
  if (first.length === second.length) return [first, second];
  throw new Error(`${name}.x1 and ${name}.x2 must have the same length, not ${first.length} and ${second.length}.`);
}

/** Working arrays for up to so many points are kept between calls, as a new one takes longer to make than to fill. */
export const MOST_KEPT = 250_000;
let kept = new Float64Array();

/** The first coordinates, and for pairs the second ones. They last until the next call. */
export function columns(
  name: string,
  value: unknown,
  most: number = MOST_POINTS,
): [Float64Array, Float64Array | undefined] {
  if (typeof value === "object" && value !== null && ("x1" in value || "x2" in value))
    return features(name, value as Features, most);
  const points = list(name, value, most);
  if (!isList(points[0])) return [numbers(name, points, most), undefined];

  const { length } = points;
  const room = kept.length < 2 * length ? new Float64Array(2 * length) : kept;
  if (length <= MOST_KEPT) kept = room;
  const first = room.subarray(0, length);
  const second = room.subarray(length, 2 * length);
  for (let i = 0; i < length; i++) {
    const pair = points[i];
    if (!isList(pair) || pair.length !== 2 || typeof pair[0] !== "number" || typeof pair[1] !== "number") {
      throw new Error(`${name}[${i}] must be a pair of numbers [x1, x2]: a point has one feature or two.`);
    }
    first[i] = pair[0];
    second[i] = pair[1];
  }
  return [first, second];
}
