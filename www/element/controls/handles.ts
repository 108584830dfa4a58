// A number field for each handle, so that nothing needs a drag.

import { html, nothing, type TemplateResult } from "lit";
import type { Handle } from "../../generated/core.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { keepFocus } from "../focus.js";
import { PROBABILITY } from "./field.js";
import { actionButton, checkbox, numberField, select } from "./widgets.js";

export function numberFields(figure: Figure, handle: Handle): TemplateResult[] {
  const { name, values } = figure.fields(handle);
  const symbols = (values.length === 1 ? words.handleFields : words.planeFields)[handle.kind];
  const options = handle.kind === "threshold" || handle.kind === "knot" ? PROBABILITY : {};
  return values.map((value, index) => {
    const label = values.length === 1 ? name : words.qualified(name, symbols[index]);
    const input = numberField(figure, label, value, (value) => ({ setValue: { handle, index, value } }), options);
    return html`<span class="pair"><span aria-hidden="true">${symbols[index]}</span>${input}</span>`;
  });
}

/** A handle's name and numbers, and for a point or a kernel the way to remove it. */
export function handleFields(figure: Figure, handle: Handle, isAlone = false): TemplateResult {
  const { name, weight } = figure.fields(handle);
  const { scene, classNames } = figure.readout;
  const relabel = (point: number): TemplateResult =>
    select(words.classOf(name), classNames, scene.points[point].class, (k) =>
      figure.do({ relabel: { point, class: k } }),
    );
  const remove = (): TemplateResult =>
    actionButton(
      figure,
      isAlone ? words.remove : "×",
      { remove: { handle } },
      { name: words.removeNamed(name), andThen: (event) => removed(figure, event) },
    );
  return html`<div class="fields">
    <span class="label">${handle.kind === "center" && !isAlone ? handle.index + 1 : name}</span>
    ${numberFields(figure, handle)}
    ${weight ? html`<span class="weight">${words.kernelWeight(weight)}</span>` : nothing}
    ${handle.kind === "center" && isAlone ? kernelToggle(figure, handle) : nothing}
    ${handle.kind === "point" ? relabel(handle.index) : nothing}
    ${handle.kind === "point" || handle.kind === "center" ? remove() : nothing}
  </div>`;
}

function kernelToggle(figure: Figure, { fit, index }: { fit: number; index: number }): TemplateResult {
  const { selected, kernel } = figure.readout.scene.view;
  return checkbox(figure, words.kernelValues, selected === fit && kernel === index, () => ({
    toggleKernel: { fit, index },
  }));
}

function removed(figure: Figure, event: Event): void {
  figure.inspected = undefined;
  keepFocus(event);
}
