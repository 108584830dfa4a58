// The phrases in the text that set a figure to what they describe.

import { tryEdit } from "../core/scene.js";
import { words } from "../words/reader.js";
import { markPhrases } from "./figure.js";
import { elementFrom, labOf, succeeds } from "./parts.js";

export function setUpPhrases(article: HTMLElement): void {
  const back = elementFrom(`<button type="button" id="back" hidden>${words.back}</button>`);
  article.after(back);
  let sight: IntersectionObserver | undefined;

  /** Scrolls no further than it must. If that takes the phrase off screen, a button leads back to it. */
  const showPlot = (figure: HTMLElement, phrase: HTMLElement): void => {
    const plot = labOf(figure).getBoundingClientRect();
    const text = phrase.getBoundingClientRect();
    const top = plot.top < 0 ? plot.top : Math.min(plot.top, Math.max(0, plot.bottom - innerHeight));
    labOf(figure).scrollIntoView({ block: "nearest" });

    back.hidden = text.top > top && text.bottom < top + innerHeight;
    back.onclick = () => {
      back.hidden = true;
      phrase.focus({ preventScroll: true });
      phrase.scrollIntoView({ block: "center" });
    };
    // The button goes once the figure has come into sight and left it again.
    let hasArrived = false;
    sight?.disconnect();
    sight = new IntersectionObserver((entries) => {
      if (entries.at(-1)?.isIntersecting) hasArrived = true;
      else if (hasArrived) back.hidden = true;
    });
    sight.observe(figure);
  };

  article.addEventListener("click", async (event) => {
    const phrase = (event.target as Element).closest<HTMLAnchorElement>("a[data-scene]");
    const figure = phrase && document.getElementById(phrase.hash.slice(1));
    if (!phrase || !figure) return;
    event.preventDefault();
    const { scene = "" } = phrase.dataset;
    if (!(await succeeds(labOf(figure).ready())) || !tryEdit(labOf(figure), JSON.parse(scene))) return;
    markPhrases(figure, scene);
    showPlot(figure, phrase);
  });
}
