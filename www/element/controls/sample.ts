import { html, nothing, type TemplateResult } from "lit";
import { freshSeed } from "../../generated/core.js";
import type { Figure } from "../figure.js";
import { words } from "../words.js";
import { addPoint, handleFields, keepFocus } from "./handles.js";
import { button, field, folded, labelled, type Setter, slider, tracks } from "./widgets.js";

const DECADES = [10, 100, 1000, 10_000].flatMap((decade) =>
  [1, 1.4, 2, 3, 4, 5, 7].map((step) => Math.round(step * decade)),
);
const SIZES = [0, 2, 4, 6, ...DECADES, 100_000, Infinity];
/** A longer list would slow every frame. Any point can still be typed from its handle. */
const MOST_LISTED = 30;

export function sample(figure: Figure): TemplateResult | typeof nothing {
  const { scene, tableRows } = figure.state;
  const hasSample = scene.view.controls.includes("sample");
  const hasPriors = scene.view.controls.includes("prior") && scene.classes !== undefined;
  if (!hasSample && !hasPriors) return nothing;
  const isDrawn = hasSample && tableRows === null;

  return html`<section class="stack" role="group" aria-labelledby="sample">
    <p id="sample" class="heading">${hasSample ? words.sample : words.priors}</p>
    ${isDrawn ? size(figure) : nothing}
    ${tableRows === null ? nothing : html`<p class="help">${words.ownRows(tableRows)}</p>`}
    ${hasPriors ? priors(figure) : nothing}
    ${scene.n === "infinite" && tableRows === null ? html`<p class="help">${words.weightless}</p>` : nothing}
    ${hasSample ? html`<div class="buttons">${isDrawn ? newSample(figure) : nothing}${clearPoints(figure)}</div>` : nothing}
    ${hasSample ? more(figure, isDrawn) : nothing}
  </section>`;
}

function size(figure: Figure): TemplateResult {
  const { n } = figure.state.scene;
  const set: Setter = (to, live) =>
    figure.change((scene) => Object.assign(scene, { n: to === Infinity ? "infinite" : to }), live);
  return slider(words.size, n === "infinite" ? Infinity : n, tracks.stops(SIZES), set, n === "infinite" ? "∞" : "");
}

/** Of two classes, one prior sets the other. */
function priors(figure: Figure): TemplateResult[] {
  const { priors, classNames } = figure.state;
  const sliders = priors.map((prior, k) =>
    slider(words.prior(classNames[k]), prior, tracks.even(0, 1, 100), (to, live) =>
      figure.act((lab) => lab.setPrior(k, to), live),
    ),
  );
  return sliders.length === 2 ? sliders.slice(1) : sliders;
}

const setSeed = (figure: Figure, seed: number): void => figure.change((scene) => Object.assign(scene, { seed }));

function newSample(figure: Figure): TemplateResult {
  return button(words.newSample, () => setSeed(figure, freshSeed()), { disabled: figure.state.scene.n === "infinite" });
}

function clearPoints(figure: Figure): TemplateResult | typeof nothing {
  const { points, view } = figure.state.scene;
  const clear = (event: Event): void => {
    keepFocus(event);
    figure.change((scene) => scene.points.splice(0));
  };
  return points.length > 0 && !view.locked.includes("points")
    ? button(words.removePoints(points.length), clear)
    : nothing;
}

/** The seed and the added points, as far as the scene has them. */
function more(figure: Figure, hasSeed: boolean): TemplateResult | typeof nothing {
  const { scene, handles } = figure.state;
  const seed = hasSeed
    ? labelled(
        words.seed,
        field(words.seed, scene.seed, (to) => setSeed(figure, to)),
      )
    : nothing;
  if (!scene.view.clickAddsPoint) return hasSeed ? folded(words.seed, seed) : nothing;
  const listed = handles.filter(({ handle }) => handle.kind === "point").slice(-MOST_LISTED);
  return folded(hasSeed ? words.seedAndPoints : words.myPoints, [
    seed,
    listed.map((point) => handleFields(figure, point)),
    html`<div class="buttons">${button(words.addPoint, (event) => addPoint(figure, event))}</div>`,
  ]);
}
