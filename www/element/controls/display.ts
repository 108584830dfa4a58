import { html, nothing, type TemplateResult } from "lit";
import type { Overlay } from "../../generated/core.js";
import type { Figure } from "../figure.js";
import { words } from "../words.js";
import { button, checkbox, field, labelled } from "./widgets.js";

export function display(figure: Figure): TemplateResult {
  const { scene, featureNames } = figure.state;
  const { view } = scene;
  const isLine = view.axes.length === 1;
  const overlay = ([name, label]: [string, string]): TemplateResult =>
    checkbox(label, view.overlays.includes(name as Overlay), (isOn) =>
      figure.setView({
        overlays: isOn ? [...view.overlays, name as Overlay] : view.overlays.filter((other) => other !== name),
      }),
    );
  const axis = (range: [number, number], i: number): TemplateResult => {
    const from = words.axisFrom(featureNames[i]);
    const end = (name: string, side: number): TemplateResult =>
      field(name, range[side], (to) =>
        figure.setView({ axes: view.axes.with(i, range.with(side, to) as [number, number]) }),
      );
    return labelled(from, end(from, 0), words.spaceTo, end(`${from} … ${words.spaceTo}`, 1));
  };

  return html`<section>
    <details>
      <summary class="heading">${words.display}</summary>
      <div class="stack folded">
        ${classPicker(figure, "folded")}
        ${isLine ? Object.entries(words.overlays).map(overlay) : nothing}
        ${checkbox(words.predictFirst, view.predictFirst, (predictFirst) => figure.setView({ predictFirst }))}
        ${view.axes.map(axis)}
        <div class="buttons">
          ${button(words.fitAxes, () => figure.act((lab) => lab.fitAxes()))}
          ${view.sketch.length > 0 ? button(words.clearSketch, () => figure.setView({ sketch: [] })) : nothing}
        </div>
      </div>
    </details>
  </section>`;
}

/** With two classes on a line the choice is a rare one, and stays folded away. */
export function classPicker(figure: Figure, place: "open" | "folded"): TemplateResult | typeof nothing {
  const { scene, classNames, tableRows } = figure.state;
  const isPlane = scene.view.axes.length > 1;
  if ((isPlane || classNames.length > 2) !== (place === "open")) return nothing;
  const label = isPlane && scene.view.clickAddsPoint ? words.shownAndAdded : words.shownClass;
  const choice = (name: string, k: number): TemplateResult => html`<button
    aria-label=${name}
    aria-pressed=${k === scene.view.class}
    .style=${`--color: var(--class-${k})`}
    @click=${() => figure.setView({ class: k })}
  >${tableRows === null && classNames.length > 2 ? k : name}</button>`;
  return html`<div class="row picker" role="group" aria-label=${label}><span class="label">${label}</span>${classNames.map(choice)}</div>`;
}
