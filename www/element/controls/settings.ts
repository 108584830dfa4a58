// The selected fit's controls, made from the settings that its method declares.

import { html, nothing, type TemplateResult } from "lit";
import type { Action, Knob, Point } from "../../generated/core.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { focusNewest, keepFocus } from "../focus.js";
import { passLimit, setPassLimit, trainFurther } from "../playback.js";
import { nameField } from "./field.js";
import { handleFields } from "./handles.js";
import { tracks } from "./slider.js";
import {
  actionButton,
  button,
  checkbox,
  folded,
  labelled,
  numberField,
  rangeRow,
  select,
  sliderRow,
} from "./widgets.js";

const REGULARISERS = [0, 1e-6, 1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100];
const DEPTHS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, Infinity];
/** For a count whose range is too long to be laid out evenly. */
const COUNTS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000];

export function settings(figure: Figure): unknown {
  const { view } = figure.readout.scene;
  const fit = view.selected as number;
  const knobs = view.controls.includes("settings") ? figure.readout.fits[fit].knobs : [];
  const passes = knobs.find(({ kind }) => kind === "passes");
  const calibrate = knobs.find(({ name }) => name === "calibrate");
  // The passes and the calibration share a line, or a network's settings would not fit a small screen.
  const row = (knob: Knob): unknown => [
    control(figure, fit, knob),
    knob === passes
      ? html`<div class="shared-line">${passesField(figure, fit, knob.label)}${calibrate && control(figure, fit, calibrate)}</div>`
      : nothing,
  ];
  return [
    view.controls.includes("fits") ? nameAndButtons(figure, fit) : nothing,
    knobs.filter((knob) => knob !== calibrate || !passes).map(row),
    knobs.some(({ kind }) => kind === "centers") ? eachCenter(figure, fit) : nothing,
  ];
}

function nameAndButtons(figure: Figure, fit: number): TemplateResult {
  const { method, name, visible } = figure.readout.scene.fits[fit];
  // An external fit's name is its only tie to its provider.
  return html`<div class="row naming">
    ${method === "external" ? nothing : nameField(words.fitName, name, figure.readout.fits[fit].title, (name) => figure.do({ nameFit: { fit, name } }))}
    ${actionButton(figure, visible ? words.hide : words.show, { showFit: { fit, visible: !visible } }, { style: "quiet" })}
    ${actionButton(figure, words.remove, { removeFit: { fit } }, { style: "quiet", andThen: keepFocus })}
  </div>`;
}

function control(figure: Figure, fit: number, { name, label, kind, ranges, options }: Knob): unknown {
  const { scene, featureNames } = figure.readout;
  const value = (scene.fits[fit] as Record<string, unknown>)[name];
  const setter =
    (index: number) =>
    (value: number | boolean | string | null): Action => ({ setSetting: { fit, name, index, value } });
  const setTo = setter(0);
  /** A control for a number, or one for each axis of a pair. */
  const each = (make: (label: string, value: number, axis: number) => TemplateResult): TemplateResult[] =>
    [value as Point]
      .flat()
      .map((value, axis, { length }) =>
        make(length > 1 ? words.qualified(label, featureNames[axis]) : label, value, axis),
      );
  const counter = (label: string, count: number, i: number): TemplateResult =>
    sliderRow(figure, label, count, tracks.even(...ranges[i], ranges[i][1] - ranges[i][0]), setter(i));

  switch (kind) {
    case "whole":
      if (ranges[0][1] > 100) return sliderRow(figure, label, value as number, tracks.stops(COUNTS), setTo);
      return counter(label, value as number, 0);
    case "limit": {
      const setLimit = (limit: number): Action => setTo(limit === Infinity ? null : limit);
      return sliderRow(
        figure,
        label,
        (value as number | null) ?? Infinity,
        tracks.stops(DEPTHS),
        setLimit,
        words.noLimit,
      );
    }
    case "positive":
      return each((label, value, axis) =>
        sliderRow(figure, label, value, tracks.logarithmic(...ranges[axis]), setter(axis)),
      );
    case "regulariser":
      return sliderRow(figure, label, value as number, tracks.stops(REGULARISERS), setTo);
    case "position":
    case "seed":
      return each((label, value, axis) => labelled(label, numberField(figure, label, value, setter(axis))));
    case "flag":
      return checkbox(figure, label, value as boolean, setTo);
    case "choice": {
      // A scene spells the first two kinds of calibration as false and true.
      const chosen = typeof value === "string" ? options.indexOf(value) : Number(value ?? false);
      return labelled(
        label,
        select(label, options, chosen, (i) => figure.do(setTo(options[i]))),
      );
    }
    case "layers":
      return [...(value as number[]), 0]
        .slice(0, ranges.length)
        .map((units, i) => counter(words.layer(i + 1), units, i));
    case "centers":
      return centerCount(figure, fit);
    case "passes":
      return playback(figure, fit);
  }
}

const centersOf = (figure: Figure, fit: number): Point[] =>
  (figure.readout.scene.fits[fit] as { centers: Point[] }).centers;

type Spacing = Extract<Action, { spaceCenters: unknown }>["spaceCenters"];

/** The centers spaced evenly, as many as they are and between their present ends. */
function evenly(figure: Figure, fit: number): Spacing {
  const { axes } = figure.readout.scene.view;
  const centers = centersOf(figure, fit).map((center) => [center].flat());
  const ends = axes.map((range, axis) => {
    const along = centers.map((center) => center[axis]);
    const low = Math.min(...along);
    const high = Math.max(...along);
    return low < high ? [low, high] : range;
  });
  return { fit, side: Math.round(centers.length ** (1 / axes.length)), ends };
}

function centerCount(figure: Figure, fit: number): TemplateResult {
  const space = evenly(figure, fit);
  const isLine = space.ends.length === 1;
  const label = isLine ? words.kernels : words.kernelsPerSide;
  const most = isLine ? 40 : 8;
  return sliderRow(figure, label, space.side, tracks.even(2, most, most - 2), (side) => ({
    spaceCenters: { ...space, side },
  }));
}

function eachCenter(figure: Figure, fit: number): TemplateResult {
  const space = evenly(figure, fit);
  const { featureNames } = figure.readout;
  const ranges = space.ends.map((range, axis) => {
    const from = featureNames.length > 1 ? words.axisFrom(featureNames[axis]) : words.spaceFrom;
    return rangeRow(figure, from, range, (end, to) => ({
      spaceCenters: { ...space, ends: space.ends.with(axis, range.with(end, to)) },
    }));
  });
  const andThen = (event: Event): void => {
    if (figure.readout.scene.fits[fit].visible) focusNewest(figure, "center", event);
  };
  return folded(words.eachCenter, [
    ranges,
    html`<div class="buttons">
      ${actionButton(figure, words.spaceEvenly, { spaceCenters: space })}${actionButton(figure, words.addKernel, { addCenter: { fit } }, { andThen })}
    </div>`,
    html`<div class="stack centers">${centersOf(figure, fit).map((_, index) => handleFields(figure, { kind: "center", fit, index }))}</div>`,
  ]);
}

function playback(figure: Figure, fit: number): TemplateResult {
  const passes = passLimit(figure.readout, fit);
  const isPlaying = figure.activity.is === "playing" && figure.activity.fit === fit;
  return html`
    <div class="buttons tight" role="group" aria-label=${words.training}>
      ${actionButton(figure, words.rewind, setPassLimit(fit, 0))}
      ${button(words.step, () => figure.do(trainFurther(figure.readout, fit, 1)), { repeats: true })}
      ${button(isPlaying ? words.pause : words.play, () => (isPlaying ? figure.commit() : figure.play(fit)))}
      ${actionButton(figure, words.finish, setPassLimit(fit, Infinity), { disabled: passes === Infinity })}
    </div>
  `;
}

function passesField(figure: Figure, fit: number, label: string): TemplateResult {
  const setTo = (passes: number): Action => setPassLimit(fit, passes);
  return labelled(
    label,
    numberField(figure, label, passLimit(figure.readout, fit), setTo, { unlimited: words.allPasses }),
  );
}
