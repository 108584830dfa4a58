// The teacher's choices in the Embed dialog. They belong to the very scene that they were made for.

import { recall, remember } from "../../core/storage.js";
import type { FullScene, View } from "../../generated/core.js";
import { fingerprint } from "../fingerprint.js";

export type Theme = "" | "light" | "dark";
export type Choices = Partial<View> & { theme?: Theme };

const LAST = "embed:last";

/** Where there is no storage, choices last as long as the page. */
const inPage = new Map<string, string | undefined>();

function read(key: string): Choices | undefined {
  try {
    return JSON.parse(recall(key) ?? inPage.get(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function write(key: string, choices?: Choices): void {
  const text = choices && JSON.stringify(choices);
  inPage.set(key, text);
  remember(key, text);
}

export class Draft {
  choices: Choices;
  /** What was chosen last, if for another scene. Only the teacher knows whether that was this figure before a tweak. */
  readonly earlier: Choices | undefined;
  readonly #key: string;

  constructor(scene: FullScene) {
    // Opening a fit's settings makes no other figure of it.
    this.#key = `embed:${fingerprint({ ...scene, view: { ...scene.view, selected: null } })}`;
    this.choices = read(this.#key) ?? {};
    const last = read(LAST);
    const isOwn = "caption" in this.choices || JSON.stringify(last) === JSON.stringify(this.choices);
    this.earlier = isOwn ? undefined : last;
  }

  choose(change: Choices): void {
    this.choices = { ...this.choices, ...change };
    write(this.#key, this.choices);
    // A caption stays on offer until another is typed.
    write(LAST, { caption: read(LAST)?.caption, ...this.choices });
  }

  clear(): void {
    this.choices = {};
    write(this.#key);
  }
}
