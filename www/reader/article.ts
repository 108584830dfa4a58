// Brings an article's figures, phrases and questions to life.

import type { Measure } from "../worksheet/facts.js";
import { LiveFigure } from "./figure.js";
import type { Keeper } from "./keeper.js";
import { FIGURE } from "./parts.js";
import { setUpPhrases } from "./phrases.js";
import { LiveQuestion } from "./question.js";

export class Article {
  readonly #element: HTMLElement;
  readonly #keeper: Keeper;
  readonly #measure: Measure;
  readonly #blocks = new Map<Element, LiveFigure | LiveQuestion>();
  /** Waiting for a figure makes it work, so one that is out of sight is left alone. */
  readonly #sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) this.#blocks.get(target)?.refresh();
  });

  constructor(element: HTMLElement, keeper: Keeper, measure: Measure) {
    this.#element = element;
    this.#keeper = keeper;
    this.#measure = measure;
    setUpPhrases(element);
    this.adopt();
  }

  /** Takes on the blocks that are new in the article, and lets go of those that have left it. */
  adopt(): void {
    for (const block of [...this.#blocks.keys()].filter((block) => !block.isConnected)) {
      this.#blocks.delete(block);
      this.#sight.unobserve(block);
    }
    for (const block of this.#element.querySelectorAll<HTMLElement>(`${FIGURE}, .question`)) {
      if (this.#blocks.has(block)) continue;
      const isFigure = block.matches(FIGURE);
      const keeper = this.#keeper;
      this.#blocks.set(
        block,
        isFigure ? new LiveFigure(block, keeper) : new LiveQuestion(block, keeper, this.#measure),
      );
      this.#sight.observe(block);
    }
  }

  /** Works out every verdict, and every number that follows a figure, one block after another. */
  async refresh(): Promise<void> {
    for (const [element, block] of this.#blocks) {
      const isFollowed = this.#element.querySelector(`[data-figure="${element.id}"]`);
      if (block instanceof LiveQuestion || isFollowed) await block.refresh();
    }
  }

  async clear(): Promise<void> {
    await Promise.all([...this.#blocks.values()].map((block) => block.clear()));
  }
}
