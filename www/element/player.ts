import type { Action, FullScene } from "../generated/core.js";
import type { Figure } from "./figure.js";

/** Slow enough to watch the first passes one by one. */
const MILLISECONDS_PER_STEP = 70;

/** A fit's limit on its passes over the data, which may be Infinity. */
export const passesOf = (scene: FullScene, fit: number): number =>
  (scene.fits[fit] as { passes?: number | null }).passes ?? Infinity;

export function setPasses(fit: number, passes: number): Action {
  return { do: "setSetting", fit, name: "passes", index: 0, value: passes === Infinity ? null : passes };
}

/** Plays a fit's training, by raising its `passes`. The whole run is one step of undo. */
export class Player {
  /** The fit that is playing. */
  fit: number | undefined;
  readonly #figure: Figure;
  #lastStep = 0;
  #isStepping = false;

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  /** Whether the method has come to its own end, short of its limit. */
  hasEnded(fit: number): boolean {
    const { scene, fits } = this.#figure.state;
    const limit = passesOf(scene, fit);
    return limit === Infinity || (fits[fit].current && (fits[fit].converged || fits[fit].passes < limit));
  }

  step(fit: number, by = 1, live = false): void {
    const { scene, fits } = this.#figure.state;
    const done = this.hasEnded(fit) ? 0 : Math.max(Math.floor(fits[fit].passes), passesOf(scene, fit));
    this.#figure.do(setPasses(fit, done + by), live);
  }

  play(fit: number): void {
    if (this.hasEnded(fit)) this.#figure.do(setPasses(fit, 0), true);
    this.fit = fit;
    this.#figure.wake();
  }

  pause(): void {
    this.#figure.commit();
  }

  /** Anything else that the user does pauses the run. */
  yieldToUser(): void {
    if (!this.#isStepping) this.fit = undefined;
  }

  tick(): void {
    const { fit } = this;
    const isDue = performance.now() - this.#lastStep >= MILLISECONDS_PER_STEP;
    if (fit === undefined || !isDue || !this.#figure.state.fits[fit].current) return;
    if (this.hasEnded(fit)) {
      this.pause();
      return;
    }
    this.#lastStep = performance.now();
    const before = passesOf(this.#figure.state.scene, fit);
    this.#isStepping = true;
    // Steps lengthen as learning slows.
    this.step(fit, Math.ceil((this.#figure.state.fits[fit].passes + 1) / 20), true);
    this.#isStepping = false;
    // A step past the limit on passes is refused.
    if (passesOf(this.#figure.state.scene, fit) === before) this.pause();
  }
}
