import type { Method, Notice, Wrappers } from "../generated/core.js";
import { words } from "../words/api.js";
import { columns, type Numbers, numbers, type Points } from "./convert.js";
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

/** `Array.from` is ten times slower, and would more than double the time of a small histogram. */
function toArray(numbers: Float64Array): number[] {
  const array = new Array<number>(numbers.length);
  for (let i = 0; i < numbers.length; i++) array[i] = numbers[i];
  return array;
}

/** Fits one method to labelled points. */
export function fit(data: Data, method: Method & Pick<Wrappers, "calibrate">): Model {
  const unknown = data?.constructor === Object && Object.keys(data).find((field) => !FIELDS.includes(field));
  if (unknown) throw new Error(words.unknownField(unknown));
  const weight = data?.weight == null ? undefined : numbers("weight", data.weight);
  const fitted = withRoom((core) => core.CoreModel.fit(...columns("x", data?.x), numbers("y", data.y), weight, method));
  const predict = (at: Points): number[][] => fitted.predict(...columns("at", at, MOST_PREDICTIONS)).map(toArray);
  return { predict, converged: fitted.converged, notices: fitted.notices() };
}
