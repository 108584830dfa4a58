// Keeps a student's work on a figure through a reload, in a frame or an offline file.

import { type ChangedFields, changedFields, withFields } from "../core/changed-fields.js";
import { fingerprint } from "../core/fingerprint.js";
import { tryEdit } from "../core/scene.js";
import { type Stored, storedJson } from "../core/storage.js";
import type { PosteriorLab, Scene } from "../element/index.js";
import { words } from "../words/page.js";

/** It has its place in the toolbar before it shows, so that nothing moves when it does. */
export function startAgainButton(): HTMLButtonElement {
  const button = Object.assign(document.createElement("button"), { slot: "brand", className: "quiet" });
  button.append(words.startAgain);
  button.style.visibility = "hidden";
  return button;
}

/** Returns a function to call once the figure has opened a scene, which brings back any work on that scene. */
export function keepWork(lab: PosteriorLab): (home: Scene) => void {
  const button = lab.appendChild(startAgainButton());
  let figure: { home: Scene; stored: Stored<ChangedFields> } | undefined;
  const keep = (work?: ChangedFields): void => {
    figure?.stored.write(work);
    button.style.visibility = work ? "visible" : "hidden";
  };
  lab.addEventListener("change", () => figure && keep(changedFields(figure.home, lab.scene)));
  button.addEventListener("click", () => {
    lab.reset();
    keep();
  });
  return (home) => {
    figure = { home, stored: storedJson(`work:${fingerprint(home)}`) };
    const work = figure.stored.read();
    button.style.visibility = "hidden";
    if (work && !tryEdit(lab, withFields(home, work))) keep();
  };
}
