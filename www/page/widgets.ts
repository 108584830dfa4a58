import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

/** With an `obstacle`, the box cannot be changed, and says why. */
export function check(label: unknown, isOn: boolean, set: (isOn: boolean) => void, obstacle?: string): TemplateResult {
  const change = ({ target }: Event): void => set((target as HTMLInputElement).checked);
  return html`<label class="check" title=${obstacle ?? nothing}><input type="checkbox" .checked=${live(isOn)} ?disabled=${!!obstacle} @change=${change} />${label}</label>`;
}

export function choice(
  label: string,
  options: [value: string, name: string][],
  chosen: string,
  set: (value: string) => void,
): TemplateResult {
  return html`<label class="field">${label}
    <select aria-label=${label} @change=${({ target }: Event) => set((target as HTMLSelectElement).value)}>
      ${options.map(([value, name]) => html`<option value=${value} .selected=${live(value === chosen)}>${name}</option>`)}
    </select>
  </label>`;
}

/** Radio buttons, each with a label and a line of help. */
export function routes<Name extends string>(
  legend: string,
  options: Record<Name, string[]>,
  chosen: Name,
  pick: (name: Name) => void,
): TemplateResult {
  const route = (name: Name): TemplateResult => html`<label class="check">
    <input type="radio" name="route" .checked=${name === chosen} @change=${() => pick(name)} />
    <span><b>${options[name][0]}</b> <small>${options[name][1]}</small></span>
  </label>`;
  return html`<fieldset class="routes"><legend>${legend}</legend>${(Object.keys(options) as Name[]).map(route)}</fieldset>`;
}

export function fileButton(
  label: string,
  accept: string,
  take: (...files: File[]) => void,
  many = false,
): TemplateResult {
  const change = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.files?.[0]) take(...input.files);
    // So that the same file, once mended, can be chosen again.
    input.value = "";
  };
  const pick = ({ target }: Event): void => ((target as Element).nextElementSibling as HTMLElement).click();
  return html`<button @click=${pick}>${label}</button><input type="file" hidden ?multiple=${many} accept=${accept} @change=${change} />`;
}

export const note = (text: string | false | undefined): unknown => (text ? html`<p class="note">${text}</p>` : nothing);
