// A student's work on a figure, kept through a reload.

import { tryEdit } from "../core/scene.js";
import { type Stored, storedJson } from "../core/storage.js";
import type { PosteriorLab, Scene } from "../element/index.js";

/** A record of work on a figure. It is ignored once the lesson's author has changed the figure's source. */
export function storedWork<T>(figure: HTMLElement, name: string): Stored<T> {
  // One site may hold several courses, each in its own folder.
  const folder = location.pathname.replace(/[^/]*$/, "");
  const stored = storedJson<{ source: string; work: T }>(`lessons:${folder}:${figure.id}:${name}`);
  const goals = [...figure.querySelectorAll<HTMLElement>("[data-goal]")].map(({ dataset }) => dataset.goal);
  const { rounds = figure.querySelector("[scene]")?.getAttribute("scene"), curve } = figure.dataset;
  const source = [rounds, curve, ...goals].join("\n");
  return {
    read() {
      const record = stored.read();
      return record?.source === source ? record.work : undefined;
    },
    write: (work) => stored.write(work && { source, work }),
  };
}

/** Saves a figure only if it asks for a sketch or has one. Any other must open as the lesson's text describes it. */
export function keepSketch(figure: HTMLElement, lab: PosteriorLab): { reset(): void } {
  const saved = storedWork<Scene>(figure, "sketch");
  const asksForSketch = lab.scene.view.predictFirst;
  const left = saved.read();
  if (left) lab.ready().then(() => tryEdit(lab, left));
  lab.addEventListener("change", () => {
    const { scene } = lab;
    saved.write(asksForSketch || scene.view.sketch.length > 0 ? scene : undefined);
  });
  return {
    reset() {
      lab.reset();
      saved.write();
    },
  };
}
