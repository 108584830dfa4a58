import { html, nothing, type TemplateResult } from "lit";
import { questionOf } from "../core/scene.js";
import { words } from "../words/element.js";
import { classPickers } from "./controls/display.js";
import { findings } from "./controls/experiment.js";
import { questions } from "./controls/questions.js";
import { scoreboard, scoresAlone } from "./controls/scoreboard.js";
import { tabs } from "./controls/tabs.js";
import { actionButton } from "./controls/widgets.js";
import type { Figure } from "./figure.js";
import { holdHeight, releaseHeight } from "./hold.js";
import { tabsOf } from "./open-tab.js";
import { stage } from "./stage.js";
import { announcement } from "./summary.js";
import { em } from "./units.js";

/** The toolbar, the question over the stage and its caption, and the side panel. */
export function layout(figure: Figure, isPresenting: boolean): TemplateResult {
  const { view } = figure.readout.scene;
  const question = questionOf(view);
  const hasScores = view.panels.includes("scores");
  const hasControls = hasScores || tabsOf(figure.readout).length > 0;
  const hasQuestions = view.controls.includes("experiments");
  const isFolded = isPresenting && !figure.isPanelOpen;
  // An experiment has its own table, and its chart needs the width.
  const hasSide = isFolded ? hasScores && question !== "experiment" : hasControls;
  const isCrowded = question !== "fit" || view.axes.length > 1 || figure.readout.classNames.length > 2;
  const fold = (): void => {
    figure.isPanelOpen = !figure.isPanelOpen;
    figure.wake();
  };

  return html`
    <div class="toolbar" part="toolbar">
      <slot name="brand"></slot>
      <span class="tools">
        ${hasControls && isPresenting ? html`<button class="quiet" aria-expanded=${figure.isPanelOpen} @click=${fold}>${words.panel}</button>` : nothing}
        ${view.controls.includes("history") ? history(figure) : nothing}
        <slot name="actions"></slot>
      </span>
    </div>
    <div class="body ${hasSide ? "with-side" : ""} ${isFolded ? "folded-away" : ""} ${isCrowded ? "crowded" : ""}" part="body">
      <div class="subject">
        <div class="above">
          ${hasQuestions ? questions(figure) : nothing}
          ${view.controls.includes("display") && !isFolded ? classPickers(figure) : nothing}
        </div>
        <div
          id="figure"
          class="main"
          role=${hasQuestions ? "tabpanel" : nothing}
          aria-labelledby=${hasQuestions ? (question === "experiment" ? view.mode : question) : nothing}
          .style=${`--height: ${em(figure.readout.height)}`}
        >
          ${stage(figure)}
          <p class="unseen" aria-live="polite" aria-atomic="true">${figure.activity.is === "playing" ? "" : announcement(figure.readout)}</p>
          ${findings(figure)}
          ${view.predictFirst ? reveal(figure) : nothing}
          ${view.caption ? html`<p class="caption" part="caption">${view.caption}</p>` : nothing}
        </div>
      </div>
      ${hasSide ? side(isFolded ? scoresAlone(figure) : [hasScores ? scoreboard(figure) : nothing, tabs(figure)]) : nothing}
    </div>
  `;
}

function side(content: unknown): TemplateResult {
  return html`<div class="side" part="side">
    <div @pointermove=${holdHeight} @pointerdown=${holdHeight} @pointerleave=${releaseHeight}>${content}</div>
  </div>`;
}

function history(figure: Figure): TemplateResult {
  const { canUndo, canRedo } = figure.readout;
  return html`
    ${actionButton(figure, words.undo, "undo", { style: "quiet", disabled: !canUndo, repeats: true })}
    ${actionButton(figure, words.redo, "redo", { style: "quiet", disabled: !canRedo, repeats: true })}
    ${actionButton(figure, words.reset, "reset", { style: "quiet" })}
  `;
}

function reveal(figure: Figure): TemplateResult {
  const andThen = ({ target }: Event): void =>
    (target as Element).closest(".main")?.querySelector<HTMLElement>(".stage")?.focus({ preventScroll: true });
  return html`<p class="reveal">${actionButton(figure, words.reveal, { hideAnswers: { hidden: false } }, { style: "primary", andThen })}</p>`;
}
