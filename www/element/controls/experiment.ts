import { html, nothing, type TemplateResult } from "lit";
import type { Action, Finding } from "../../generated/core.js";
import { words } from "../../words/experiments.js";
import type { Figure } from "../figure.js";
import { tracks } from "./slider.js";
import { checkbox, sliderRow } from "./widgets.js";

/** Where the slider starts: a rate that no one has tuned. */
const UNTUNED_RATE = 0.02;
/** A longer table scrolls. */
const MOST_ROWS = 6;

/** Under the chart: how to read it, and its numbers. */
export function findings(figure: Figure): TemplateResult | typeof nothing {
  const { scene, experiment, hindrance } = figure.readout;
  const name = scene.view.experiment;
  if (!name) return nothing;
  if (hindrance)
    return html`<div class="findings" part="findings"><p class="obstacle" role="status">${words[hindrance]}</p></div>`;

  const rows = name === "race" ? MOST_ROWS : Math.min(MOST_ROWS, scene.fits.filter((fit) => fit.visible).length);
  const progress = experiment?.progress ?? 0;
  return html`<div class="findings" part="findings">
    <progress class=${progress < 1 ? "" : "done"} aria-label=${words.progress} value=${progress}></progress>
    <div class="stack reading">
      <p>${words.views[name].help}</p>
      ${name === "race" && scene.view.controls.includes("experiments") ? rate(figure) : nothing}
    </div>
    <div class="numbers" role="group" aria-label=${words.numbers} aria-busy=${progress < 1} tabindex="0" .style=${`--rows: ${rows}`}>
      ${experiment ? table(experiment.rows) : nothing}
    </div>
  </div>`;
}

function rate(figure: Figure): unknown[] {
  const { rate } = figure.readout.scene.view;
  const setTo = (rate: number | null): Action => ({ setRate: { rate } });
  return [
    checkbox(figure, words.findRate, rate === null, (isOn) => setTo(isOn ? null : UNTUNED_RATE)),
    rate === null ? nothing : sliderRow(figure, words.rate, rate, tracks.logarithmic(0.001, 100, 30), setTo),
  ];
}

function table(rows: Finding[]): TemplateResult {
  const row = ({ name, style, cells }: Finding): TemplateResult => html`<tr>
    <th scope="row" .style=${`color: var(--fit-${style})`}>${name}</th>
    ${cells.map(({ text }) => html`<td>${text}</td>`)}
  </tr>`;
  return html`<table>
    <thead>
      <tr>
        <th scope="col"><span class="unseen">${words.method}</span></th>
        ${rows[0].cells.map(({ column }) => html`<th scope="col">${words.columns[column]}</th>`)}
      </tr>
    </thead>
    <tbody>${rows.map(row)}</tbody>
  </table>`;
}
