// Keeps a student's work on a figure through a reload, in a frame or an offline file.

import { recall, remember } from "../core/storage.js";
import type { PosteriorLab, Scene } from "../element/index.js";
import { words } from "../words/page.js";
import { fingerprint } from "./fingerprint.js";

/** The fields that differ, with null for one that is gone. So a teacher's table takes no room in the storage. */
function changes(home: Scene, scene: Scene): string | undefined {
  const changed = (Object.keys({ ...home, ...scene }) as (keyof Scene)[])
    .filter((field) => JSON.stringify(home[field]) !== JSON.stringify(scene[field]))
    .map((field) => [field, scene[field] ?? null]);
  return changed.length > 0 ? JSON.stringify(Object.fromEntries(changed)) : undefined;
}

function withChanges(home: Scene, text: string): Scene {
  return Object.fromEntries(Object.entries({ ...home, ...JSON.parse(text) }).filter(([, value]) => value !== null));
}

/** It has its place in the toolbar before it shows, so that nothing moves when it does. */
export function startAgainButton(): HTMLButtonElement {
  const button = Object.assign(document.createElement("button"), { slot: "brand", className: "quiet" });
  button.append(words.startAgain);
  button.style.visibility = "hidden";
  return button;
}

/** Returns the function that takes up the work on a scene, once the figure has opened it. */
export function keepWork(lab: PosteriorLab): (home: Scene) => void {
  const button = lab.appendChild(startAgainButton());
  let figure: { home: Scene; key: string } | undefined;
  const keep = (work?: string): void => {
    if (figure) remember(figure.key, work);
    button.style.visibility = work ? "visible" : "hidden";
  };
  lab.addEventListener("change", () => figure && keep(changes(figure.home, lab.scene)));
  button.addEventListener("click", () => {
    lab.reset();
    keep();
  });
  return (home) => {
    figure = { home, key: `work:${fingerprint(home)}` };
    const work = recall(figure.key);
    button.style.visibility = "hidden";
    try {
      if (work) lab.edit(withChanges(home, work));
    } catch {
      // Work that this release cannot read must not cost the student the figure.
      keep();
    }
  };
}
