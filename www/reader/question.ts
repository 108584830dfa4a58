// One question: its field, and for practice its verdict.

import { typedNumber } from "../core/number.js";
import type { Scene } from "../core/scene.js";
import { words } from "../words/reader.js";
import type { Measure } from "../worksheet/facts.js";
import { allDigitsOf } from "../worksheet/print.js";
import { isRight, rightNumber, type Solution } from "../worksheet/solution.js";
import type { Keeper } from "./keeper.js";
import { openingIn } from "./parts.js";

type Field = HTMLInputElement | HTMLTextAreaElement;

export class LiveQuestion {
  readonly #question: HTMLElement;
  readonly #fields: Field[];
  readonly #measure: Measure;

  constructor(question: HTMLElement, keeper: Keeper, measure: Measure) {
    this.#question = question;
    this.#fields = [...question.querySelectorAll<Field>(".reply :is(input, textarea)")];
    this.#measure = measure;
    const saved = keeper.text(question);
    this.#text = String(saved.read() ?? "");
    question.addEventListener("input", () => {
      saved.write(this.#text || undefined);
      this.#show("", "open");
    });
    question.addEventListener("change", () => this.refresh());
    question.addEventListener("reveal", () => this.#writeSolution());
    question.querySelector(".reply button")?.addEventListener("click", () => this.refresh());
  }

  /** Says whether the answer is right, if the page may know, and whether a number can be read. */
  async refresh(): Promise<void> {
    const text = this.#text;
    const solution = this.#solution;
    try {
      if (text.trim() && this.#fields[0].type === "text") typedNumber(text);
      if (!text.trim() || !solution) return this.#show("", "open");
      const isSolved = await isRight(text, solution, this.#opening, this.#measure);
      if (text === this.#text) this.#show(isSolved ? words.right : words.wrong, isSolved ? "solved" : "open");
    } catch (error) {
      if (text === this.#text) this.#show((error as Error).message, "invalid");
    }
  }

  clear(): void {
    this.#text = "";
    this.#question.dispatchEvent(new Event("input"));
  }

  /** Only practice has one. */
  get #solution(): Solution | undefined {
    const { solution } = this.#question.dataset;
    return solution ? JSON.parse(solution) : undefined;
  }

  /** The opening state of the figure that the question is about. */
  get #opening(): Scene | undefined {
    const figure = document.getElementById(this.#question.dataset.about ?? "");
    return figure ? openingIn(figure) : undefined;
  }

  /** For a slide. The field is left alone, as it holds the hall's guess or a student's own work. */
  async #writeSolution(): Promise<void> {
    const solution = this.#solution;
    if (!solution) return;
    const choice = this.#fields.find(({ type, value }) => type === "radio" && value === solution.answer);
    const right =
      choice?.nextElementSibling?.cloneNode(true) ??
      (await rightNumber(solution.answer, this.#opening, this.#measure).then(allDigitsOf, () => "?"));
    this.#question.querySelector(".solution")?.replaceChildren(words.answer, right);
  }

  get #text(): string {
    return this.#fields.find((field) => field.type !== "radio" || field.matches(":checked"))?.value ?? "";
  }

  set #text(text: string) {
    for (const field of this.#fields) {
      Object.assign(field, field.type === "radio" ? { checked: field.value === text } : { value: text });
    }
  }

  #show(verdict: string, state: "open" | "solved" | "invalid"): void {
    const status = this.#question.querySelector(".reply [role=status]") as HTMLElement;
    if (status.textContent !== verdict) status.textContent = verdict;
    this.#question.classList.toggle("solved", state === "solved");
    if (this.#fields[0].type === "text") this.#fields[0].setAttribute("aria-invalid", String(state === "invalid"));
  }
}
