import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { FullScene, Gaussian, Scene } from "../../core/scene.js";
import type { Figure } from "../figure.js";
import { PRESETS, type Preset } from "../presets.js";
import { words } from "../words.js";
import { keepFocus, mixturesOf, numberFields, toPoint } from "./handles.js";
import { button, field, folded, labelled } from "./widgets.js";

const MOST_FITS = 12;
const LECTURE_FITS: Scene["fits"] = [
  { method: "histogram" },
  { method: "polynomial", degree: 1 },
  { method: "kernels" },
  { method: "logistic" },
];
const ALL_PRESETS = Object.values(PRESETS).flat();

export function world(figure: Figure): TemplateResult {
  const { scene } = figure.state;
  return html`<section class="stack" role="group" aria-labelledby="world">
    <p id="world" class="heading">${words.world}</p>
    <div class="buttons">${presets(figure)}<slot name="world"></slot></div>
    ${scene.pair ? pair(figure, scene.pair) : nothing}
    ${scene.classes || scene.pair ? folded(words.editWorld, parts(figure)) : nothing}
  </section>`;
}

/** Whether `whole` has all that `part` gives. */
function extendsTo(part: unknown, whole: unknown): boolean {
  if (typeof part !== "object" || typeof whole !== "object" || !part || !whole) return part === whole;
  if (Array.isArray(part) && part.length !== (whole as unknown[]).length) return false;
  return Object.entries(part).every(([key, value]) => extendsTo(value, (whole as Record<string, unknown>)[key]));
}

function presets(figure: Figure): TemplateResult {
  const { scene, tableRows } = figure.state;
  const current = ALL_PRESETS.find(
    ({ scene: { classes, pair } }) => extendsTo(classes, scene.classes) && extendsTo(pair, scene.pair),
  );
  const open = ({ target }: Event): void => {
    const preset = ALL_PRESETS.find(({ name }) => name === (target as HTMLSelectElement).value);
    if (!preset) return;
    figure.change((edited) => {
      Object.assign(edited, { fits: fitsFor(preset, current, edited) });
      if (edited.fits.length !== scene.fits.length) edited.view.selected = null;
    }, true);
    // A table's points are in its own units.
    const points = tableRows === null ? scene.points.filter((point) => hasPlace(preset.scene, point)) : [];
    figure.act((lab) => lab.adopt({ ...movedTo(preset.scene, scene), points }));
    if (points.length < scene.points.length) figure.refusal ||= words.pointsLeft(scene.points.length - points.length);
  };
  const option = (preset: Preset): TemplateResult =>
    html`<option .selected=${live(preset === current)}>${preset.name}</option>`;
  return html`<select aria-label=${words.preset} @change=${open}>
    ${current ? nothing : html`<option disabled .selected=${live(true)}>${tableRows === null ? words.customWorld : words.ownData}</option>`}
    ${Object.entries(PRESETS).map(([group, members]) => html`<optgroup label=${group}>${members.map(option)}</optgroup>`)}
  </select>`;
}

/** A preset's fits take the place of those that came with another, and join those that the user chose. */
function fitsFor(preset: Preset, current: Preset | undefined, { fits }: FullScene): Scene["fits"] {
  const [old, wanted] = [current?.scene.fits, preset.scene.fits];
  const areStock = (stock: Scene["fits"]): boolean => extendsTo(stock, fits);
  if (old && areStock(old)) return wanted ?? LECTURE_FITS;
  if (wanted && areStock(LECTURE_FITS)) return wanted;
  return [...fits, ...(wanted ?? []).filter((fit) => !fits.some((own) => extendsTo(fit, own)))].slice(0, MOST_FITS);
}

/** Whether a preset has a point's class, and as many features. */
function hasPlace({ classes, pair }: Scene, point: FullScene["points"][number]): boolean {
  const part = pair?.centered?.[0] ?? classes?.[0].density?.[0];
  return point.class < (classes?.length ?? 2) && Array.isArray(point.x) === Array.isArray(part?.mean);
}

/** The preset, with the sample size, the seed and the teacher's choices of the scene before it. */
function movedTo(preset: Scene, { n, seed, view }: FullScene): Scene {
  return {
    n,
    seed,
    ...preset,
    fits: [],
    view: { ...view, axes: undefined, class: 1, selected: null, sketch: [], ...preset.view },
  };
}

function pair(figure: Figure, { w, w0 }: NonNullable<FullScene["pair"]>): TemplateResult {
  const set = (values: object): void => figure.change((scene) => Object.assign(scene.pair ?? {}, values));
  const slopes = [w].flat();
  const slope = (value: number, axis: number): TemplateResult =>
    field(slopes.length > 1 ? `w${"₁₂"[axis]}` : "w", value, (to) => set({ w: toPoint(slopes.with(axis, to)) }));
  return html`<p class="help">${words.pairHelp}</p>
    ${labelled(
      "w, w₀",
      slopes.map(slope),
      field("w₀", w0, (to) => set({ w0: to })),
    )}`;
}

function parts(figure: Figure): unknown {
  const { scene, classNames } = figure.state;
  const mixtures = mixturesOf(scene);
  const canRemove = (scene.classes?.length ?? 0) > 2;
  const lists = mixtures.map((mixture, k) => {
    const owner = scene.pair ? words.centered : classNames[k];
    const addPart = (): void => figure.change((edited) => mixturesOf(edited)[k].push(newPart(figure, mixture)));
    return html`<div class="class stack" role="group" aria-label=${owner} .style=${`--color: var(--${scene.pair ? "muted" : `class-${k}`})`}>
      <div class="buttons">
        <b>${owner}</b>
        ${button(words.addPart, addPart, { style: "quiet" })}
        ${canRemove ? button(words.removeClass, (event) => removeClass(figure, k, event), { style: "quiet" }) : nothing}
      </div>
      ${mixture.map((_, part) => partFields(figure, owner, k, part))}
    </div>`;
  });
  return [
    lists,
    scene.classes ? html`<div class="buttons">${button(words.addClass, () => addClass(figure))}</div>` : nothing,
  ];
}

function partFields(figure: Figure, owner: string, k: number, part: number): TemplateResult {
  const mixture = mixturesOf(figure.state.scene)[k];
  const name = mixture.length > 1 ? `${owner}, ${words.part(part + 1)}` : owner;
  const weigh = (weight: number): void =>
    figure.change((scene) => Object.assign(mixturesOf(scene)[k][part], { weight }));
  const remove = (event: Event): void => {
    keepFocus(event);
    figure.change((scene) => mixturesOf(scene)[k].splice(part, 1));
  };
  return html`<div class="fields">
    ${numberFields(figure, { handle: { kind: "mean", class: k, part }, name: `Mean of ${name}` })}
    ${numberFields(figure, { handle: { kind: "spread", class: k, part, arm: 0 }, name: `Spread of ${name}` })}
    ${
      mixture.length > 1
        ? html`<span class="pair"><span aria-hidden="true">×</span>${field(`${name}, ${words.weight}`, mixture[part].weight, weigh)}</span>
            ${button("×", remove, { name: `${words.remove} ${name}` })}`
        : nothing
    }
  </div>`;
}

/** Like the last part, at a place along the axis where few are yet. */
function newPart(figure: Figure, mixture: Gaussian[]): Gaussian {
  const places = [0.8, 0.2, 0.7, 0.3, 0.9, 0.1, 0.6, 0.4];
  const taken = mixturesOf(figure.state.scene).flat().length;
  return {
    ...mixture[mixture.length - 1],
    mean: figure.pointAlong(places[(taken + places.length - 2) % places.length]),
  };
}

function addClass(figure: Figure): void {
  const { length } = figure.state.priors;
  figure.change(
    ({ classes = [] }) =>
      classes.push({ prior: 0, density: [{ ...newPart(figure, classes[length - 1].density), weight: 1 }] }),
    true,
  );
  if (!figure.refusal) figure.act((lab) => lab.setPrior(length, 1 / (length + 1)));
}

function removeClass(figure: Figure, k: number, event: Event): void {
  keepFocus(event);
  figure.change((scene) => {
    scene.classes?.splice(k, 1);
    const renumbered = (other: number): number => (other > k ? other - 1 : other);
    scene.points = scene.points
      .filter((point) => point.class !== k)
      .map((point) => ({ ...point, class: renumbered(point.class) }));
    scene.view.class = scene.view.class === k ? 1 : renumbered(scene.view.class);
  });
}
