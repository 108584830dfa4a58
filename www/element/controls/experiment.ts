import { html, nothing, type TemplateResult } from "lit";
import { hasFindings } from "../../core/scene.js";
import type { Action, Cell, Experiment, Finding, FullScene } from "../../generated/core.js";
import { words } from "../../words/experiments.js";
import type { Figure } from "../figure.js";
import { tracks } from "./slider.js";
import { checkbox, folded, sliderRow } from "./widgets.js";

/** Where the slider starts: a rate that no one has tuned. */
const UNTUNED_RATE = 0.02;
/** A longer table scrolls. */
const MOST_ROWS = 6;

/** Under the chart: how to read it, and its numbers. */
export function findings(figure: Figure): TemplateResult | typeof nothing {
  const { scene, experiment, hindrance } = figure.readout;
  if (!hasFindings(scene.view)) return nothing;
  const name = scene.view.experiment ?? "reliability";
  if (hindrance)
    return html`<div class="findings" part="findings"><p class="obstacle" role="status">${words[hindrance]}</p></div>`;

  const rows = name === "race" ? MOST_ROWS : Math.min(MOST_ROWS, scene.fits.filter((fit) => fit.visible).length);
  const progress = experiment?.progress ?? 0;
  const mayChoose = scene.view.controls.includes("experiments");
  const numbers = html`<div class="numbers" role="group" aria-label=${words.numbers} aria-busy=${progress < 1} tabindex="0" .style=${`--rows: ${rows}`}>
    ${experiment ? table(experiment.rows) : nothing}
  </div>`;
  // Calibrate has the scoreboard for its numbers, and needs the room for its diagrams.
  const isBrief = name === "reliability" && scene.view.panels.includes("scores");
  return html`<div class="findings ${isBrief ? "brief" : ""}" part="findings">
    <progress class=${progress < 1 ? "" : "done"} aria-label=${words.progress} value=${progress}></progress>
    <div class="stack reading">
      <p>${help(name, scene)}</p>
      ${name === "race" && mayChoose ? rate(figure) : nothing}
      ${name === "learning-curves" && mayChoose ? measure(figure) : nothing}
    </div>
    ${isBrief ? folded(words.moreScores, numbers) : numbers}
  </div>`;
}

function help(name: Experiment, { view, training }: FullScene): string {
  if (name === "learning-curves" && view.measure === "error-rate") return words.errorsHelp;
  if (name === "error-split" && (training.priors || training.flip > 0)) return words.shiftedSplitHelp;
  return words.views[name].help;
}

function measure(figure: Figure): TemplateResult {
  return checkbox(figure, words.showErrors, figure.readout.scene.view.measure === "error-rate", (isOn) => ({
    setMeasure: { measure: isOn ? "error-rate" : "distance" },
  }));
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
  const listed = (cells: Cell[]): Cell[] => cells.filter(({ column }) => column in words.columns);
  const row = ({ name, style, cells }: Finding): TemplateResult => html`<tr>
    <th scope="row" .style=${`color: var(--fit-${style})`}>${name}</th>
    ${listed(cells).map(({ text }) => html`<td>${text}</td>`)}
  </tr>`;
  return html`<table>
    <thead>
      <tr>
        <th scope="col"><span class="unseen">${words.method}</span></th>
        ${listed(rows[0].cells).map(({ column }) => html`<th scope="col">${words.columns[column]}</th>`)}
      </tr>
    </thead>
    <tbody>${rows.map(row)}</tbody>
  </table>`;
}
