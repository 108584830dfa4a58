import { html, nothing, svg, type TemplateResult } from "lit";
import { questionOf } from "../../core/scene.js";
import { METHODS } from "../../generated/constants.js";
import type { FitRow } from "../../generated/core.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { notices } from "./remarks.js";
import { button } from "./widgets.js";

/** A distance of this or more fills its bar. */
const FULL_BAR = 0.5;

export function scoreboard(figure: Figure): TemplateResult {
  const mayAdd = figure.readout.scene.view.controls.includes("fits");
  return board(figure, mayAdd ? addFit(figure) : nothing);
}

/** For a lecture hall: no controls, and every fit's notices, so that no blow-up goes unexplained. */
export function scoresAlone(figure: Figure): TemplateResult {
  const { scene, fits } = figure.readout;
  const drawn = fits.filter((_, i) => scene.fits[i].visible);
  return html`${board(figure, nothing)}<div class="stack all-notices" role="status">${drawn.map((fit) => notices(fit))}</div>`;
}

function board(figure: Figure, adder: unknown): TemplateResult {
  const { scene, classNames, fits, tableRows, columns, exact, sketch } = figure.readout;
  const isOwnData = tableRows !== null;
  const shown = classNames[scene.view.class];
  const asked = questionOf(scene.view);
  const question = words.boards[asked === "decide" || asked === "calibrate" ? asked : isOwnData ? "predict" : "fit"];
  const cells = (scores: string[]): TemplateResult[] =>
    columns.map(
      (column, i) =>
        html`<span class="score"><span class="unseen">${words.columns[column]}</span> ${scores[i] ?? "…"}</span>`,
    );

  return html`<section class="scoreboard" role="group" aria-labelledby="scores">
    <p id="scores" class="heading">${isOwnData || fits.length > 0 || sketch ? question.heading : words.noFits}</p>
    ${isOwnData ? html`<p class="help">${words.noTruth}</p>` : nothing}
    ${isOwnData || !scene.view.controls.includes("fits") ? nothing : html`<p class="help primer">${question.primer(shown)}</p>`}
    <div class="line columns" aria-hidden="true">
      ${columns.map((column) => html`<span class="score" title=${words.columnHelp[column]}>${words.columns[column]}</span>`)}
    </div>
    ${!exact ? nothing : html`<div class="line">${swatch("exact", 7)}<span class="name">${words.exact}</span>${cells(exact)}</div>`}
    ${sketch ? html`<div class="line">${swatch("ink", 2)}<span class="name">${classNames.length > 2 ? words.sketchOf(shown) : words.sketch}</span>${cells(sketch)}</div>` : nothing}
    ${fits.map((fit, index) => row(figure, fit, index, cells(fit.scores)))}
    <div class="buttons actions">
      ${adder}
      ${classNames.length > 2 && fits.length > 0 ? html`<p class="help">${question.overClasses(shown)}</p>` : nothing}
    </div>
  </section>`;
}

function swatch(color: string, width: number, dash: number[] = []): TemplateResult {
  const line = svg`<path d="M2 5H24" stroke="currentColor" stroke-width=${width} stroke-dasharray=${dash.join(" ")} stroke-linecap=${dash.length ? "round" : "square"} />`;
  return html`<svg class="swatch" viewBox="0 0 26 10" aria-hidden="true" .style=${`color: var(--${color})`}>${line}</svg>`;
}

function row(figure: Figure, fit: FitRow, index: number, cells: TemplateResult[]): TemplateResult {
  const { view, fits } = figure.readout.scene;
  const isSelected = view.selected === index;
  const select = (): void => figure.do({ selectFit: { fit: isSelected ? null : index } });
  const highlight = (fit?: number) => (): void => figure.tell((lab) => lab.highlight(fit));
  const bar = Math.min(1, fit.size / FULL_BAR);

  return html`<div
    class="fit ${isSelected ? "selected" : ""} ${fits[index].visible ? "" : "off"}"
    .style=${`--color: var(--fit-${fit.style}); --bar: ${bar}`}
  >
    <button
      class="line ${fit.current ? "" : "working"}"
      aria-pressed=${isSelected}
      aria-busy=${!fit.current}
      @click=${select}
      @pointerenter=${highlight(index)}
      @pointerleave=${highlight()}
      @focus=${({ target }: Event) => (target as Element).matches(":focus-visible") && highlight(index)()}
      @blur=${highlight()}
    >
      ${swatch("color", 2, fit.dash)}
      <span class="name" title=${fit.title}>${fit.title}</span>
      <span class="badges">
        ${fit.notices.length > 0 ? html`<span class="flag" role="img" aria-label=${words.hasNotice} title=${fit.notices[0].message}>!</span>` : nothing}
        <span class="spinner" title=${words.working}></span>
      </span>
      ${cells}
      ${fit.current ? nothing : html`<span class="status" aria-hidden="true">${fit.status}</span>`}
    </button>
  </div>`;
}

const IDEAS = new Set(METHODS.map(([, , , idea]) => idea));

function addFit(figure: Figure): TemplateResult {
  const obstacle = figure.obstacle({ addFit: { method: "" } });
  if (obstacle) return button(words.addFit, () => {}, { disabled: true, title: obstacle });
  const close = ({ currentTarget }: Event): void => {
    const menu = (currentTarget as Element).closest("details") as HTMLDetailsElement;
    menu.open = false;
    menu.querySelector("summary")?.focus({ preventScroll: true });
  };
  // Only its start, so that the button stays under the pointer wherever it can.
  const bringIntoView = ({ target }: Event): void => {
    const menu = target as HTMLDetailsElement;
    if (menu.open) menu.querySelector("button")?.scrollIntoView({ block: "nearest" });
  };
  const add = (method: string, variant: number | null) => (event: Event) => {
    close(event);
    figure.do({ addFit: { method, variant: variant ?? undefined } });
    const board = (event.target as Element).closest(".scoreboard");
    // The long menu has scrolled the first rows out of sight.
    board?.closest(".side")?.scrollTo(0, 0);
    requestAnimationFrame(() => [...(board?.querySelectorAll<HTMLElement>(".fit > .line") ?? [])].at(-1)?.focus());
  };
  return html`<details class="menu" @toggle=${bringIntoView} @keydown=${(event: KeyboardEvent) => event.key === "Escape" && close(event)}>
    <summary class="button">${words.addFit}</summary>
    ${[...IDEAS].map(
      (idea) => html`<div role="group" aria-label=${idea}>
        <p class="help" aria-hidden="true">${idea}</p>
        ${METHODS.filter((method) => method[3] === idea).map(([name, label, explanation, , variant]) => html`<button @click=${add(name, variant)}><b>${label}</b> <span>${explanation}</span></button>`)}
      </div>`,
    )}
  </details>`;
}
