// What someone else's classifier returns, in the form that the core takes. The core checks the values.

import { words } from "../words/outputs.js";

/** For each class, the output at each point. */
export type Outputs = ArrayLike<ArrayLike<number>>;

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** Class 0's outputs, then class 1's, and so on. Whatever is not a number becomes NaN, and never 0. */
export function flatOutputs(outputs: unknown, classes: number, points: number): Float64Array {
  const all = new Float64Array(classes * points);
  for (let k = 0; k < classes; k++) {
    const own = isList(outputs) && outputs.length === classes && outputs[k];
    if (!isList(own) || own.length !== points) throw new Error(words.wrongShape(classes, points));
    for (let i = 0; i < points; i++) {
      const output = own[i];
      all[k * points + i] = typeof output === "number" ? output : Number.NaN;
    }
  }
  return all;
}
