// The ticks in the contents, one for each lesson whose challenge has been solved.

import { Saved } from "./work.js";

export class Tick {
  readonly #saved: Saved<boolean>;
  readonly #entry: Element | null;

  constructor(challenge: HTMLElement) {
    this.#saved = new Saved(challenge, "solved");
    this.#entry = document.querySelector(`.contents [href="#${challenge.closest("section")?.id}"]`);
    if (this.#saved.read() === true) this.#entry?.classList.add("done");
  }

  give(): void {
    this.#entry?.classList.add("done");
    this.#saved.write(true);
  }

  takeBack(): void {
    this.#entry?.classList.remove("done");
    this.#saved.forget();
  }
}
