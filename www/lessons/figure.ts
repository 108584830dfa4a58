// One figure, and the phrases and numbers in the text that are tied to it.

import type { PosteriorLab } from "../element/index.js";
import { toFragment } from "../page/link.js";
import { Challenge } from "./challenge.js";
import { factsOf } from "./facts.js";
import { print } from "./formula.js";
import { keepSketch } from "./work.js";

const back = document.getElementById("back") as HTMLElement;

export const labOf = (figure: Element): PosteriorLab => figure.querySelector("posterior-lab") as PosteriorLab;

/** Returns a function that clears all of the student's work on the figure. */
export function setUpFigure(figure: HTMLElement): () => Promise<void> {
  const lab = labOf(figure);
  const numbers = document.querySelectorAll<HTMLElement>(`[data-figure="${figure.id}"][data-formula]`);
  const phrases = document.querySelectorAll<HTMLElement>(`a[href="#${figure.id}"][data-scene]`);
  const challenge = figure.matches(".challenge") ? new Challenge(figure, lab) : undefined;
  const work = challenge ?? keepSketch(figure, lab);

  let refreshes = 0;
  const refresh = async (): Promise<void> => {
    const turn = ++refreshes;
    for (const number of numbers) number.classList.add("stale");
    await lab.settled();
    // If an edit has come meanwhile, its own refresh is still waiting for the figure.
    if (turn !== refreshes) return;
    const { scene, report } = lab;
    if (!report) return;
    const facts = factsOf(scene, report);
    for (const number of numbers) {
      number.textContent = scene.view.predictFirst ? "?" : print(number.dataset.formula as string, facts);
      number.classList.remove("stale");
    }
    challenge?.judge(facts);
  };

  lab.addEventListener("change", () => {
    for (const phrase of phrases) phrase.removeAttribute("aria-current");
    link(figure);
    refresh();
  });
  // Waiting for a figure makes it work, so one that is out of sight is left alone.
  const sight = new IntersectionObserver((entries) => {
    if (entries.at(-1)?.isIntersecting) refresh();
    else if (back.dataset.from === figure.id) back.hidden = true;
  });
  sight.observe(figure);
  link(figure);

  for (const phrase of phrases) {
    phrase.addEventListener("click", async (event) => {
      event.preventDefault();
      await lab.ready();
      lab.edit(JSON.parse(phrase.dataset.scene as string));
      for (const other of phrases) {
        if (other.dataset.scene === phrase.dataset.scene) other.setAttribute("aria-current", "true");
        else other.removeAttribute("aria-current");
      }
      showPlot(figure, phrase);
    });
  }
  const reset = async (): Promise<void> => {
    await lab.ready();
    work.reset();
  };
  figure.querySelector(".reset")?.addEventListener("click", reset);
  return async () => {
    await reset();
    challenge?.setSolved(false);
  };
}

/** Points "Open in the lab" at the scene as it stands, with all the controls that the lesson left out. */
async function link(figure: HTMLElement): Promise<void> {
  const lab = labOf(figure);
  await lab.ready();
  const { scene } = lab;
  const { panels, controls, locked, clickAddsPoint, ...view } = scene.view;
  (figure.querySelector(".open") as HTMLAnchorElement).hash = await toFragment({ ...scene, view });
}

/** Scrolls no further than it must. If that takes the phrase off screen, a button leads back to it. */
function showPlot(figure: HTMLElement, phrase: HTMLElement): void {
  const plot = labOf(figure).getBoundingClientRect();
  const text = phrase.getBoundingClientRect();
  const top = plot.top < 0 ? plot.top : Math.min(plot.top, Math.max(0, plot.bottom - innerHeight));
  scrollBy({ top });

  back.hidden = text.top > top && text.bottom < top + innerHeight;
  back.onclick = () => {
    back.hidden = true;
    phrase.focus({ preventScroll: true });
    phrase.scrollIntoView({ block: "center" });
  };
  back.dataset.from = figure.id;
}
