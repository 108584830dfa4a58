// Puts one slide on the screen.

import { elementFrom, labOf } from "./parts.js";
import type { Slide } from "./slides.js";

/**
 * The slide, in pixels, that holds a figure at its usual size with the side panel beside the plot.
 * The plane needs more width, or its maps stand one above the other. So does Decide, for its curve and its table.
 */
const SLIDE = { width: 900, greaterWidth: 1000, height: 576 };
/** On a screen smaller than this share of a slide, such as a phone's, a figure keeps its size and scrolls. */
const LEAST_SCALE = 0.75;
/** The sizes that words are tried at, as shares of the usual one. */
const TEXT_SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3];

const overflows = (box: Element): boolean =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Sizes a slide's type to the screen. CSS cannot divide one length by another in every browser. */
export function fitToScreen(slide: HTMLElement): void {
  const lab = labOf(slide);
  if (!lab) {
    for (const scale of TEXT_SCALES) {
      slide.style.setProperty("--text-scale", String(scale));
      if (![slide, ...slide.querySelectorAll(".display")].some(overflows)) return;
    }
    return;
  }
  const { axes, mode } = lab.scene.view;
  const width = axes?.length === 2 || mode === "decide" ? SLIDE.greaterWidth : SLIDE.width;
  const scale = Math.min(innerWidth / width, innerHeight / SLIDE.height);
  slide.classList.toggle("scrolls", scale < LEAST_SCALE);
  slide.style.setProperty("--slide-scale", String(scale < LEAST_SCALE ? 1 : scale));
}

function wordsOf(heading: Element): HTMLElement {
  const words = document.createElement("span");
  words.append(...(heading.querySelector(":scope > a:only-child") ?? heading).cloneNode(true).childNodes);
  return words;
}

/** Shows a slide, or none, and returns its element. */
export function show(article: HTMLElement, slide: Slide | undefined): HTMLElement | undefined {
  article.querySelector(".slide")?.remove();
  article.querySelector(".shown")?.classList.remove("shown", "revealed");
  document.documentElement.classList.toggle("presenting", slide !== undefined);
  if (!slide) return undefined;

  const { block, headings, parts } = slide;
  // The element's own `present` would fold away its scores and controls, which the text has already cut to a few.
  const shown =
    block ?? article.appendChild(elementFrom('<div class="slide" tabindex="-1"><p class="heading"></p></div>'));
  const above = headings.map(wordsOf);
  if (!block) {
    const content = elementFrom(`<div class="content ${parts.length > 0 ? "" : "bare"}"></div>`);
    content.append(...(parts.length > 0 ? parts.map((part) => part.cloneNode(true)) : above.splice(-1)));
    shown.append(content);
  }
  shown.querySelector(".heading")?.replaceChildren(...above);
  for (const details of article.querySelectorAll("details")) details.open ||= details.contains(shown);
  shown.classList.add("shown");
  fitToScreen(shown);
  return shown;
}
