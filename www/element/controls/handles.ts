// A number field for each handle, so that nothing needs a drag.

import { html, nothing, type TemplateResult } from "lit";
import type { FullScene, Gaussian, Point } from "../../core/scene.js";
import type { Handle, HandleReadout } from "../../generated/core.js";
import type { Figure } from "../figure.js";
import { words } from "../words.js";
import { button, field, select } from "./widgets.js";

export const centersOf = (scene: FullScene, fit: number): Point[] => (scene.fits[fit] as { centers: Point[] }).centers;

/** The parts of each class, or the one list of an implicit pair's centered parts. */
export const mixturesOf = (scene: FullScene): Gaussian[][] =>
  scene.pair ? [scene.pair.centered] : (scene.classes ?? []).map(({ density }) => density);

export const toPoint = (values: number[]): Point => (values.length === 1 ? values[0] : [values[0], values[1]]);

export function handleValues(scene: FullScene, handle: Handle): number[] {
  if (handle.kind === "point") return [scene.points[handle.index].x].flat();
  if (handle.kind === "center") return [centersOf(scene, handle.fit)[handle.index]].flat();
  if (handle.kind === "knot") return [scene.view.sketch[handle.index]?.[1] ?? 0.5];
  const { mean, sd, correlation } = mixturesOf(scene)[handle.class][handle.part];
  if (handle.kind === "mean") return [mean].flat();
  return Array.isArray(sd) ? [...sd, correlation] : [sd];
}

function setValues(figure: Figure, handle: Handle, values: number[]): void {
  if (handle.kind === "knot") {
    // A step of nothing writes the level sketch into the scene, if it is not yet there.
    const index = figure.state.handles.findIndex(
      (other) => other.handle.kind === "knot" && other.handle.index === handle.index,
    );
    figure.act((lab) => lab.nudge(index, 0, 0), true);
  }
  figure.change((scene) => {
    if (handle.kind === "point") scene.points[handle.index].x = toPoint(values);
    else if (handle.kind === "center") centersOf(scene, handle.fit)[handle.index] = toPoint(values);
    else if (handle.kind === "knot") scene.view.sketch[handle.index][1] = values[0];
    else {
      const shape =
        handle.kind === "mean" ? { mean: toPoint(values) } : { sd: toPoint(values), correlation: values[2] ?? 0 };
      Object.assign(mixturesOf(scene)[handle.class][handle.part], shape);
    }
  });
}

export function numberFields(
  figure: Figure,
  { handle, name }: Pick<HandleReadout, "handle" | "name">,
): TemplateResult[] {
  const values = handleValues(figure.state.scene, handle);
  const symbols = (values.length === 1 ? words.handleFields : words.planeFields)[handle.kind];
  return values.map((value, i) => {
    const input = field(values.length === 1 ? name : `${name}, ${symbols[i]}`, value, (typed) =>
      setValues(figure, handle, values.with(i, typed)),
    );
    return html`<span class="pair"><span aria-hidden="true">${symbols[i]}</span>${input}</span>`;
  });
}

/** A handle's name and numbers, and for a point or a kernel the way to remove it. */
export function handleFields(
  figure: Figure,
  readout: Pick<HandleReadout, "handle" | "name">,
  isAlone = false,
): TemplateResult {
  const { handle, name } = readout;
  const { scene, classNames } = figure.state;
  const isRemovable = handle.kind === "point" || (handle.kind === "center" && centersOf(scene, handle.fit).length > 1);
  const shortName = handle.kind === "point" ? name.split(",")[0] : name;
  const relabel = (index: number) => (k: number) => {
    figure.change((edited) => Object.assign(edited.points[index], { class: k }));
    figure.inspected = `${shortName}, ${classNames[k]}`;
  };
  return html`<div class="fields">
    <span class="label">${shortName}</span>
    ${numberFields(figure, { handle, name: shortName })}
    ${handle.kind === "point" ? select(words.classOf(shortName), classNames, scene.points[handle.index].class, relabel(handle.index)) : nothing}
    ${isRemovable ? button(isAlone ? words.remove : "×", (event) => removeHandle(figure, handle, event), { name: `${words.remove} ${shortName}` }) : nothing}
  </div>`;
}

const rootOf = (event: Event): ShadowRoot => (event.target as Node).getRootNode() as ShadowRoot;

/** Before the control that has the focus goes away, moves it to the handle before, or else to the group that holds it. */
export function keepFocus({ target }: Event): void {
  const control = target as Element;
  const neighbour = control.matches(".handle + .handle") ? control.previousElementSibling : null;
  const next = (neighbour ?? control.closest("section, .stage")) as HTMLElement | null;
  if (next && !next.hasAttribute("tabindex")) next.tabIndex = -1;
  next?.focus({ preventScroll: true });
}

export function removeHandle(figure: Figure, handle: Handle, event: Event): void {
  if (handle.kind !== "point" && handle.kind !== "center") return;
  figure.inspected = "";
  keepFocus(event);
  figure.change((scene) =>
    (handle.kind === "point" ? scene.points : centersOf(scene, handle.fit)).splice(handle.index, 1),
  );
}

/** A handle taken by the pointer needs no ring to show where the focus went. */
export const focusAfter = ({ type }: Event): FocusOptions => ({
  preventScroll: true,
  focusVisible: !type.startsWith("pointer"),
});

/** Gives the focus to the last handle of a kind, once it has been rendered. */
export function focusNewest(figure: Figure, kind: Handle["kind"], event: Event): void {
  const root = rootOf(event);
  const index = figure.state.handles.findLastIndex(({ handle }) => handle.kind === kind);
  requestAnimationFrame(() => root.querySelectorAll<HTMLElement>(".handle")[index]?.focus(focusAfter(event)));
}

export function addPoint(figure: Figure, event: Event): void {
  figure.change((scene) => scene.points.push({ x: figure.pointAlong(0.5), class: scene.view.class }));
  focusNewest(figure, "point", event);
}

export function addCenter(figure: Figure, fit: number, event: Event): void {
  figure.change((scene) => centersOf(scene, fit).push(figure.pointAlong(0.9)));
  focusNewest(figure, "center", event);
}
