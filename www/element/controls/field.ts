// Fields for a number and for a name.

import { html, nothing, type TemplateResult } from "lit";
import { KEY_STEPS, stepped, typedNumber } from "../../core/number.js";

export const PROBABILITY: FieldOptions = { step: 0.01 };

export interface FieldOptions {
  /** Why it cannot be changed, if it cannot. */
  obstacle?: string;
  /** The ways to type Infinity, if it may hold that. It then shows the first. */
  unlimited?: string[];
  /** What an arrow key adds. */
  step?: number;
}

/** Whether a field holds text that has not been entered yet. */
export const isTyping = (target: unknown): target is HTMLInputElement =>
  target instanceof HTMLInputElement && target.type === "text" && target.value !== target.dataset.value;

/** Escape takes back what was half typed. */
function takeBack(event: KeyboardEvent): void {
  const input = event.target;
  if (event.key !== "Escape" || !isTyping(input)) return;
  input.value = input.dataset.value as string;
  // In the fields of a handle, Escape also goes back to the handle. Elsewhere it must not end Present too.
  if (!input.closest(".inspector")) event.stopPropagation();
}

/** Until a name is `given` it is empty, and shows the name that is `used` as its placeholder. */
export function nameField(
  label: string,
  given: string | undefined,
  used: string,
  set: (name: string) => void,
): TemplateResult {
  const shown = given ?? "";
  const enter = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const typed = input.value;
    input.value = shown;
    set(typed);
  };
  return html`<input
    type="text"
    class="text"
    autocomplete="off"
    aria-label=${label}
    title=${label}
    placeholder=${used}
    data-value=${shown}
    .value=${shown}
    @change=${enter}
    @keydown=${takeBack}
  />`;
}

/**
 * It shows every digit of what the scene holds, and goes back to that whatever is typed.
 * `set` gets the reading of the text, which throws if there is none.
 */
export function field(
  name: string,
  value: number,
  set: (read: () => number) => void,
  { obstacle, unlimited, step = 1 }: FieldOptions = {},
): TemplateResult {
  const shown = Number.isFinite(value) ? String(value) : "";
  const read = (text: string): number =>
    unlimited?.includes(text.trim().toLowerCase()) ? Infinity : typedNumber(text);
  const enter = (input: HTMLInputElement, added = 0): void => {
    const typed = input.value;
    input.value = shown;
    if (added !== 0) set(() => stepped(read(typed), added));
    else if (typed !== shown) set(() => read(typed));
  };
  const onKey = (event: KeyboardEvent): void => {
    takeBack(event);
    if (event.key in KEY_STEPS && !obstacle) {
      event.preventDefault();
      enter(event.target as HTMLInputElement, step * KEY_STEPS[event.key]);
    }
  };
  // Not of type "number", which drops the signs that it does not know, and reads -9/2 as -92.
  return html`<input
    type="text"
    role="spinbutton"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    aria-label=${name}
    aria-valuenow=${shown || nothing}
    title=${obstacle ?? (shown.length > 6 ? shown : nothing)}
    placeholder=${unlimited?.[0] ?? nothing}
    ?disabled=${!!obstacle}
    data-value=${shown}
    .style=${`--letters: ${shown.length}`}
    .value=${shown}
    @change=${({ target }: Event) => enter(target as HTMLInputElement)}
    @keydown=${onKey}
  />`;
}
