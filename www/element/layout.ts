import { html, nothing, type TemplateResult } from "lit";
import { words } from "../words/element.js";
import { classPickers, display } from "./controls/display.js";
import { experimentPicker, findings } from "./controls/experiment.js";
import { holdRemarks, releaseRemarks } from "./controls/remarks.js";
import { sample } from "./controls/sample.js";
import { scoreboard, scoresAlone } from "./controls/scoreboard.js";
import { actionButton } from "./controls/widgets.js";
import { world } from "./controls/world.js";
import type { Figure } from "./figure.js";
import { stage } from "./stage.js";
import { announcement } from "./summary.js";
import { em } from "./units.js";

/** The toolbar, the stage with its caption, and the side panel. */
export function layout(figure: Figure, isPresenting: boolean): TemplateResult {
  const { view } = figure.readout.scene;
  const hasScores = view.panels.includes("scores");
  const hasControls = hasScores || view.controls.some((control) => !["history", "fits", "settings"].includes(control));
  const isFolded = isPresenting && !figure.isPanelOpen;
  // An experiment has its own table, and its chart needs the width.
  const hasSide = isFolded ? hasScores && !view.experiment : hasControls;
  const isCrowded = view.experiment || view.axes.length > 1 || figure.readout.classNames.length > 2;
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
      <div class="main" .style=${`--height: ${em(figure.readout.height)}`}>
        ${stage(figure)}
        <p class="unseen" aria-live="polite" aria-atomic="true">${figure.activity.is === "playing" ? "" : announcement(figure.readout)}</p>
        ${findings(figure)}
        ${view.predictFirst ? reveal(figure) : nothing}
        ${view.caption ? html`<p class="caption" part="caption">${view.caption}</p>` : nothing}
      </div>
      ${
        hasSide
          ? html`<div class="side" part="side" @pointermove=${holdRemarks} @pointerdown=${holdRemarks} @pointerleave=${releaseRemarks}>
              ${isFolded ? scoresAlone(figure) : controls(figure)}
            </div>`
          : nothing
      }
    </div>
  `;
}

function controls(figure: Figure): unknown {
  const { panels, controls } = figure.readout.scene.view;
  const experiments = controls.includes("experiments") ? experimentPicker(figure) : nothing;
  return [
    panels.includes("scores") ? scoreboard(figure, experiments) : experiments,
    controls.includes("display") ? classPickers(figure) : nothing,
    sample(figure),
    controls.includes("world") ? world(figure) : nothing,
    controls.includes("display") ? display(figure) : nothing,
  ];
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
