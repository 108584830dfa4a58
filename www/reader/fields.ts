// The fields in which a student types a challenge's numbers.

import { KEY_STEPS, stepped, typedNumber } from "../core/number.js";

/** "-" and "9/" are on their way to being numbers, so a message waits for a pause in the typing. */
const MILLISECONDS_OF_PAUSE = 700;

/** An empty field has neither a number nor a problem. */
function read({ value }: HTMLInputElement): { number: number; problem?: string } {
  try {
    return { number: value.trim() ? typedNumber(value) : Number.NaN };
  } catch (error) {
    return { number: Number.NaN, problem: (error as Error).message };
  }
}

export class Fields {
  readonly #inputs: HTMLInputElement[];
  readonly #message: HTMLElement | null;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(figure: HTMLElement, typed: () => void) {
    this.#inputs = [...figure.querySelectorAll<HTMLInputElement>(".fields input")];
    this.#message = figure.querySelector(".fields [role=alert]");
    for (const input of this.#inputs) {
      input.addEventListener("input", () => {
        this.#describe(false);
        this.#pause = setTimeout(() => this.#describe(true), MILLISECONDS_OF_PAUSE);
        typed();
      });
      input.addEventListener("change", () => this.#describe(true));
      input.addEventListener("keydown", (event) => {
        const { number, problem } = read(input);
        if (!(event.key in KEY_STEPS) || problem) return;
        event.preventDefault();
        input.value = String(stepped(number || 0, KEY_STEPS[event.key]));
        input.dispatchEvent(new Event("input"));
      });
    }
  }

  get texts(): string[] {
    return this.#inputs.map(({ value }) => value);
  }

  /** Fields beyond the last text are emptied. */
  set texts(texts: string[]) {
    for (const [i, input] of this.#inputs.entries()) input.value = texts[i] ?? "";
    this.#describe(true);
  }

  /** By name, with NaN for a field that holds none. */
  get numbers(): Record<string, number> {
    return Object.fromEntries(this.#inputs.map((input) => [input.name, read(input).number]));
  }

  #describe(showsProblems: boolean): void {
    clearTimeout(this.#pause);
    let message = "";
    for (const input of this.#inputs) {
      const { number, problem } = read(input);
      if (Number.isNaN(number)) input.removeAttribute("aria-valuenow");
      else input.setAttribute("aria-valuenow", String(number));
      input.setAttribute("aria-invalid", String(showsProblems && problem !== undefined));
      if (showsProblems && problem) message ||= problem;
    }
    if (this.#message && this.#message.textContent !== message) this.#message.textContent = message;
  }
}
