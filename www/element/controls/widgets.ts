// The controls. Most stand for one action of the core, and are off while the core would refuse it.

import { html, noChange, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Action } from "../../generated/core.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { type FieldOptions, field, PROBABILITY } from "./field.js";
import { slider, type Track, tracks } from "./slider.js";

interface ButtonOptions {
  style?: "quiet" | "primary";
  disabled?: boolean;
  name?: string;
  title?: string;
  /** Whether each of several quick clicks is meant. */
  repeats?: boolean;
}

/** A button that is off stays focusable, so that the focus is not lost when pressing it turns it off. */
export function button(
  label: string,
  press: (event: Event) => void,
  { style, disabled, name, title, repeats }: ButtonOptions = {},
): TemplateResult {
  return html`<button
    class=${style ?? nothing}
    title=${title ?? nothing}
    aria-label=${name ?? nothing}
    aria-disabled=${disabled ? "true" : nothing}
    ?data-repeats=${repeats}
    @click=${(event: Event) => disabled || press(event)}
  >${label}</button>`;
}

/** `andThen` runs after the action and before the controls are drawn again, which is the time to move the focus. */
export function actionButton(
  figure: Figure,
  label: string,
  action: Action,
  { andThen, ...options }: ButtonOptions & { andThen?: (event: Event) => void } = {},
): TemplateResult {
  const obstacle = figure.obstacle(action);
  const press = (event: Event): void => {
    figure.do(action);
    andThen?.(event);
  };
  return button(label, press, { disabled: !!obstacle, title: obstacle, ...options });
}

export function numberField(
  figure: Figure,
  name: string,
  value: number,
  setTo: (value: number) => Action,
  options: FieldOptions = {},
): TemplateResult {
  const set = (read: () => number): void => figure.act((lab) => lab.apply(setTo(read())));
  return field(name, value, set, { obstacle: figure.obstacle(setTo(value)), ...options });
}

/** A label, a slider and a field. */
export function sliderRow(
  figure: Figure,
  label: string,
  value: number,
  track: Track,
  setTo: (value: number) => Action,
  unlimited?: string[],
): TemplateResult {
  const isOff = !!figure.obstacle(setTo(value));
  return labelled(
    label,
    slider(label, value, track, (to, isLive) => figure.do(setTo(to), isLive), isOff),
    numberField(figure, label, value, setTo, track.value(1) > 1 ? { unlimited } : PROBABILITY),
  );
}

/** A slider for each class's prior. Of two classes, one prior sets the other. */
export function priorRows(
  figure: Figure,
  priors: number[],
  label: (name: string) => string,
  setTo: (change: { class: number; prior: number }) => Action,
): TemplateResult[] {
  const rows = priors.map((prior, k) =>
    sliderRow(figure, label(figure.readout.classNames[k]), prior, tracks.even(0, 1, 100), (prior) =>
      setTo({ class: k, prior }),
    ),
  );
  return rows.length === 2 ? rows.slice(1) : rows;
}

/** A checkbox for an action that turns something on or off. */
export function checkbox(
  figure: Figure,
  label: string,
  isOn: boolean,
  setTo: (isOn: boolean) => Action,
): TemplateResult {
  const obstacle = figure.obstacle(setTo(!isOn));
  const onChange = ({ target }: Event): void => figure.do(setTo((target as HTMLInputElement).checked));
  return html`<label class="check" title=${obstacle ?? nothing}>
    <input type="checkbox" ?disabled=${!!obstacle} .checked=${live(isOn)} @change=${onChange} />${label}
  </label>`;
}

/** "From … to …": a field for each end of a range. */
export function rangeRow(
  figure: Figure,
  from: string,
  range: number[],
  setEnd: (end: number, value: number) => Action,
): TemplateResult {
  const endField = (name: string, end: number): TemplateResult =>
    numberField(figure, name, range[end], (value) => setEnd(end, value));
  return labelled(from, endField(from, 0), words.spaceTo, endField(words.rangeEnd(from), 1));
}

export function select(name: string, options: string[], chosen: number, set: (index: number) => void): TemplateResult {
  return html`<select aria-label=${name} @change=${({ target }: Event) => set((target as HTMLSelectElement).selectedIndex)}>
    ${options.map((option, i) => html`<option .selected=${live(i === chosen)}>${option}</option>`)}
  </select>`;
}

export function labelled(label: string, ...controls: unknown[]): TemplateResult {
  return html`<div class="row"><span class="label" title=${label}>${label}</span>${controls}</div>`;
}

/** Only the user ever folds it again. */
export function folded(summary: string, content: unknown, mustOpen = false): TemplateResult {
  return html`<details .open=${mustOpen || noChange}><summary>${summary}</summary><div class="stack folded">${content}</div></details>`;
}
