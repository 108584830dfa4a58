import { html, nothing, type TemplateResult } from "lit";
import { MAX_SAMPLE } from "../../generated/constants.js";
import { type Action, freshSeed } from "../../generated/core.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { focusNewest, keepFocus } from "../focus.js";
import { handleFields } from "./handles.js";
import { tracks } from "./slider.js";
import { actionButton, button, checkbox, folded, labelled, numberField, priorRows, sliderRow } from "./widgets.js";

const DECADES = [10, 100, 1000, 10_000].flatMap((decade) =>
  [1, 1.4, 2, 3, 4, 5, 7].map((step) => Math.round(step * decade)),
);
const SIZES = [0, 2, 4, 6, ...DECADES, MAX_SAMPLE, Infinity];
/** A longer list would slow every frame. Any point can still be typed from its handle. */
const MOST_LISTED = 30;

export function sample(figure: Figure): TemplateResult {
  const { scene, tableRows } = figure.readout;
  const isDrawn = tableRows === null;
  return html`
    ${isDrawn ? size(figure) : html`<p class="help">${words.ownRows(tableRows)}</p>`}
    <div class="buttons">${isDrawn ? newSample(figure) : nothing}${clearPoints(figure)}</div>
    ${isDrawn ? training(figure) : nothing}
    ${more(figure, isDrawn)}
    ${scene.n === "infinite" && isDrawn ? html`<p class="help">${words.weightless}</p>` : nothing}
  `;
}

function size(figure: Figure): TemplateResult {
  const { n } = figure.readout.scene;
  const setTo = (n: number): Action => ({ setSize: { n: n === Infinity ? "infinite" : n } });
  return sliderRow(figure, words.size, n === "infinite" ? Infinity : n, tracks.stops(SIZES), setTo, words.infinite);
}

/** How the sample differs from the world. */
function training(figure: Figure): unknown {
  const { scene, trainingPriors } = figure.readout;
  return [
    sliderRow(figure, words.flip, scene.training.flip, tracks.even(0, 0.5, 50), (flip) => ({ setFlip: { flip } })),
    checkbox(figure, words.separatePriors, trainingPriors !== null, (on) => ({ separatePriors: { on } })),
    priorRows(figure, trainingPriors ?? [], words.trainingPrior, (setTrainingPrior) => ({ setTrainingPrior })),
  ];
}

const setSeed = (seed: number): Action => ({ setSeed: { seed } });

function newSample(figure: Figure): TemplateResult {
  const disabled = figure.readout.scene.n === "infinite";
  return button(words.newSample, () => figure.do(setSeed(freshSeed())), { disabled, repeats: true });
}

function clearPoints(figure: Figure): TemplateResult | typeof nothing {
  const action: Action = "clearPoints";
  if (figure.obstacle(action)) return nothing;
  return actionButton(figure, words.removePoints(figure.readout.scene.points.length), action, { andThen: keepFocus });
}

/** The seed and the added points, as far as the scene has them. */
function more(figure: Figure, hasSeed: boolean): TemplateResult | typeof nothing {
  const { seed, points } = figure.readout.scene;
  const seedField = hasSeed ? labelled(words.seed, numberField(figure, words.seed, seed, setSeed)) : nothing;
  if (!figure.readout.addsPoints) return hasSeed ? folded(words.seed, seedField) : nothing;
  const andThen = (event: Event): void => focusNewest(figure, "point", event);
  // The button comes before the list, which would push it from under the pointer.
  return folded(hasSeed ? words.seedAndPoints : words.myPoints, [
    seedField,
    html`<div class="buttons">${actionButton(figure, words.addPoint, "addPoint", { andThen })}</div>`,
    [...points.keys()].slice(-MOST_LISTED).map((index) => handleFields(figure, { kind: "point", index })),
  ]);
}
