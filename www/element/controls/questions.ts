// Above the figure: the one question that it asks.

import { html, type TemplateResult } from "lit";
import { questionOf } from "../../core/scene.js";
import type { Experiment, Mode } from "../../generated/core.js";
import { words } from "../../words/element.js";
import { words as experiments } from "../../words/experiments.js";
import type { Figure } from "../figure.js";
import { tabList } from "./tab-list.js";
import { select } from "./widgets.js";

const MODES = Object.keys(words.modes) as Mode[];
const EXPERIMENTS = [
  null,
  ...Object.keys(experiments.views).filter((name) => name !== "reliability"),
] as (Experiment | null)[];

export function questions(figure: Figure): TemplateResult {
  const { view } = figure.readout.scene;
  const question = questionOf(view);
  const experiment = question === "experiment" ? view.experiment : null;
  const ask = (mode: Mode): void => figure.do({ setMode: { mode } });
  const run = (index: number): void => figure.do({ setExperiment: { experiment: EXPERIMENTS[index] } });
  const labels = EXPERIMENTS.map((name) => (name ? experiments.views[name].label : experiments.none));
  return html`<div class="questions">
    ${tabList(words.question, "figure", MODES, words.modes, question === "experiment" ? view.mode : question, ask, !experiment)}
    <span class="experiments ${experiment ? "chosen" : ""}">
      <span aria-hidden="true">${experiments.menu}</span>
      ${select(experiments.menu, labels, EXPERIMENTS.indexOf(experiment), run)}
    </span>
  </div>`;
}
