import { historyAction } from "../core/undo-keys.js";
import { isTyping } from "./controls/field.js";
import type { Figure } from "./figure.js";

const BUTTON_KEYS = [" ", "Enter"];

/** Undo and redo, for the figure that has the focus. Keys that its controls use are kept from the host's shortcuts. */
export function guardKeys(event: KeyboardEvent, figure: Figure | undefined): void {
  const [target] = event.composedPath();
  if (!(target instanceof Element) || target.getRootNode() !== (event.currentTarget as Element).shadowRoot) return;

  const action = historyAction(event);
  if (action) {
    event.stopPropagation();
    if (isTyping(target)) return;
    event.preventDefault();
    figure?.do(action);
    return;
  }
  const isField = target.matches("input, select") && !/^(Tab|Escape|Page)/.test(event.key);
  if (isField || (target.matches("button, summary") && BUTTON_KEYS.includes(event.key))) event.stopPropagation();
}
