// The part of anywidget's model that the widget uses, with the state that `Lab` shares in python/posterior_lab/_lab.py.

import type { FullScene } from "../generated/core.js";

interface State {
  scene: FullScene;
  /** The report as JSON, or null while there is none for the present scene. */
  _report: string | null;
  /** The names of the kernel's models, each with a number that changes when the model does. */
  _providers: Record<string, number>;
}

export interface Model {
  get<K extends keyof State>(key: K): State[K];
  set<K extends keyof State>(key: K, value: State[K]): void;
  save_changes(): void;
  send(content: unknown, callbacks: undefined, buffers: ArrayBuffer[]): void;
  on(event: string, listener: (...values: never[]) => void): void;
  off(event: string, listener: (...values: never[]) => void): void;
}

/** Listens until the signal is aborted. */
export function listen(model: Model, event: string, listener: (...values: never[]) => void, until: AbortSignal): void {
  model.on(event, listener);
  until.addEventListener("abort", () => model.off(event, listener));
}
