import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { PRESETS } from "../../generated/constants.js";
import type { Gaussian, Point, ScenePair } from "../../generated/core.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { keepFocus } from "../focus.js";
import { nameField } from "./field.js";
import { numberFields } from "./handles.js";
import { actionButton, folded, labelled, numberField, priorRows } from "./widgets.js";

export function world(figure: Figure): unknown {
  const { scene, priors } = figure.readout;
  const hasPriors = scene.view.controls.includes("prior") && scene.classes;
  const sliders = hasPriors ? priorRows(figure, priors, words.prior, (setPrior) => ({ setPrior })) : nothing;
  if (!scene.view.controls.includes("world")) return sliders;
  return html`
    <div class="buttons presets">${presetMenu(figure)}<slot name="world"></slot></div>
    ${scene.classes || scene.pair ? shape(figure) : nothing}
    ${sliders}
    ${scene.pair ? pair(figure, scene.pair) : nothing}
    ${names(figure)}
    ${scene.classes || scene.pair ? folded(words.editWorld, components(figure)) : nothing}
  `;
}

/** How many features the world has, and how many classes. */
function shape(figure: Figure): TemplateResult {
  const { scene, classNames } = figure.readout;
  const obstacle = figure.obstacle("switchFeatures");
  const features = words.featureCounts.map((label, i) => {
    const isChosen = i + 1 === scene.view.axes.length;
    const choose = (): unknown => isChosen || obstacle || figure.do("switchFeatures");
    return html`<button aria-pressed=${isChosen} aria-disabled=${!isChosen && obstacle ? "true" : nothing} title=${obstacle ?? nothing} @click=${choose}>${label}</button>`;
  });
  const last = { class: classNames.length - 1 };
  // Unless the action was refused, and has a message of its own.
  const andThen = (): void => figure.say(figure.message || (scene.pair ? words.sharesKept : ""));
  const classes = html`<div class="row picker" role="group" aria-label=${words.classes}>
    <span class="label">${words.classes}</span>
    ${actionButton(figure, "−", { removeClass: last }, { name: words.fewerClasses, repeats: true, andThen })}
    <output>${classNames.length}</output>
    ${actionButton(figure, "+", "addClass", { name: words.addClass, repeats: true, andThen })}
  </div>`;
  return html`<div class="shared-line">
    <div class="row picker" role="group" aria-label=${words.features}><span class="label">${words.features}</span>${features}</div>
    ${classes}
  </div>`;
}

function names(figure: Figure): TemplateResult {
  const { scene, classNames, tableRows } = figure.readout;
  const given = tableRows === null ? (scene.pair?.classes ?? scene.classes?.map(({ name }) => name)) : classNames;
  const fields = classNames.map((used, k) =>
    nameField(words.className(k), given?.[k], used, (name) => figure.do({ nameClass: { class: k, name } })),
  );
  return labelled(words.names, html`<div class="names">${fields}</div>`);
}

function presetMenu(figure: Figure): TemplateResult {
  const { preset: current, tableRows } = figure.readout;
  const open = ({ target }: Event): void => {
    const had = figure.readout.scene.points.length;
    const [option] = (target as HTMLSelectElement).selectedOptions;
    figure.do({ openPreset: { preset: Number(option.dataset.preset) } });
    // A preset may enter Decide, and must not take this menu away while the user is in it.
    figure.tab.open("world");
    const dropped = had - figure.readout.scene.points.length;
    if (dropped > 0) figure.say(words.pointsLeft(dropped));
  };
  const group = (label: string): TemplateResult => html`<optgroup label=${label}>
    ${PRESETS.map(([group, name], i) => (group === label ? html`<option data-preset=${i} .selected=${live(i === current)}>${name}</option>` : nothing))}
  </optgroup>`;
  const obstacle = figure.obstacle({ openPreset: { preset: 0 } });
  return html`<select aria-label=${words.preset} ?disabled=${!!obstacle} title=${obstacle ?? nothing} @change=${open}>
    ${current === null ? html`<option disabled .selected=${live(true)}>${tableRows === null ? words.customWorld : words.ownData}</option>` : nothing}
    ${[...new Set(PRESETS.map(([label]) => label))].map(group)}
  </select>`;
}

/** The weights of one sigmoid, which are class 1's, or those of each class of a softmax. */
function pair(figure: Figure, { w, w0 }: ScenePair): unknown {
  const { classNames, featureNames } = figure.readout;
  const weights = (label: string, k: number, w: Point, w0: number, owner?: string): TemplateResult => {
    const field = (name: string, value: number, axis: number | null): TemplateResult =>
      numberField(figure, owner ? words.qualified(owner, name) : name, value, (value) => ({
        setTilt: { class: k, axis, value },
      }));
    const slopes = [w].flat().map((slope, axis, { length }) => field(length > 1 ? `w${"₁₂"[axis]}` : "w", slope, axis));
    return labelled(label, slopes, field("w₀", w0, null));
  };
  if (!Array.isArray(w0)) return [html`<p class="help">${words.pairHelp}</p>`, weights("w, w₀", 1, w as Point, w0)];
  const rows = classNames.map((name, k) => weights(name, k, (w as Point[])[k], w0[k], name));
  return folded(words.eachActivation[featureNames.length - 1], rows);
}

function components(figure: Figure): unknown {
  const { scene, classNames } = figure.readout;
  const mixtures = scene.pair ? [scene.pair.centered] : (scene.classes ?? []).map(({ density }) => density);
  return mixtures.map((mixture, k) => {
    const owner = scene.pair ? words.centered : classNames[k];
    const remove = (): TemplateResult =>
      actionButton(figure, words.removeClass, { removeClass: { class: k } }, { style: "quiet", andThen: keepFocus });
    return html`<div class="class stack" role="group" aria-label=${owner} .style=${`--color: var(--${scene.pair ? "muted" : `class-${k}`})`}>
      <div class="buttons">
        <b>${owner}</b>
        ${actionButton(figure, words.addComponent, { addComponent: { class: k } }, { style: "quiet" })}
        ${mixtures.length > 2 ? remove() : nothing}
      </div>
      ${mixture.map((_, component) => componentFields(figure, owner, mixture, { class: k, component }))}
    </div>`;
  });
}

function componentFields(
  figure: Figure,
  owner: string,
  mixture: Gaussian[],
  which: { class: number; component: number },
): TemplateResult {
  const name = words.component(owner, which.component + 1);
  const weight = (): TemplateResult =>
    numberField(figure, words.weightOf(name), mixture[which.component].weight, (weight) => ({
      setWeight: { ...which, weight },
    }));
  const remove = (): TemplateResult =>
    actionButton(figure, "×", { removeComponent: { ...which } }, { name: words.removeNamed(name), andThen: keepFocus });
  return html`<div class="fields">
    ${numberFields(figure, { kind: "mean", ...which })}
    ${numberFields(figure, { kind: "spread", ...which, arm: 0 })}
    ${mixture.length > 1 ? html`<span class="pair"><span aria-hidden="true">×</span>${weight()}</span>${remove()}` : nothing}
  </div>`;
}
