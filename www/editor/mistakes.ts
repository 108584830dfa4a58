import { html, nothing, type TemplateResult } from "lit";
import { words } from "../words/editor.js";
import type { Draft } from "./draft.js";

/** Each mistake is a button that leads to its line. */
export function mistakeList({ mistakes, editor, isKept }: Draft): TemplateResult {
  const item = ({ line, message, severity }: Draft["mistakes"][number]): TemplateResult => {
    const go = (): void => {
      editor.goTo(line);
      editor.focus();
    };
    return html`<li class=${severity}><button type="button" @click=${go}><b>${words.line(line)}</b> ${message}</button></li>`;
  };
  return html`<p role="status">${words.mistakes(mistakes.length)} ${isKept ? words.kept : html`<b>${words.notKept}</b>`}</p>
    ${mistakes.length > 0 ? html`<ul>${mistakes.map(item)}</ul>` : nothing}`;
}
