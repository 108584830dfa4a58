import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

/** `live` is true while a slider is still being moved. */
export type Setter = (value: number, live: boolean) => void;

/** Between a value and a slider's place, from 0 to 1. */
export interface Track {
  place(value: number): number;
  value(place: number): number;
  steps: number;
}

export const tracks = {
  even: (low: number, high: number, steps: number): Track => ({
    place: (value) => (value - low) / (high - low),
    value: (place) => Number((low + place * (high - low)).toPrecision(13)),
    steps,
  }),
  logarithmic: (low: number, high: number, steps = 40): Track => ({
    place: (value) => Math.log(value / low) / Math.log(high / low),
    value: (place) => Number((low * (high / low) ** place).toPrecision(2)),
    steps,
  }),
  /** Each step is one of these values, in rising order. */
  stops: (values: number[]): Track => ({
    place: (value) => values.findLastIndex((stop) => stop <= value) / (values.length - 1),
    value: (place) => values[Math.round(place * (values.length - 1))],
    steps: values.length - 1,
  }),
};

interface ButtonOptions {
  style?: "quiet" | "primary";
  disabled?: boolean;
  name?: string;
}

/** A button that is off stays focusable, so that the focus is not lost when pressing it turns it off. */
export function button(
  label: string,
  press: (event: Event) => void,
  { style, disabled, name }: ButtonOptions = {},
): TemplateResult {
  return html`<button
    class=${style ?? nothing}
    aria-label=${name ?? nothing}
    aria-disabled=${disabled ? "true" : nothing}
    @click=${(event: Event) => disabled || press(event)}
  >${label}</button>`;
}

/** An empty field gives NaN. Whatever is typed, the field then shows what the scene holds. */
export function field(name: string, value: number | null, set: Setter, placeholder = ""): TemplateResult {
  const isLong = value !== null && Math.abs(value) < 1000 && String(value).length > 7;
  const text = value === null || !Number.isFinite(value) ? "" : String(isLong ? Number(value.toPrecision(3)) : value);
  const onChange = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const typed = input.valueAsNumber;
    input.value = text;
    set(typed, false);
  };
  return html`<input
    type="number"
    step="any"
    aria-label=${name}
    placeholder=${placeholder || nothing}
    data-value=${text}
    .style=${text.length > 5 ? `width: ${text.length + 2.5}ch` : ""}
    .value=${text}
    @change=${onChange}
  />`;
}

export function slider(label: string, value: number, track: Track, set: Setter, placeholder = ""): TemplateResult {
  const place = Math.round(Math.min(1, Math.max(0, track.place(value) || 0)) * track.steps);
  const onSlide = ({ target, type }: Event): void =>
    set(track.value((target as HTMLInputElement).valueAsNumber / track.steps), type === "input");
  return html`<div class="row">
    <span class="label">${label}</span>
    <input
      type="range"
      aria-label=${label}
      aria-valuetext=${value}
      min="0"
      max=${track.steps}
      .value=${live(String(place))}
      .style=${`--filled: ${(100 * place) / track.steps}%`}
      @input=${onSlide}
      @change=${onSlide}
    />
    ${field(label, value, set, placeholder)}
  </div>`;
}

export function checkbox(label: string, checked: boolean, set: (checked: boolean) => void): TemplateResult {
  const onChange = ({ target }: Event): void => set((target as HTMLInputElement).checked);
  return html`<label class="check"><input type="checkbox" .checked=${live(checked)} @change=${onChange} />${label}</label>`;
}

export function select(name: string, options: string[], chosen: number, set: (index: number) => void): TemplateResult {
  return html`<select aria-label=${name} @change=${({ target }: Event) => set((target as HTMLSelectElement).selectedIndex)}>
    ${options.map((option, i) => html`<option .selected=${live(i === chosen)}>${option}</option>`)}
  </select>`;
}

export function labelled(label: string, ...controls: unknown[]): TemplateResult {
  return html`<div class="row"><span class="label">${label}</span>${controls}</div>`;
}

export function folded(summary: string, content: unknown): TemplateResult {
  return html`<details><summary>${summary}</summary><div class="stack folded">${content}</div></details>`;
}
