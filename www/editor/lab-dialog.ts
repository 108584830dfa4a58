// The whole lab, for making a figure or changing one.

import { html, nothing, type TemplateResult } from "lit";
import { inWholeLab } from "../core/scene.js";
import type { FullScene, PosteriorLab } from "../element/index.js";
import { Dialog, messageOf, problem } from "../page/dialog.js";
import { boxes, presets } from "../page/share/choices.js";
import type { Choices } from "../page/share/draft.js";
import { showable } from "../page/share/showable.js";
import { words } from "../words/editor.js";
import { type Exhibit, writtenScene } from "../worksheet/blocks.js";
import type { Draft } from "./draft.js";
import { run } from "./engine.js";
import { addFigure, addStep, replaceScene } from "./figures.js";

const say = words.lab;

export class LabDialog extends Dialog {
  readonly #draft: Draft;
  #lab: PosteriorLab | undefined;
  /** The figure that is being changed, if it is not a new one. */
  #exhibit: Exhibit | undefined;
  /** What students get. The teacher has every control meanwhile. */
  #chosen: Choices = {};
  #problem = "";

  constructor(draft: Draft) {
    super("lab", say.title);
    this.#draft = draft;
  }

  async open(exhibit?: Exhibit): Promise<void> {
    const scene = await run("complete", exhibit ? writtenScene(exhibit) : { view: { controls: [] } });
    const { panels, controls, locked, clickAddsPoint, predictFirst } = scene.view;
    this.#chosen = { panels, controls, locked, clickAddsPoint, predictFirst };
    this.#exhibit = exhibit;
    this.#problem = "";
    this.#lab = document.createElement("posterior-lab");
    this.#lab.scene = inWholeLab({ ...scene, view: { ...scene.view, predictFirst: false } });
    this.#lab.addEventListener("change", () => this.update());
    await this.#lab.ready();
    this.show();
  }

  protected override closed(): void {
    this.#lab = undefined;
    super.closed();
  }

  protected content(): TemplateResult {
    const scene = this.#scene;
    const key = this.#exhibit?.key;
    const set = (change: Choices): void => {
      this.#chosen = { ...this.#chosen, ...change };
      this.update();
    };
    const keep = (): Promise<void> =>
      key ? replaceScene(this.#draft, key, this.#scene) : addFigure(this.#draft, this.#scene, this.#draft.place);
    const step = (): Promise<void> => addStep(this.#draft, key as string, this.#scene);
    return html`<div class="bench">${this.#lab}</div>
      <details>
        <summary>${say.students}</summary>
        <div class="columns">${presets(scene, set)}<div class="choices">${boxes(scene, scene, this.#chosen, set)}</div></div>
      </details>
      ${problem(this.#problem)}
      <p class="buttons">
        <button class="primary" @click=${() => this.#finish(keep)}>${key ? say.keep : say.add}</button>
        ${this.#exhibit?.kind === "figure" ? html`<button @click=${() => this.#finish(step)}>${say.asStep}</button>` : nothing}
      </p>`;
  }

  get #scene(): FullScene {
    const scene = this.#lab?.scene as FullScene;
    return showable({ ...scene, view: { ...scene.view, ...this.#chosen } });
  }

  async #finish(write: () => Promise<void>): Promise<void> {
    try {
      await write();
      this.element.close();
      this.#draft.editor.focus();
    } catch (error) {
      this.#problem = messageOf(error);
      this.update();
    }
  }
}
