/** Schedules work for the next frame. A figure out of sight gets no frames, so a timer stands in while it is awaited. */
export class Frames {
  readonly #work: () => void;
  readonly #isSeen: () => boolean;
  readonly #waiters: (() => void)[] = [];
  #request = 0;
  #timer = 0;

  constructor(work: () => void, isSeen: () => boolean) {
    this.#work = work;
    this.#isSeen = isSeen;
  }

  get isAwaited(): boolean {
    return this.#waiters.length > 0;
  }

  ask(): void {
    const isSeen = this.#isSeen();
    if (isSeen) this.#request ||= requestAnimationFrame(this.#work);
    if (this.isAwaited) this.#timer ||= window.setTimeout(this.#work, isSeen && !document.hidden ? 100 : 0);
  }

  /** Drops both the frame and the timer. The work calls this first, as only one of them is needed. */
  cancel(): void {
    cancelAnimationFrame(this.#request);
    clearTimeout(this.#timer);
    this.#request = 0;
    this.#timer = 0;
  }

  /** Waits for the next `release`. */
  wait(): Promise<void> {
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  release(): void {
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
