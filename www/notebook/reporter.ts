// Keeps the kernel's `report` up to date.

import type { PosteriorLab } from "../element/index.js";
import type { Model } from "./model.js";

/** A report takes the thread for a while, so it waits until the user has paused for so many milliseconds. */
const PAUSE = 300;

function inSnakeCase(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inSnakeCase);
  if (typeof value !== "object" || value === null) return value;
  const renamed = (key: string): string => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return Object.fromEntries(Object.entries(value).map(([key, own]) => [renamed(key), inSnakeCase(own)]));
}

/**
 * Jupyter drops the connection on a message over 10 MB, which the largest sample and sixteen fits would reach together.
 * So the sample is left out, and the kernel draws the same one.
 */
function asJson({ report }: PosteriorLab): string | null {
  return report && JSON.stringify(inSnakeCase({ ...report, data: undefined }));
}

/** Returns a function to call whenever the figure's numbers may have changed. */
export function reporter(lab: PosteriorLab, model: Model, signal: AbortSignal): () => void {
  let timer = 0;
  let isPressed = false;
  const send = async (own: number): Promise<void> => {
    if (isPressed) return schedule();
    await lab.settled();
    if (own !== timer || signal.aborted) return;
    if (isPressed) return schedule();
    model.set("_report", asJson(lab));
    model.save_changes();
  };
  const schedule = (): void => {
    clearTimeout(timer);
    if (!signal.aborted) timer = window.setTimeout(() => send(timer), PAUSE);
  };
  const follow = ({ buttons }: PointerEvent): void => {
    isPressed = buttons !== 0;
  };
  lab.addEventListener("pointerdown", follow, { capture: true, signal });
  for (const end of ["pointerup", "pointercancel"] as const) addEventListener(end, follow, { capture: true, signal });
  return schedule;
}
