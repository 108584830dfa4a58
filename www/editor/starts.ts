// What a new worksheet can start from.

import { html, type TemplateResult } from "lit";
import { Dialog } from "../page/dialog.js";
import { toast } from "../page/toast.js";
import { words } from "../words/editor.js";
import type { Draft } from "./draft.js";

const say = words.starts;

export function starts(draft: Draft, chosen?: () => void): TemplateResult {
  const start = (label: string, text: string): TemplateResult => {
    const open = ({ detail: clicks }: MouseEvent): void => {
      const hadText = draft.editor.text !== words.blank;
      chosen?.();
      draft.open(text);
      // The button goes with the blank page. After a tap, the focus would only bring up a phone's keyboard.
      if (clicks === 0) draft.editor.focus();
      if (hadText) toast(say.replaced);
    };
    return html`<button type="button" @click=${open}>${label}</button>`;
  };
  return html`<div class="starts">
    <p>${chosen && start(say.blank, words.blank)}${start(say.lecture, STARTS.lecture)}${start(say.homework, STARTS.homework)}</p>
    <details>
      <summary>${say.lesson}</summary>
      <p>${STARTS.lessons.map(([title, text]) => start(title, text))}</p>
    </details>
  </div>`;
}

export class StartDialog extends Dialog {
  readonly #draft: Draft;

  constructor(draft: Draft) {
    super("start", say.title);
    this.#draft = draft;
  }

  open(): void {
    this.show();
  }

  protected content(): TemplateResult {
    return html`<p class="note">${say.replaces}</p>${starts(this.#draft, () => this.element.close())}`;
  }
}
