// Finds the parts of an article that worksheet/markup.ts has written.

import type { PosteriorLab, Scene } from "../element/index.js";

export const FIGURE = "figure[data-key]";

export const figuresIn = (article: Element): HTMLElement[] => [...article.querySelectorAll<HTMLElement>(FIGURE)];

export const labOf = (figure: Element): PosteriorLab => figure.querySelector("posterior-lab") as PosteriorLab;

/** The scene that a figure opened with, as its author wrote it. */
export const openingIn = (figure: Element): Scene => JSON.parse(labOf(figure).getAttribute("scene") as string);

export function elementFrom(html: string): HTMLElement {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  return document.importNode(template.content.firstElementChild as HTMLElement, true);
}

/** Whether a figure opened. If not, its element shows why. */
export const succeeds = (waiting: Promise<unknown>): Promise<boolean> =>
  waiting.then(
    () => true,
    () => false,
  );
