import { columns, type Numbers, numbers, type Points } from "../core/convert.js";
import { CoreModel, type Notice } from "../generated/core.js";
import type { Method } from "../generated/methods.js";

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

/**
 * The garbage collector cannot see wasm memory, and finalisers never run during a long loop.
 * So only the model used last lives in the core; the others are bytes in JavaScript, and need no freeing.
 */
let awake: { core: CoreModel; sleep: (bytes: Uint8Array) => void } | undefined;

function keep(fitted: CoreModel): () => CoreModel {
  let frozen: Uint8Array | undefined;
  const sleep = (bytes: Uint8Array): void => {
    frozen = bytes;
  };
  const wake = (core: CoreModel): CoreModel => {
    awake?.sleep(awake.core.freeze());
    awake = { core, sleep };
    return core;
  };
  wake(fitted);
  return () => (awake?.sleep === sleep ? awake.core : wake(CoreModel.thaw(frozen as Uint8Array) as CoreModel));
}

function split(outputs: Float64Array, classes: number): number[][] {
  const length = outputs.length / classes;
  return Array.from({ length: classes }, (_, k) => {
    // A plain loop is several times faster than Array.from on a typed array.
    const values = new Array<number>(length);
    for (let i = 0; i < length; i++) values[i] = outputs[k * length + i];
    return values;
  });
}

/** Fits one method to labelled points. */
export function fit(data: Data, method: Method): Model {
  const weight = data?.weight == null ? undefined : numbers("weight", data.weight);
  const fitted = CoreModel.fit(...columns("x", data?.x), numbers("y", data.y), weight, method);
  const { classes, converged } = fitted;
  const notices = fitted.notices();
  const core = keep(fitted);
  return { predict: (at) => split(core().predict(...columns("at", at)), classes), converged, notices };
}
