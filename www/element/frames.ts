/** Asks for frames. Off screen or in a hidden tab none come, unless someone waits, who is then served by a timer. */
export class Frames {
  readonly #work: () => void;
  readonly #isSeen: () => boolean;
  readonly #waiters: (() => void)[] = [];
  #request = 0;
  #timer = 0;

  constructor(work: () => void, isSeen: () => boolean) {
    [this.#work, this.#isSeen] = [work, isSeen];
  }

  get isAwaited(): boolean {
    return this.#waiters.length > 0;
  }

  ask(): void {
    const isSeen = this.#isSeen();
    if (isSeen) this.#request ||= requestAnimationFrame(this.#work);
    if (this.isAwaited) this.#timer ||= window.setTimeout(this.#work, isSeen && !document.hidden ? 100 : 0);
  }

  /** The work calls this first, whichever way it came. */
  cancel(): void {
    cancelAnimationFrame(this.#request);
    clearTimeout(this.#timer);
    this.#request = this.#timer = 0;
  }

  /** Waits for the next `release`. */
  wait(): Promise<void> {
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  release(): void {
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
