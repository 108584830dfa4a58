// The teacher's choices in the Embed dialog. They belong to the very scene that they were made for.

import { fingerprint } from "../../core/fingerprint.js";
import { type Stored, storedJson } from "../../core/storage.js";
import type { FullScene, View } from "../../generated/core.js";

export type Theme = "" | "light" | "dark";
export type Choices = Partial<View> & { theme?: Theme };

const lastChoices = storedJson<Choices>("embed:last");

export class Draft {
  choices: Choices;
  /** The choices last made for another scene, which are offered because it may be an earlier version of this one. */
  readonly earlier: Choices | undefined;
  readonly #stored: Stored<Choices>;

  constructor(scene: FullScene) {
    // Scenes that differ only in the selected fit share their choices.
    this.#stored = storedJson(
      `embed:${fingerprint({ ...scene, view: { ...scene.view, selected: null, kernel: undefined } })}`,
    );
    this.choices = this.#stored.read() ?? {};
    const last = lastChoices.read();
    const isOwn = "caption" in this.choices || JSON.stringify(last) === JSON.stringify(this.choices);
    this.earlier = isOwn ? undefined : last;
  }

  choose(change: Choices): void {
    this.choices = { ...this.choices, ...change };
    this.#stored.write(this.choices);
    // A caption stays on offer until another is typed.
    lastChoices.write({ caption: lastChoices.read()?.caption, ...this.choices });
  }

  clear(): void {
    this.choices = {};
    this.#stored.write();
  }
}
