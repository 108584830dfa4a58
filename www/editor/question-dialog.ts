// The form for a question, a sketch or a challenge.

import { html, nothing, type TemplateResult } from "lit";
import type { Scene } from "../core/scene.js";
import type { FullScene, View } from "../generated/core.js";
import { choice } from "../page/widgets.js";
import { words } from "../words/editor.js";
import { type Kind, SKETCH_WITHIN, withPlainView, writtenScene } from "../worksheet/blocks.js";
import { exhibitAt } from "../worksheet/read.js";
import { numberIn } from "../worksheet/solution.js";
import type { Draft } from "./draft.js";
import { blockText, type Edit, insertAfter } from "./edits.js";
import { run } from "./engine.js";
import { FormDialog, field } from "./form-dialog.js";
import { sceneNames, scoreNames } from "./names.js";

const say = words.form;

type Form = keyof typeof say.forms;

/** For a sketch or a challenge that has no figure above it to start from. */
const FIRST_SCENE: Scene = { fits: [{ method: "histogram", width: 3 }] };

const options = (entries: string[][]): unknown =>
  entries.map(([value, label]) => html`<option value=${value}>${label}</option>`);

export class QuestionDialog extends FormDialog {
  #form: Form = "number";
  /** The figure above the cursor: its scene and what varies in it. */
  #scene!: FullScene;
  #vary: unknown;
  #hasFigure = false;

  constructor(draft: Draft) {
    super(draft, say.title);
  }

  async open(): Promise<void> {
    const exhibit = exhibitAt(this.draft.sheet, this.draft.place);
    this.#scene = await run("complete", exhibit ? writtenScene(exhibit) : withPlainView(FIRST_SCENE));
    this.#vary = exhibit?.written.vary;
    this.#hasFigure = exhibit !== undefined;
    this.show();
  }

  protected fields(): TemplateResult {
    const pick = (form: string): void => {
      this.#form = form as Form;
      this.update();
    };
    return html`${choice(say.kind, Object.entries(say.forms), this.#form, pick)}${field("ask", say.ask)}
      ${this.#ownFields()}${field("points", say.points, "1")}`;
  }

  protected async edit(): Promise<Edit> {
    if (!this.text("ask")) throw new Error(say.needsAsk);
    const [kind, values] = await this.#block();
    const points = this.number("points");
    const isDefault = points === 1 && kind !== "figure";
    const text = blockText(kind, { ...values, points: isDefault ? undefined : points });
    return insertAfter(this.draft.sheet, this.draft.place, text);
  }

  get #choices(): string[] {
    return this.text("choices")
      .split(/\s*\n\s*/)
      .filter(Boolean);
  }

  #ownFields(): unknown {
    const scores = scoreNames(this.#scene);
    switch (this.#form) {
      case "number": {
        const insert = (event: Event): void => {
          const menu = event.target as HTMLSelectElement;
          const answer = this.control("answer") as HTMLInputElement;
          answer.setRangeText(menu.value, answer.selectionStart ?? 0, answer.selectionEnd ?? 0, "end");
          menu.value = "";
        };
        const names = html`<select aria-label=${say.insert} @change=${insert}>
          ${options([["", say.insert], ...sceneNames(this.#scene), ...scores])}
        </select>`;
        return html`${field("answer", say.answer)}${this.#hasFigure ? names : nothing}${field("within", say.within)}`;
      }
      case "choice":
        return html`<label class="field">${say.choices}<textarea name="choices" rows="4" @input=${() => this.update()}></textarea></label>
          <label class="field">${say.rightChoice}
            <select name="right" aria-label=${say.rightChoice}>${options([["", say.pickRight], ...this.#choices.map((text) => [text, text])])}</select>
          </label>`;
      case "sketch":
        return html`${field("within", say.sketchWithin, String(SKETCH_WITHIN))}`;
      case "challenge":
        return html`<label class="field">${say.score}<select name="score" aria-label=${say.score}>${options(scores)}</select></label>
          ${field("bound", say.bound)}`;
      case "text":
        return html`<p class="note">${say.freeText}</p>`;
    }
  }

  async #block(): Promise<[Kind, Record<string, unknown>]> {
    const ask = this.text("ask");
    const withView = (view: Partial<View>, fields = {}): Promise<Scene> =>
      run("briefScene", { ...this.#scene, ...fields, view: { ...this.#scene.view, sketch: [], ...view } });
    switch (this.#form) {
      case "number": {
        // A number may be typed as students type one, with a decimal comma or a per cent sign.
        const typed = this.text("answer");
        const answer = typed.includes("/") || Number.isNaN(numberIn(typed)) ? typed : numberIn(typed);
        if (answer === "") throw new Error(say.needsAnswer);
        return ["question", { ask, answer, within: this.number("within") }];
      }
      case "choice":
        if (!this.text("right")) throw new Error(say.needsRight);
        return ["question", { ask, choices: this.#choices, answer: this.text("right") }];
      case "text":
        return ["question", { ask }];
      case "sketch": {
        const view: Partial<View> = { panels: ["world", "posterior"], controls: [], locked: ["means", "spreads"] };
        const plain = { mode: "fit", experiment: null, selected: null, clickAddsPoint: false } as const;
        const scene = await withView({ ...view, ...plain, predictFirst: true }, { fits: [], n: 0, points: [] });
        return ["figure", { caption: ask, scene, vary: this.#vary, within: this.number("within") }];
      }
      case "challenge": {
        const bound = this.number("bound");
        const [score, label] = scoreNames(this.#scene).find(([path]) => path === this.text("score")) ?? [];
        if (!score || !label || bound === undefined) throw new Error(say.needsGoal);
        const fit = /^fits\.(\d+)/.exec(score)?.[1];
        // A fit's score is to be won by its settings, and the world's by moving the classes.
        const view: Partial<View> = fit
          ? { panels: ["posterior", "scores"], controls: ["settings"], selected: Number(fit) }
          : { panels: ["world", "posterior", "scores"], controls: [], locked: [] };
        const scene = await withView({ ...view, predictFirst: false, clickAddsPoint: false });
        const goals = { [say.goal(label, bound)]: `${score} < ${bound}` };
        return ["challenge", { task: ask, scene, vary: this.#vary, goals }];
      }
    }
  }
}
