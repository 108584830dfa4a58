// The form that gives each student a number of their own.

import { html, type TemplateResult } from "lit";
import type { FullScene } from "../generated/core.js";
import { choice } from "../page/widgets.js";
import { words } from "../words/editor.js";
import type { Exhibit } from "../worksheet/blocks.js";
import { valueAt } from "../worksheet/changes.js";
import type { Draft } from "./draft.js";
import { changeBlock, type Edit } from "./edits.js";
import { run } from "./engine.js";
import { exhibitIn } from "./figures.js";
import { FormDialog, field } from "./form-dialog.js";
import { sceneNames } from "./names.js";

const say = words.vary;

export class VaryDialog extends FormDialog {
  #key = "";
  #scene!: FullScene;
  #path = "";

  constructor(draft: Draft) {
    super(draft, say.title);
  }

  async open({ key, scene }: Exhibit): Promise<void> {
    this.#key = key;
    this.#scene = await run("complete", scene);
    const [first] = sceneNames(this.#scene);
    if (!first) throw new Error(say.nothing);
    this.#path = first[0];
    this.show();
  }

  protected fields(): TemplateResult {
    const pick = (path: string): void => {
      this.#path = path;
      this.update();
    };
    return html`${choice(say.number, sceneNames(this.#scene), this.#path, pick)}
      <p class="note">${say.now(String(valueAt(this.#scene, this.#path)))}</p>
      ${field("low", say.low)}${field("high", say.high)}`;
  }

  protected edit(): Edit {
    const exhibit = exhibitIn(this.draft, this.#key);
    const [low, high] = [this.number("low"), this.number("high")];
    if (low === undefined || high === undefined || low >= high) throw new Error(say.needsRange);
    // The scene must spell out what holds the number.
    const isSpelt = !this.#path.includes(".") || valueAt(exhibit.scene, this.#path) !== undefined;
    const classes = isSpelt ? undefined : this.#scene.classes;
    return changeBlock(this.draft.sheet, exhibit, { "scene/classes": classes, [`vary/${this.#path}`]: [low, high] });
  }
}
