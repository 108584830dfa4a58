import { html, nothing, type TemplateResult } from "lit";
import { questionOf } from "../../core/scene.js";
import type { Overlay } from "../../generated/core.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { keepFocus } from "../focus.js";
import { actionButton, checkbox, rangeRow } from "./widgets.js";

export function display(figure: Figure): TemplateResult {
  const { scene, featureNames } = figure.readout;
  const { view } = scene;
  const isLine = view.axes.length === 1;
  const overlays = Object.entries(words.overlays) as [Overlay, string][];
  const overlay = ([overlay, label]: [Overlay, string]): TemplateResult =>
    checkbox(figure, label, view.overlays.includes(overlay), (on) => ({ setOverlay: { overlay, on } }));
  const axis = (range: [number, number], axis: number): TemplateResult =>
    rangeRow(figure, words.axisFrom(featureNames[axis]), range, (end, value) => ({ setAxisEnd: { axis, end, value } }));

  return html`
    ${figure.readout.classNames.length === 2 ? classPicker(figure, "showClass") : nothing}
    ${overlays.filter(([name]) => isLine !== (name === "all-boundaries")).map(overlay)}
    ${checkbox(figure, words.predictFirst, view.predictFirst, (hidden) => ({ hideAnswers: { hidden } }))}
    ${view.axes.map(axis)}
    <div class="buttons">
      ${actionButton(figure, words.fitAxes, "fitAxes")}
      ${view.sketch.length > 0 ? actionButton(figure, words.clearSketch, "clearSketch", { andThen: keepFocus }) : nothing}
    </div>
  `;
}

/** The class pickers over the figure. With two classes, "Show class" is seldom used and goes under Display. */
export function classPickers(figure: Figure): unknown {
  const { scene, classNames, addsPoints } = figure.readout;
  const { view, fits } = scene;
  // Maps show all classes at once. Only one fit's map of differences is of one class.
  const showsOne =
    view.axes.length === 1 ||
    questionOf(view) !== "fit" ||
    view.selected !== null ||
    fits.filter(({ visible }) => visible).length === 1;
  return [
    classNames.length > 2 && showsOne ? classPicker(figure, "showClass") : nothing,
    scene.view.axes.length > 1 && addsPoints ? classPicker(figure, "setClickClass") : nothing,
  ];
}

function classPicker(figure: Figure, action: "showClass" | "setClickClass"): TemplateResult {
  const { scene, classNames, tableRows } = figure.readout;
  const label = action === "showClass" ? words.shownClass : words.addedClass;
  const chosen = action === "showClass" ? scene.view.class : scene.view.clickAddsClass;
  const choice = (name: string, k: number): TemplateResult => html`<button
    aria-label=${name}
    title=${name}
    aria-pressed=${k === chosen}
    .style=${`--color: var(--class-${k})`}
    @click=${() => figure.do(action === "showClass" ? { showClass: { class: k } } : { setClickClass: { class: k } })}
  >${tableRows === null && classNames.length > 2 && !scene.classes?.[k].name && !scene.pair?.classes ? k : name}</button>`;
  return html`<div class="row picker" role="group" aria-label=${label}><span class="label">${label}</span>${classNames.map(choice)}</div>`;
}
