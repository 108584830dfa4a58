import { columns, MOST_KEPT, type Numbers, numbers, type Points } from "../core/convert.js";
import type { Method, Notice } from "../generated/core.js";
import { withRoom } from "./instance.js";

export interface Data {
  x: Points;
  /** Class numbers, from 0. */
  y: Numbers;
  /** A weight of 3 is three copies of the point. */
  weight?: Numbers;
}

export interface Model {
  /** For each class, the output at each point. */
  predict(at: Points): number[][];
  converged: boolean;
  notices: Notice[];
}

/** The last three are for a table, which can be fitted as `readTable` gives it. */
const FIELDS = ["x", "y", "weight", "features", "classes", "skipped"];
const MOST_PREDICTIONS = 10_000_000;

/** Holds fractions from the start, so that it is never converted. */
const staging = [0.5];

/** `Array.from` takes twenty times as long, and a plain loop into a new array nearly three times. */
function toArray(numbers: Float64Array): number[] {
  const count = numbers.length;
  const values = count <= MOST_KEPT ? staging : [0.5];
  while (values.length < count) values.push(0.5);
  let i = 0;
  for (; i + 3 < count; i += 4) {
    values[i] = numbers[i];
    values[i + 1] = numbers[i + 1];
    values[i + 2] = numbers[i + 2];
    values[i + 3] = numbers[i + 3];
  }
  for (; i < count; i++) values[i] = numbers[i];
  return values.slice(0, count);
}

/** Fits one method to labelled points. */
export function fit(data: Data, method: Method): Model {
  const unknown = data?.constructor === Object && Object.keys(data).find((field) => !FIELDS.includes(field));
  if (unknown) throw new Error(`The data has no field "${unknown}". Its fields are x, y and weight.`);
  const weight = data?.weight == null ? undefined : numbers("weight", data.weight);
  const fitted = withRoom((core) => core.CoreModel.fit(...columns("x", data?.x), numbers("y", data.y), weight, method));
  const predict = (at: Points): number[][] => {
    const [[first, second], outputs] = [columns("at", at, MOST_PREDICTIONS), [] as number[][]];
    fitted.predict(first, second, { take: (values) => outputs.push(toArray(values)) });
    return outputs;
  };
  return { predict, converged: fitted.converged, notices: fitted.notices() };
}
