// Present mode: one figure at a time, filling the screen and still live.

import { labOf } from "./figure.js";

/**
 * The slide, in pixels, that holds a figure at its usual size with the side panel beside the plot.
 * The plane needs more width, or its maps stand one above the other.
 */
const SLIDE = { width: 900, widthForPlane: 1000, height: 576 };
/** On a screen smaller than this share of a slide, such as a phone's, a figure keeps its size and scrolls. */
const LEAST_SCALE = 0.75;

/** Sizes a figure's type to the screen. CSS cannot divide one length by another in every browser. */
function scaleToScreen(figure: HTMLElement): void {
  const width = labOf(figure).scene.view.axes?.length === 2 ? SLIDE.widthForPlane : SLIDE.width;
  const scale = Math.min(innerWidth / width, innerHeight / SLIDE.height);
  figure.classList.toggle("scrolls", scale < LEAST_SCALE);
  figure.style.setProperty("--slide-scale", String(scale < LEAST_SCALE ? 1 : scale));
}

export function setUpPresenting(figures: HTMLElement[]): void {
  const place = document.getElementById("place") as HTMLElement;
  let shown: HTMLElement | undefined;

  const show = (figure: HTMLElement | undefined): void => {
    const before = shown;
    shown = figure;
    if (shown) scaleToScreen(shown);
    document.documentElement.classList.toggle("presenting", shown !== undefined);
    // The element's own `present` would fold away its scores and controls, which a lesson has already cut to a few.
    for (const other of figures) other.classList.toggle("shown", other === shown);
    if (shown) place.textContent = `${figures.indexOf(shown) + 1} / ${figures.length}`;
    else before?.scrollIntoView({ block: "center", behavior: "instant" });
    (shown ?? before)?.focus({ preventScroll: true });
  };
  const step = (by: number) => (): void => show(figures[figures.indexOf(shown as HTMLElement) + by] ?? shown);
  const actions: Record<string, () => void> = { PageUp: step(-1), PageDown: step(1), Escape: () => show(undefined) };

  for (const button of document.querySelectorAll<HTMLElement>("button.present")) {
    button.addEventListener("click", () => show(button.closest("figure") ?? figures[0]));
  }
  for (const button of document.querySelectorAll<HTMLElement>("button[data-key]")) {
    button.addEventListener("click", actions[button.dataset.key as string]);
  }
  addEventListener("resize", () => shown && scaleToScreen(shown));
  addEventListener("keydown", (event) => {
    if (!shown || !(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  });
}
