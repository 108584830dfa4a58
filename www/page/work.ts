// Keeps a student's work on a figure through a reload, in a frame or an offline file.

import { tryEdit } from "../core/scene.js";
import { type Stored, storedJson } from "../core/storage.js";
import type { PosteriorLab, Scene } from "../element/index.js";
import { words } from "../words/page.js";
import { fingerprint } from "./fingerprint.js";

/** The fields that the student has changed, with null for one that is gone. So a teacher's table is never stored. */
type Changes = Record<string, unknown>;

function changes(home: Scene, scene: Scene): Changes | undefined {
  const changed = (Object.keys({ ...home, ...scene }) as (keyof Scene)[])
    .filter((field) => JSON.stringify(home[field]) !== JSON.stringify(scene[field]))
    .map((field) => [field, scene[field] ?? null]);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

function withChanges(home: Scene, work: Changes): Scene {
  return Object.fromEntries(Object.entries({ ...home, ...work }).filter(([, value]) => value !== null));
}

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
  let figure: { home: Scene; stored: Stored<Changes> } | undefined;
  const keep = (work?: Changes): void => {
    figure?.stored.write(work);
    button.style.visibility = work ? "visible" : "hidden";
  };
  lab.addEventListener("change", () => figure && keep(changes(figure.home, lab.scene)));
  button.addEventListener("click", () => {
    lab.reset();
    keep();
  });
  return (home) => {
    figure = { home, stored: storedJson(`work:${fingerprint(home)}`) };
    const work = figure.stored.read();
    button.style.visibility = "hidden";
    if (work && !tryEdit(lab, withChanges(home, work))) keep();
  };
}
