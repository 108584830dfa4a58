// Which tab of controls is open. That is no part of the scene, so it is in no link and no step of undo.

import { isDeciding } from "../core/scene.js";
import type { Control, Readout, View } from "../generated/core.js";

export type Tab = "losses" | "world" | "sample" | "display" | "settings";

/** The tabs in which the scene allows something. The selected fit's comes last, so that it moves no other. */
export function tabsOf({ scene }: Readout): Tab[] {
  const { view } = scene;
  const allows = (...controls: Control[]): boolean => controls.some((control) => view.controls.includes(control));
  const isShown: Record<Tab, boolean> = {
    losses: isDeciding(view) && allows("experiments", "losses"),
    world: allows("world") || (allows("prior") && !!scene.classes),
    sample: allows("sample"),
    display: allows("display"),
    settings: view.selected !== null && view.panels.includes("scores") && allows("fits", "settings"),
  };
  return (Object.keys(isShown) as Tab[]).filter((tab) => isShown[tab]);
}

export class OpenTab {
  /** The latest first, so that a tab that goes away gives way to the one before it. */
  #opened: Tab[] = [];
  #seen: View | undefined;

  open(tab: Tab): void {
    this.#opened = [tab, ...this.#opened.filter((other) => other !== tab)];
  }

  /** Selecting a fit opens its settings, and entering Decide opens the losses. */
  follow(view: View): void {
    if (view.selected !== null && view.selected !== this.#seen?.selected) this.open("settings");
    if (isDeciding(view) && !(this.#seen && isDeciding(this.#seen))) this.open("losses");
    this.#seen = view;
  }

  among(tabs: Tab[]): Tab | undefined {
    return this.#opened.find((tab) => tabs.includes(tab)) ?? tabs[0];
  }
}
