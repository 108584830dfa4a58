import { html, nothing, type TemplateResult } from "lit";
import type { Control } from "../generated/core.js";
import { classPicker, display } from "./controls/display.js";
import { experimentPicker, findings } from "./controls/experiment.js";
import { sample } from "./controls/sample.js";
import { scoreboard } from "./controls/scoreboard.js";
import { button } from "./controls/widgets.js";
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
  // The core names a field by its place in the scene. Someone who typed in it knows it by its label.
  const nameField = ({ target }: Event): void => {
    const label = (target as Element).getAttribute("aria-label");
    if (label) figure.refusal = figure.refusal.replace(/^\S+(?= must)/, () => label);
  };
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
    <div class="body ${hasSide ? "with-side" : ""} ${figure.isPanelOpen ? "open" : ""} ${isCrowded ? "crowded" : ""}" part="body" @change=${nameField}>
      <div class="main" .style=${`--height: ${em(figure.state.height)}`}>
        ${stage(figure)}
        <p class="unseen" aria-live="polite" aria-atomic="true">${figure.player.fit === undefined ? announcement(figure.state) : ""}</p>
        <p class="toast" role="alert">${figure.refusal}</p>
        ${findings(figure)}
        ${view.predictFirst ? reveal(figure) : nothing}
        ${view.caption ? html`<p class="caption" part="caption">${view.caption}</p>` : nothing}
      </div>
      ${
        hasSide
          ? html`<div class="side" part="side">
              ${hasScores ? scoreboard(figure, experiments) : experiments}
              ${offers("display") ? classPicker(figure, "open") : nothing}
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
    ${button(words.undo, () => figure.act((lab) => lab.undo()), { style: "quiet", disabled: !canUndo })}
    ${button(words.redo, () => figure.act((lab) => lab.redo()), { style: "quiet", disabled: !canRedo })}
    ${button(words.reset, () => figure.act((lab) => lab.reset()), { style: "quiet" })}
  `;
}

function reveal(figure: Figure): TemplateResult {
  const show = (event: Event): void => {
    (event.target as Element).closest(".main")?.querySelector<HTMLElement>(".stage")?.focus({ preventScroll: true });
    figure.setView({ predictFirst: false });
  };
  return html`<p class="reveal">${button(words.reveal, show, { style: "primary" })}</p>`;
}
