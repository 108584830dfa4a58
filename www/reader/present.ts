// Present mode: one slide at a time on the whole screen, with each figure live, and stepped through by a clicker.

import { tryEdit } from "../core/scene.js";
import { type Stored, storedJson } from "../core/storage.js";
import { setFullScreen } from "../page/full-screen.js";
import { words } from "../words/reader.js";
import { markPhrases } from "./figure.js";
import { elementFrom, labOf, succeeds } from "./parts.js";
import { fitToScreen, show } from "./screen.js";
import { hidesAnswers, type Slide, type Step, slidesOf, stepsOf, withAnswersHidden } from "./slides.js";

interface Place {
  slide: number;
  step: number;
}

const MOVES: Record<string, number> = { PageDown: 1, ArrowRight: 1, " ": 1, PageUp: -1, ArrowLeft: -1 };

const CONTROLS = `<div class="steps">
  <button type="button" class="quiet" aria-label="${words.steps.previous}" title="Page Up">←</button>
  <span id="place" role="status"></span>
  <button type="button" class="quiet" aria-label="${words.steps.next}" title="Page Down">→</button>
  <button type="button" class="quiet" title="Escape">${words.steps.leave}</button>
</div>`;

/** How a key moves through the steps. Only a clicker's own keys are taken from a control that has a use for others. */
function moveOf(event: KeyboardEvent): number | undefined {
  const { key, shiftKey, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  const users = key === " " ? "input, textarea, select, button, summary" : "input, textarea, select";
  const isUsed = defaultPrevented || (event.target as Element).matches(users);
  if (ctrlKey || metaKey || altKey || (isUsed && !key.startsWith("Page"))) return undefined;
  return key === " " && shiftKey ? -1 : MOVES[key];
}

export class Presenter {
  readonly #article: HTMLElement;
  readonly #controls = elementFrom(CONTROLS);
  readonly #kept: Stored<Place>;
  #slides: Slide[] = [];
  #place: Place | undefined;
  #shown: HTMLElement | undefined;

  /** `name` tells this article from others that the tab may show. */
  constructor(article: HTMLElement, name: string) {
    this.#article = article;
    this.#kept = storedJson(`present:${location.pathname}:${name}`, "sessionStorage");
    article.after(this.#controls);
    const [previous, next, leave] = this.#controls.querySelectorAll("button");
    previous.addEventListener("click", () => this.#move(-1));
    next.addEventListener("click", () => this.#move(1));
    leave.addEventListener("click", () => this.#leave());
    addEventListener("click", ({ target }) => this.#onClick(target as Element));
    addEventListener("keydown", (event) => this.#onKey(event));
    const fit = (): unknown => this.#shown && fitToScreen(this.#shown);
    addEventListener("resize", fit);
    document.fonts.addEventListener("loadingdone", fit);
    // On the whole screen, the browser keeps Escape to itself.
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.#leave());
  }

  /** Goes back to where a reload found the presentation. The whole screen needs a key or a click first. */
  resume(): void {
    const place = this.#kept.read();
    this.#slides = slidesOf(this.#article);
    if (place && this.#slides[place.slide]) this.#goTo(place, "set");
  }

  #onClick(target: Element): void {
    if (target.closest("button.present")) {
      this.#slides = slidesOf(this.#article);
      const own = this.#slides.findIndex(({ block }) => block?.contains(target));
      if (this.#slides.length === 0) return;
      setFullScreen(true);
      this.#goTo({ slide: Math.max(own, 0), step: 0 }, "keep");
    }
    const phrase = target.closest<HTMLElement>(".shown .cues [data-scene]")?.dataset.scene;
    if (!phrase || !this.#place) return;
    const step = stepsOf(this.#slides[this.#place.slide]).findIndex((step) => step.phrase === phrase);
    this.#goTo({ ...this.#place, step }, "keep");
  }

  #onKey(event: KeyboardEvent): void {
    if (!this.#place) return;
    const by = moveOf(event);
    if (by) {
      event.preventDefault();
      setFullScreen(true);
      this.#move(by);
    } else if (event.key === "Escape") this.#leave();
  }

  #move(by: number): void {
    if (!this.#place) return;
    const { slide } = this.#place;
    const steps = stepsOf(this.#slides[slide]);
    // Reveal may have been pressed by hand.
    const lab = labOf(this.#shown as Element);
    const isRevealed = lab && steps[this.#place.step + 1]?.reveals && !hidesAnswers(lab.scene);
    const step = this.#place.step + (isRevealed ? 1 : 0) + by;
    const next = this.#slides[slide + by];
    if (steps[step]) this.#goTo({ slide, step }, steps[by > 0 ? step : step + 1].reveals ? "toggle" : "set");
    else if (next) this.#goTo({ slide: slide + by, step: by > 0 ? 0 : stepsOf(next).length - 1 }, "set");
  }

  /** The figure is left as it is, is set to the step's scene, or only has its answers shown or hidden. */
  #goTo(place: Place, how: "keep" | "set" | "toggle"): void {
    const slide = this.#slides[place.slide];
    if (place.slide !== this.#place?.slide) this.#shown = show(this.#article, slide);
    this.#place = place;
    this.#kept.write(place);
    this.#shown?.focus({ preventScroll: true });
    this.#controls.querySelector("#place")?.replaceChildren(words.place(place.slide + 1, this.#slides.length));
    const steps = stepsOf(slide);
    if (how === "keep" || steps.length < 2 || !steps[place.step]) return;
    // What the hall has drawn or dragged stays through Reveal.
    const hasPhrases = steps.filter(({ reveals }) => !reveals).length > 1;
    takeStep(slide.block as HTMLElement, steps[place.step], how === "toggle" || !hasPhrases);
  }

  #leave(): void {
    if (!this.#place) return;
    const { block, parts, headings } = this.#slides[this.#place.slide];
    this.#place = undefined;
    this.#shown = show(this.#article, undefined);
    this.#kept.write();
    setFullScreen(false);
    // The keyboard goes on from the slide's place in the text.
    const place = (block ?? parts[0] ?? headings.at(-1)) as HTMLElement;
    place.scrollIntoView({ block: "center", behavior: "instant" });
    place.tabIndex = -1;
    place.focus({ preventScroll: true });
  }
}

async function takeStep(block: HTMLElement, { scene, phrase, reveals }: Step, keepsWork: boolean): Promise<void> {
  if (scene) {
    const lab = labOf(block);
    if (!(await succeeds(lab.ready()))) return;
    tryEdit(lab, keepsWork ? withAnswersHidden(lab.scene, hidesAnswers(scene)) : scene);
    markPhrases(block, phrase);
  } else {
    block.classList.toggle("revealed", reveals);
    if (reveals) block.dispatchEvent(new Event("reveal"));
  }
  if (block.matches(".shown")) fitToScreen(block);
}
