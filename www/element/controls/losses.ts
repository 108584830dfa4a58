// The Losses tab: what each choice costs, and the curve that is drawn beside the decisions.

import { html, nothing, type TemplateResult } from "lit";
import type { Action, Curve, Handle } from "../../generated/core.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { PROBABILITY } from "./field.js";
import { tracks } from "./slider.js";
import { checkbox, folded, labelled, numberField, select, sliderRow } from "./widgets.js";

const LOSSES = tracks.stops([
  0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000,
]);
/** Below ½, so that under the 0-1 loss its band shows at once. */
const FIRST_REJECT = 0.2;

export const THRESHOLD: Handle = { kind: "threshold" };

const setLoss =
  (k: number, choice: number) =>
  (loss: number): Action => ({ setLoss: { class: k, choice, loss } });
const setReject = (cost: number | null): Action => ({ setReject: { cost } });

export function losses(figure: Figure): unknown {
  const { scene, losses, handles } = figure.readout;
  const { reject } = scene.decision;
  const isPair = losses.length === 2;
  const hasDiagonal = losses.some((row, k) => row[k] !== 0);
  return [
    isPair ? twoMistakes(figure) : table(figure),
    scene.view.panels.includes("scores") ? curve(figure) : nothing,
    checkbox(figure, words.allowReject, reject !== null, (isOn) => setReject(isOn ? FIRST_REJECT : null)),
    reject === null ? nothing : sliderRow(figure, words.rejectCost, reject, tracks.even(0, 1, 100), setReject),
    isPair ? folded(words.lossTable, table(figure), hasDiagonal) : nothing,
    handles.some(({ handle }) => handle.kind === "threshold")
      ? html`<p class="help">${words.thresholdHelp}</p>`
      : nothing,
  ];
}

function twoMistakes(figure: Figure): TemplateResult[] {
  const { scene, losses } = figure.readout;
  const shown = scene.view.class;
  const other = 1 - shown;
  // Some losses give no threshold. Its field then stays, empty and off, so that nothing moves.
  const [threshold = Number.NaN] = figure.fields(THRESHOLD).values;
  const setThreshold = (value: number): Action => ({ setValue: { handle: THRESHOLD, index: 0, value } });
  return [
    sliderRow(figure, words.miss, losses[shown][other], LOSSES, setLoss(shown, other)),
    sliderRow(figure, words.falseAlarm, losses[other][shown], LOSSES, setLoss(other, shown)),
    labelled(words.threshold, numberField(figure, words.threshold, threshold, setThreshold, PROBABILITY)),
  ];
}

function table(figure: Figure): TemplateResult {
  const { losses, classNames } = figure.readout;
  const head = (scope: string, k: number): TemplateResult =>
    html`<th scope=${scope} title=${classNames[k]} .style=${`color: var(--class-${k})`}>${classNames[k]}</th>`;
  const cell =
    (k: number) =>
    (loss: number, choice: number): TemplateResult =>
      html`<td>${numberField(figure, words.lossOf(classNames[k], classNames[choice]), loss, setLoss(k, choice))}</td>`;
  return html`<table class="losses">
    <caption class="help">${words.lossTableHelp}</caption>
    <tr><td></td>${losses.map((_, k) => head("col", k))}</tr>
    ${losses.map((row, k) => html`<tr>${head("row", k)}${row.map(cell(k))}</tr>`)}
  </table>`;
}

function curve(figure: Figure): TemplateResult {
  const { scene, losses } = figure.readout;
  const curves = (Object.keys(words.curves) as Curve[]).filter((curve) => curve !== "risk" || losses.length === 2);
  const labels = curves.map((curve) => words.curves[curve]);
  const chosen = Math.max(0, curves.indexOf(scene.view.curve));
  return labelled(
    words.curve,
    select(words.curve, labels, chosen, (i) => figure.do({ setCurve: { curve: curves[i] } })),
  );
}
