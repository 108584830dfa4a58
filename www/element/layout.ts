import { html, nothing, type TemplateResult } from "lit";
import type { Control } from "../generated/core.js";
import { classPickers, display } from "./controls/display.js";
import { experimentPicker, findings } from "./controls/experiment.js";
import { holdRemarks, releaseRemarks } from "./controls/remarks.js";
import { sample } from "./controls/sample.js";
import { scoreboard } from "./controls/scoreboard.js";
import { actionButton } from "./controls/widgets.js";
import { world } from "./controls/world.js";
import type { Figure } from "./figure.js";
import { stage } from "./stage.js";
import { announcement } from "./summary.js";
import { em } from "./units.js";
import { words } from "./words.js";

/** The toolbar, the stage with its caption, and the side panel. */
export function layout(figure: Figure): TemplateResult {
  const { view } = figure.state.scene;
  const offers = (control: Control): boolean => view.controls.includes(control);
  const hasScores = view.panels.includes("scores");
  const hasSide = hasScores || view.controls.some((control) => !["history", "fits", "settings"].includes(control));
  const isCrowded = view.experiment || view.axes.length > 1 || figure.state.classNames.length > 2;
  const experiments = offers("experiments") ? experimentPicker(figure) : nothing;
  const fold = (): void => {
    figure.isPanelOpen = !figure.isPanelOpen;
    figure.wake();
  };

  return html`
    <div class="toolbar" part="toolbar">
      <slot name="brand"></slot>
      <span class="tools">
        ${hasSide ? html`<button class="quiet fold" aria-expanded=${figure.isPanelOpen} @click=${fold}>${words.panel}</button>` : nothing}
        ${offers("history") ? history(figure) : nothing}
        <slot name="actions"></slot>
      </span>
    </div>
    <div class="body ${hasSide ? "with-side" : ""} ${figure.isPanelOpen ? "open" : ""} ${isCrowded ? "crowded" : ""}" part="body">
      <div class="main" .style=${`--height: ${em(figure.state.height)}`}>
        ${stage(figure)}
        <p class="unseen" aria-live="polite" aria-atomic="true">${figure.player.fit === undefined ? announcement(figure.state) : ""}</p>
        ${findings(figure)}
        ${view.predictFirst ? reveal(figure) : nothing}
        ${view.caption ? html`<p class="caption" part="caption">${view.caption}</p>` : nothing}
      </div>
      ${
        hasSide
          ? html`<div class="side" part="side" @pointermove=${holdRemarks} @pointerdown=${holdRemarks} @pointerleave=${releaseRemarks}>
              ${hasScores ? scoreboard(figure, experiments) : experiments}
              ${offers("display") ? classPickers(figure) : nothing}
              ${sample(figure)}
              ${offers("world") ? world(figure) : nothing}
              ${offers("display") ? display(figure) : nothing}
            </div>`
          : nothing
      }
    </div>
  `;
}

function history(figure: Figure): TemplateResult {
  const { canUndo, canRedo } = figure.state;
  return html`
    ${actionButton(figure, words.undo, { do: "undo" }, { style: "quiet", disabled: !canUndo, repeats: true })}
    ${actionButton(figure, words.redo, { do: "redo" }, { style: "quiet", disabled: !canRedo, repeats: true })}
    ${actionButton(figure, words.reset, { do: "reset" }, { style: "quiet" })}
  `;
}

function reveal(figure: Figure): TemplateResult {
  const andThen = ({ target }: Event): void =>
    (target as Element).closest(".main")?.querySelector<HTMLElement>(".stage")?.focus({ preventScroll: true });
  return html`<p class="reveal">${actionButton(figure, words.reveal, { do: "hideAnswers", hidden: false }, { style: "primary", andThen })}</p>`;
}
