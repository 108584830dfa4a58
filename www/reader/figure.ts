// One figure, and the numbers in the text that follow it.

import { inWholeLab, tryEdit } from "../core/scene.js";
import type { PosteriorLab, Scene } from "../element/index.js";
import { toFragment } from "../page/link.js";
import { factsOf } from "../worksheet/facts.js";
import { isCloseCall, print, printInFull } from "../worksheet/print.js";
import { Challenge } from "./challenge.js";
import type { Keeper } from "./keeper.js";
import { labOf, succeeds } from "./parts.js";

export class LiveFigure {
  readonly #figure: HTMLElement;
  readonly #lab: PosteriorLab;
  readonly #work: Challenge | { reset(): void };
  #refreshes = 0;

  constructor(figure: HTMLElement, keeper: Keeper) {
    const lab = labOf(figure);
    this.#figure = figure;
    this.#lab = lab;
    this.#work = figure.matches(".challenge") ? new Challenge(figure, lab, keeper) : keepSketch(figure, lab, keeper);
    lab.addEventListener("change", () => {
      markPhrases(figure);
      this.#link();
      this.refresh();
    });
    figure.querySelector(".reset")?.addEventListener("click", () => this.#reset());
    this.#link();
  }

  /** Brings the numbers and any verdict up to date. It makes the figure work, even out of sight. */
  async refresh(): Promise<void> {
    const turn = ++this.#refreshes;
    const numbers = document.querySelectorAll<HTMLElement>(`[data-figure="${this.#figure.id}"][data-formula]`);
    for (const number of numbers) number.classList.add("stale");
    // If an edit has come meanwhile, its own refresh is still waiting for the figure.
    if (!(await succeeds(this.#lab.settled())) || turn !== this.#refreshes) return;
    const { scene, report } = this.#lab;
    if (!report) return;
    const facts = factsOf({ scene, report });
    for (const number of numbers) {
      const { formula = "", inFull } = number.dataset;
      const goal = number.closest<HTMLElement>("[data-goal]")?.dataset.goal ?? "";
      const shown = orElse(false, () => isCloseCall(goal, facts)) ? printInFull : print;
      // A student's own number is no answer, and is never hidden.
      const printed = inFull !== undefined ? printInFull : scene.view.predictFirst ? () => "?" : shown;
      number.textContent = orElse("?", () => printed(formula, facts));
      number.classList.remove("stale");
    }
    const work = this.#work;
    if (work instanceof Challenge) orElse(undefined, () => work.judge(facts));
  }

  /** Clears all of the student's work on the figure. */
  async clear(): Promise<void> {
    await this.#reset();
    if (this.#work instanceof Challenge) this.#work.setSolved(false);
  }

  async #reset(): Promise<void> {
    if (await succeeds(this.#lab.ready())) this.#work.reset();
  }

  /** Points "Open in the lab" at the scene as it stands, with all the controls that the text left out. */
  async #link(): Promise<void> {
    const link = this.#figure.querySelector<HTMLAnchorElement>(".open");
    if (!link || !(await succeeds(this.#lab.ready()))) return;
    link.hash = await toFragment(inWholeLab(this.#lab.scene)).catch(() => "");
    link.hidden = !link.hash;
  }
}

/** A draft in the editor may have a wrong formula, which is marked on its line. */
function orElse<T>(fallback: T, work: () => T): T {
  try {
    return work();
  } catch {
    return fallback;
  }
}

/** Marks the phrases that describe the figure as it now is: those with that `scene`, or none. */
export function markPhrases(figure: HTMLElement, scene?: string): void {
  for (const phrase of document.querySelectorAll<HTMLElement>(`a[href="#${figure.id}"][data-scene]`)) {
    if (phrase.dataset.scene === scene) phrase.setAttribute("aria-current", "true");
    else phrase.removeAttribute("aria-current");
  }
}

/** Saves a figure only if it asks for a sketch or has one. Any other must open as the text describes it. */
function keepSketch(figure: HTMLElement, lab: PosteriorLab, keeper: Keeper): { reset(): void } {
  const saved = keeper.sketch(figure);
  const asksForSketch = lab.scene.view.predictFirst;
  const left: Scene | undefined = saved.read();
  if (left) succeeds(lab.ready()).then(() => tryEdit(lab, left));
  lab.addEventListener("change", () => {
    const { scene } = lab;
    saved.write(asksForSketch || scene.view.sketch.length > 0 ? scene : undefined);
  });
  return {
    reset() {
      lab.reset();
      saved.write();
    },
  };
}
