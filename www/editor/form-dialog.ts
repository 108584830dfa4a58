// A small form that writes to the draft, but only what has no mistake.

import { html, type TemplateResult } from "lit";
import { typedNumber } from "../core/number.js";
import { Dialog, messageOf, problem } from "../page/dialog.js";
import { words } from "../words/editor.js";
import { check } from "../worksheet/check.js";
import { errorsIn, lineBreaksIn } from "../worksheet/mistake.js";
import { readWorksheet } from "../worksheet/read.js";
import type { Draft } from "./draft.js";
import { type Edit, edited } from "./edits.js";
import { measure } from "./engine.js";

/** A labelled field. Its help is kept out of its name. */
export function field(name: string, [label, help]: string[], value = ""): TemplateResult {
  return html`<div class="field">
    <label for="form-${name}">${label}</label>
    <input id="form-${name}" name=${name} type="text" autocomplete="off" value=${value} aria-describedby="form-${name}-help" />
    <small id="form-${name}-help">${help}</small>
  </div>`;
}

export abstract class FormDialog extends Dialog {
  protected readonly draft: Draft;
  #problem = "";

  constructor(draft: Draft, title: string) {
    super("form", title);
    this.draft = draft;
  }

  protected abstract fields(): unknown;

  /** Throws if the fields do not make one. */
  protected abstract edit(): Edit | Promise<Edit>;

  protected control(name: string): HTMLInputElement | null {
    return this.element.querySelector(`[name="${name}"]`);
  }

  protected text(name: string): string {
    return this.control(name)?.value.trim() ?? "";
  }

  protected number(name: string): number | undefined {
    return this.text(name) ? typedNumber(this.text(name)) : undefined;
  }

  protected override show(): void {
    this.#problem = "";
    super.show();
    this.element.querySelector<HTMLElement>("form :is(input, select)")?.focus();
  }

  protected content(): TemplateResult {
    return html`<form @submit=${(event: Event) => this.#submit(event)}>
      ${this.fields()}${problem(this.#problem)}
      <p class="buttons"><button class="primary">${words.form.add}</button></p>
    </form>`;
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    try {
      const edit = await this.edit();
      const { mistakes } = await check(readWorksheet(edited(this.draft.editor.text, edit)), measure);
      const last = edit.from + lineBreaksIn(edit.text) + 1;
      const own = errorsIn(mistakes).find(({ line }) => line >= edit.from && line <= last);
      if (own) throw new Error(own.message);
      // A second click, or Escape, may have come meanwhile.
      if (!this.element.open) return;
      this.element.close();
      this.draft.apply(edit);
      // The button that opened the form may have gone with its figure.
      if (document.activeElement === document.body) this.draft.editor.focus();
    } catch (error) {
      this.#problem = messageOf(error);
      this.update();
    }
  }
}
