// JavaScript values in the forms that the core takes. The core checks their ranges.

export type Numbers = ArrayLike<number>;
/** Numbers on a line. In the plane, pairs `[x1, x2]` or, quicker, a list for each feature. */
export type Points = Numbers | ArrayLike<Numbers> | Features;
export interface Features {
  x1: Numbers;
  x2: Numbers;
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

function list(name: string, value: unknown): ArrayLike<unknown> {
  if (!isList(value)) throw new Error(`${name} must be an array or a typed array.`);
  return value;
}

function notNumber(name: string, value: unknown): Error {
  const given = typeof value === "string" ? JSON.stringify(value) : isList(value) ? "an array" : String(value);
  return new Error(`${name} must be a number, not ${given}.`);
}

/**
 * Checks that each entry is a number, as copying would turn `null` or "3" into one in silence.
 * The glue copies any array of numbers straight into the core's memory, so none is made here.
 */
export function numbers(name: string, value: unknown): Float64Array {
  const values = list(name, value);
  if (Array.isArray(values) || typeof values[0] === "bigint") {
    for (let i = 0; i < values.length; i++) {
      if (typeof values[i] !== "number") throw notNumber(`${name}[${i}]`, values[i]);
    }
  }
  return values as Float64Array;
}

function features(name: string, { x1, x2 }: Features): [Float64Array, Float64Array] {
  const [first, second] = [numbers(`${name}.x1`, x1), numbers(`${name}.x2`, x2)];
  if (first.length === second.length) return [first, second];
  throw new Error(`${name}.x1 and ${name}.x2 must have the same length, not ${first.length} and ${second.length}.`);
}

/** Kept between calls, as a new typed array takes longer to make than to fill. */
let room = new Float64Array();

/** The first coordinates, and for pairs the second ones. They last until the next call. */
export function columns(name: string, value: unknown): [Float64Array, Float64Array | undefined] {
  if (typeof value === "object" && value !== null && ("x1" in value || "x2" in value))
    return features(name, value as Features);
  const points = list(name, value);
  if (!isList(points[0])) return [numbers(name, points), undefined];

  const count = points.length;
  if (room.length < 2 * count) room = new Float64Array(2 * count);
  const first = room.subarray(0, count);
  const second = room.subarray(count, 2 * count);
  for (let i = 0; i < count; i++) {
    const pair = points[i];
    if (!isList(pair) || pair.length !== 2 || typeof pair[0] !== "number" || typeof pair[1] !== "number") {
      throw new Error(`${name}[${i}] must be a pair of numbers [x1, x2]: a point has one feature or two.`);
    }
    first[i] = pair[0];
    second[i] = pair[1];
  }
  return [first, second];
}
