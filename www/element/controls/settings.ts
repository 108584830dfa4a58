// The selected fit's controls, made from the settings that its method declares.

import { html, nothing, type TemplateResult } from "lit";
import type { Point } from "../../core/scene.js";
import type { Knob } from "../../generated/core.js";
import type { Figure } from "../figure.js";
import { passesOf } from "../player.js";
import { words } from "../words.js";
import { addCenter, centersOf, handleFields, toPoint } from "./handles.js";
import { button, checkbox, field, folded, labelled, type Setter, select, slider, tracks } from "./widgets.js";

const REGULARISERS = [0, 1e-6, 1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100];

export function settings(figure: Figure, fit: number): unknown {
  const { knobs } = figure.state.fits[fit];
  const hasCenters = knobs.some(({ kind }) => kind === "centers");
  return [knobs.map((knob) => control(figure, fit, knob)), hasCenters ? eachCenter(figure, fit) : nothing];
}

function control(figure: Figure, fit: number, { name, label, kind, ranges, options }: Knob): unknown {
  const { scene, fits, featureNames } = figure.state;
  const value = (scene.fits[fit] as Record<string, unknown>)[name];
  const set = (to: unknown, live = false): void =>
    figure.change((edited) => {
      const { knobs } = fits[fit];
      // A new choice gives the choices that depend on it their defaults.
      const later = kind === "choice" ? knobs.slice(knobs.findIndex((knob) => knob.name === name) + 1) : [];
      for (const knob of later) if (knob.follows) Object.assign(edited.fits[fit], { [knob.name]: undefined });
      Object.assign(edited.fits[fit], { [name]: to });
    }, live);
  /** A slider for a number, or one for each axis of a pair. */
  const each = (
    make: (label: string, value: number, axis: number, set: Setter) => TemplateResult,
  ): TemplateResult[] => {
    const values = [value as Point].flat();
    const setAxis =
      (axis: number): Setter =>
      (to, live) =>
        set(toPoint(values.with(axis, to)), live);
    return values.map((part, axis) =>
      make(values.length > 1 ? `${label}, ${featureNames[axis]}` : label, part, axis, setAxis(axis)),
    );
  };

  switch (kind) {
    case "whole":
      return slider(label, value as number, tracks.even(...ranges[0], ranges[0][1] - ranges[0][0]), set);
    case "positive":
      return each((label, part, axis, set) => slider(label, part, tracks.logarithmic(...ranges[axis]), set));
    case "regulariser":
      return slider(label, value as number, tracks.stops(REGULARISERS), set);
    case "position":
    case "seed":
      return each((label, part, _, set) => labelled(label, field(label, part, set)));
    case "flag":
      return checkbox(label, value as boolean, set);
    case "choice":
      return labelled(
        label,
        select(label, options, options.indexOf(value as string), (i) => set(options[i])),
      );
    case "layers":
      return layers(value as number[], ranges, set);
    case "centers":
      return centerCount(figure, fit);
    case "passes":
      return playback(figure, fit, label);
  }
}

/** A layer of no units is no layer, and ends the network there. */
function layers(widths: number[], ranges: [number, number][], set: (widths: number[], live: boolean) => void): unknown {
  return ranges.slice(0, widths.length + 1).map(([low, high], i) => {
    const setWidth: Setter = (width, live) =>
      set(width === 0 ? widths.slice(0, i) : Object.assign([...widths], { [i]: width }), live);
    return slider(words.layer(i + 1), widths[i] ?? 0, tracks.even(low, high, high - low), setWidth);
  });
}

/** The centers to a side, and their lowest and highest coordinate along each axis. */
function spread(figure: Figure, fit: number): { side: number; ends: number[] } {
  const { scene } = figure.state;
  const centers = centersOf(scene, fit).map((center) => [center].flat());
  const ends = scene.view.axes.flatMap((range, axis) => {
    const along = centers.map((center) => center[axis]);
    const [low, high] = [Math.min(...along), Math.max(...along)];
    return low < high ? [low, high] : range;
  });
  return { side: Math.round(centers.length ** (1 / scene.view.axes.length)), ends };
}

function space(figure: Figure, fit: number, side: number, ends: number[], live = false): void {
  figure.act((lab) => lab.spaceCenters(fit, side, new Float64Array(ends)), live);
}

function centerCount(figure: Figure, fit: number): TemplateResult {
  const { side, ends } = spread(figure, fit);
  const [label, most] = ends.length === 2 ? [words.kernels, 40] : [words.kernelsPerSide, 8];
  return slider(label, side, tracks.even(2, most, most - 2), (count, live) => space(figure, fit, count, ends, live));
}

function eachCenter(figure: Figure, fit: number): TemplateResult {
  const { side, ends } = spread(figure, fit);
  const { featureNames, handles } = figure.state;
  const end = (name: string, i: number): TemplateResult =>
    field(name, ends[i], (to) => space(figure, fit, side, ends.with(i, to)));
  const ranges = featureNames.map((feature, axis) => {
    const from = featureNames.length > 1 ? words.axisFrom(feature) : words.spaceFrom;
    return labelled(from, end(from, 2 * axis), words.spaceTo, end(`${from} … ${words.spaceTo}`, 2 * axis + 1));
  });
  return folded(words.eachCenter, [
    ranges,
    html`<div class="buttons">
      ${button(words.spaceEvenly, () => space(figure, fit, side, ends))}${button(words.addKernel, (event) => addCenter(figure, fit, event))}
    </div>`,
    handles.filter(({ handle }) => handle.kind === "center").map((center) => handleFields(figure, center)),
  ]);
}

function playback(figure: Figure, fit: number, label: string): TemplateResult {
  const { player } = figure;
  const passes = passesOf(figure.state.scene, fit);
  const isPlaying = player.fit === fit;
  return html`
    <div class="buttons tight" role="group" aria-label=${words.training}>
      ${button(words.rewind, () => player.setPasses(fit, 0))}
      ${button(words.step, () => player.step(fit))}
      ${button(isPlaying ? words.pause : words.play, () => (isPlaying ? player.pause() : player.play(fit)))}
      ${button(words.finish, () => player.setPasses(fit, null), { disabled: passes === null })}
    </div>
    ${labelled(
      label,
      field(label, passes, (to) => player.setPasses(fit, Number.isNaN(to) ? null : to), words.allPasses),
    )}
  `;
}
