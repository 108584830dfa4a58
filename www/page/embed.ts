// The page for an <iframe>: the figure in its fragment, and nothing else.

import type { PosteriorLab, Scene } from "../element/index.js";
import { reportHeightToHost } from "./frame-height.js";
import { fromFragment } from "./link.js";
import { words } from "./words.js";

const lab = document.querySelector("posterior-lab") as PosteriorLab;
const problem = document.querySelector("[role=alert]") as HTMLElement;

async function open(): Promise<void> {
  try {
    const scene = location.hash.length > 1 ? (fromFragment(location.hash) as Promise<Scene>) : Promise.resolve({});
    lab.scene = scene.catch(() => ({}));
    await scene;
    problem.replaceChildren();
    // The element shows its own errors.
    await lab.ready().catch(() => {});
    document.title = words.figureTitle(lab.scene?.view?.caption);
  } catch (error) {
    problem.textContent = (error as Error).message;
  }
  lab.hidden = problem.hasChildNodes();
}

addEventListener("hashchange", open);
open().then(reportHeightToHost);
