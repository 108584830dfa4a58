import type { FullScene } from "../core/scene.js";
import type { Figure } from "./figure.js";

/** Slow enough to watch the first passes one by one. */
const MILLISECONDS_PER_STEP = 70;

export const passesOf = (scene: FullScene, fit: number): number | null =>
  (scene.fits[fit] as { passes?: number | null }).passes ?? null;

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

  setPasses(fit: number, passes: number | null, live = false): void {
    this.#figure.change((scene) => Object.assign(scene.fits[fit], { passes }), live);
  }

  /** Whether the method has come to its own end, short of its limit. */
  hasEnded(fit: number): boolean {
    const { scene, fits } = this.#figure.state;
    const limit = passesOf(scene, fit);
    return limit === null || (fits[fit].current && (fits[fit].converged || fits[fit].passes < limit));
  }

  step(fit: number, by = 1, live = false): void {
    const { scene, fits } = this.#figure.state;
    const done = this.hasEnded(fit) ? 0 : Math.max(Math.floor(fits[fit].passes), passesOf(scene, fit) ?? 0);
    this.setPasses(fit, done + by, live);
  }

  play(fit: number): void {
    if (this.hasEnded(fit)) this.setPasses(fit, 0, true);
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
    if (this.hasEnded(fit) || this.#figure.refusal) {
      this.pause();
      return;
    }
    this.#lastStep = performance.now();
    this.#isStepping = true;
    // Steps lengthen as learning slows.
    this.step(fit, Math.ceil((this.#figure.state.fits[fit].passes + 1) / 20), true);
    this.#isStepping = false;
  }
}
