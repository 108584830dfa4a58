// A student's work on a figure, kept through a reload.

import { recall, remember } from "../core/storage.js";
import type { PosteriorLab, Scene } from "../element/index.js";

/** One record in the storage. It counts only while its figure is as the lesson's author left it. */
export class Saved<T> {
  readonly #key: string;
  readonly #source: string;

  constructor(figure: HTMLElement, name: string) {
    // One site may hold several courses, each in its own folder.
    this.#key = `lessons:${location.pathname.replace(/[^/]*$/, "")}:${figure.id}:${name}`;
    const goals = [...figure.querySelectorAll<HTMLElement>("[data-goal]")].map(({ dataset }) => dataset.goal);
    const { rounds = figure.querySelector("[scene]")?.getAttribute("scene"), curve } = figure.dataset;
    this.#source = [rounds, curve, ...goals].join("\n");
  }

  /** Anything may have been written there, so the caller checks what it gets. */
  read(): T | undefined {
    try {
      const { source, work } = JSON.parse(recall(this.#key) ?? "{}");
      return source === this.#source ? work : undefined;
    } catch {
      return undefined;
    }
  }

  write(work: T): void {
    remember(this.#key, JSON.stringify({ source: this.#source, work }));
  }

  forget(): void {
    remember(this.#key);
  }
}

/** Says whether the figure took the scene. */
export function tryEdit(lab: PosteriorLab, scene: Scene): boolean {
  try {
    lab.edit(scene);
    return true;
  } catch {
    return false;
  }
}

/** Keeps a figure that opens by asking for a sketch, or that has one. Any other opens as the text describes it. */
export function keepSketch(figure: HTMLElement, lab: PosteriorLab): { reset(): void } {
  const saved = new Saved<Scene>(figure, "sketch");
  const asksForSketch = lab.scene.view.predictFirst;
  const left = saved.read();
  if (left) lab.ready().then(() => tryEdit(lab, left));
  lab.addEventListener("change", () => {
    const { scene } = lab;
    if (asksForSketch || scene.view.sketch.length > 0) saved.write(scene);
    else saved.forget();
  });
  return {
    reset() {
      lab.reset();
      saved.forget();
    },
  };
}
