// The page for an <iframe>: the figure in its fragment, and nothing else.

import type { PosteriorLab, Scene } from "../element/index.js";
import { words } from "../words/page.js";
import { reportHeightToHost } from "./frame-height.js";
import { fromFragment } from "./link.js";
import { keepWork } from "./work.js";

const lab = document.querySelector("posterior-lab") as PosteriorLab;
const problem = document.querySelector("[role=alert]") as HTMLElement;
const resume = keepWork(lab);

// The figure follows the page's colours.
document.documentElement.dataset.theme = new URLSearchParams(location.search).get("theme") ?? "";

async function open(): Promise<void> {
  try {
    const coming = location.hash.length > 1 ? (fromFragment(location.hash) as Promise<Scene>) : Promise.resolve({});
    lab.scene = coming.catch(() => ({}));
    const scene = await coming;
    problem.replaceChildren();
    // The element shows its own errors.
    await lab.ready().then(
      () => resume(scene),
      () => {},
    );
    document.title = words.figureTitle(lab.scene?.view?.caption);
  } catch (error) {
    problem.textContent = (error as Error).message;
  }
  lab.hidden = problem.hasChildNodes();
}

addEventListener("hashchange", open);
open().then(reportHeightToHost);
