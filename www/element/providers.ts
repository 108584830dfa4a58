// Calls the page's own classifiers for the core's external fits.

import { flatOutputs, type Outputs } from "../core/outputs.js";
import type { CoreLab, Request, SampleReport } from "../generated/core.js";

/**
 * Trains on `data`, whose `classes` are names, and gives each class's outputs at the points `at`.
 * The signal is aborted once a newer call has taken this one's place.
 */
export type Provider = (
  data: SampleReport & { classes: string[] },
  at: SampleReport["x"],
  signal: AbortSignal,
) => Outputs | PromiseLike<Outputs>;

/** A provider that would keep the thread for more milliseconds than this sits out a gesture. */
const LONGEST_CALL = 16;
/** Training takes as long for few points as for many, so a call is never expected to be quicker than this share. */
const LEAST_SHARE = 0.1;

export class Providers {
  readonly #byName = new Map<string, { train: Provider; milliseconds: number; points: number }>();
  readonly #newest = new Map<number, AbortController>();

  set(name: string, train: Provider): void {
    this.#byName.set(name, { train, milliseconds: 0, points: 1 });
  }

  /** Gives the reply, as a call on the lab. It never rejects. */
  async serve({ id, asker, name, isDraft, data, at }: Request, classes: string[]): Promise<(lab: CoreLab) => void> {
    // The frame ends first, so a provider is free to use the element.
    await undefined;
    const call = new AbortController();
    this.#newest.get(asker)?.abort();
    this.#newest.set(asker, call);
    const provider = this.#byName.get(name);
    if (!provider) return (lab) => lab.fail(id);
    const points = at.length;
    const share = Math.min(1, Math.max(LEAST_SHARE, points / provider.points));
    if (isDraft && share * provider.milliseconds > LONGEST_CALL) return () => {};
    try {
      const { train } = provider;
      const start = performance.now();
      let result: ReturnType<Provider>;
      try {
        result = train({ ...data, classes: [...classes] }, at, call.signal);
      } finally {
        Object.assign(provider, { milliseconds: performance.now() - start, points });
      }
      const outputs = flatOutputs(await result, classes.length, points);
      return (lab) => lab.answer(id, outputs);
    } catch (error) {
      const message = messageOf(error);
      return (lab) => lab.fail(id, message);
    }
  }
}

/** Anything can be thrown, even what cannot be made into text. */
function messageOf(error: unknown): string {
  try {
    return String((error as Error)?.message ?? error).slice(0, 500);
  } catch {
    return "";
  }
}
