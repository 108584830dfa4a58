import { html, nothing, svg, type TemplateResult } from "lit";
import { METHODS } from "../../generated/constants.js";
import type { FitRow } from "../../generated/core.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { keepFocus } from "../focus.js";
import { remarks } from "./remarks.js";
import { settings } from "./settings.js";
import { actionButton, button } from "./widgets.js";

/** A distance of this or more fills its bar. */
const FULL_BAR = 0.5;

/** `experiments` is their picker, which shares the last line. */
export function scoreboard(figure: Figure, experiments: unknown): TemplateResult {
  const mayAdd = figure.readout.scene.view.controls.includes("fits");
  const foot = html`<div class="buttons actions">${mayAdd ? addFit(figure) : nothing}${experiments}</div>`;
  return board(figure, (fit) => details(figure, fit), foot);
}

/** For a lecture hall: no controls, and every fit's notices, so that no blow-up goes unexplained. */
export function scoresAlone(figure: Figure): TemplateResult {
  const { scene, fits } = figure.readout;
  const drawn = fits.filter((_, i) => scene.fits[i].visible);
  const notice = ({ title, style, notices }: FitRow): TemplateResult[] =>
    notices.map(
      ({ message }) =>
        html`<p class="notices" .style=${`--color: var(--fit-${style})`}><b>${title}.</b> ${message}</p>`,
    );
  return board(figure, () => nothing, html`<div class="stack all-notices" role="status">${drawn.map(notice)}</div>`);
}

function board(figure: Figure, detailsOf: (fit: number) => unknown, foot: TemplateResult): TemplateResult {
  const { scene, classNames, fits, tableRows, columns, exact, sketch } = figure.readout;
  const isOwnData = tableRows !== null;
  const cells = (scores: string[]): TemplateResult[] =>
    columns.map(
      (column, i) =>
        html`<span class="score"><span class="unseen">${words.columns[column]}</span> ${scores[i] ?? "…"}</span>`,
    );

  return html`<section class="scoreboard" role="group" aria-labelledby="scores">
    <p id="scores" class="heading">${isOwnData ? words.heldOutScores : fits.length > 0 || sketch ? words.scores : words.noFits}</p>
    ${isOwnData ? html`<p class="help">${words.noTruth}</p>` : nothing}
    ${isOwnData || !scene.view.controls.includes("fits") ? nothing : html`<p class="help primer">${words.primer(classNames[scene.view.class])}</p>`}
    <div class="line columns" aria-hidden="true">
      ${columns.map((column) => html`<span class="score" title=${words.columnHelp[column]}>${words.columns[column]}</span>`)}
    </div>
    ${!exact ? nothing : html`<div class="line">${swatch("exact", 7)}<span class="name">${words.exact}</span>${cells(exact)}</div>`}
    ${sketch ? html`<div class="line">${swatch("ink", 2)}<span class="name">${classNames.length > 2 ? words.sketchOf(classNames[scene.view.class]) : words.sketch}</span>${cells(sketch)}</div>` : nothing}
    ${fits.map((fit, index) => row(figure, fit, index, cells(fit.scores), detailsOf))}
    ${classNames.length > 2 && fits.length > 0 ? html`<p class="help">${isOwnData ? words.brierOverClasses : words.distanceOverClasses}</p>` : nothing}
    ${foot}
  </section>`;
}

function swatch(color: string, width: number, dash: number[] = []): TemplateResult {
  const line = svg`<path d="M2 5H24" stroke="currentColor" stroke-width=${width} stroke-dasharray=${dash.join(" ")} stroke-linecap=${dash.length ? "round" : "square"} />`;
  return html`<svg class="swatch" viewBox="0 0 26 10" aria-hidden="true" .style=${`color: var(--${color})`}>${line}</svg>`;
}

function row(
  figure: Figure,
  fit: FitRow,
  index: number,
  cells: TemplateResult[],
  detailsOf: (fit: number) => unknown,
): TemplateResult {
  const { view, fits } = figure.readout.scene;
  const isSelected = view.selected === index;
  const select = (): void => figure.do({ selectFit: { fit: isSelected ? null : index } });
  const highlight = (fit?: number) => (): void => figure.tell((lab) => lab.highlight(fit));
  const isFlagged = fit.notices.length > 0 && !isSelected;
  const bar = Math.min(1, fit.size / FULL_BAR);

  return html`<div
    class="fit ${isSelected ? "selected" : ""} ${fits[index].visible ? "" : "off"}"
    .style=${`--color: var(--fit-${fit.style}); --bar: ${bar}`}
  >
    <button
      class="line ${fit.current ? "" : "working"}"
      aria-expanded=${isSelected}
      aria-busy=${!fit.current}
      @click=${select}
      @pointerenter=${highlight(index)}
      @pointerleave=${highlight()}
      @focus=${({ target }: Event) => (target as Element).matches(":focus-visible") && highlight(index)()}
      @blur=${highlight()}
    >
      ${swatch("color", 2, fit.dash)}
      <span class="name">
        ${fit.title}<span class="badges">
          ${isFlagged ? html`<span class="flag" role="img" aria-label=${words.hasNotice} title=${fit.notices[0].message}>!</span>` : nothing}
          <span class="spinner" title=${words.working}></span>
        </span>
      </span>
      ${cells}
    </button>
    ${isSelected ? detailsOf(index) : nothing}
  </div>`;
}

/** The controls come before the remarks, whose length changes as the fit does. */
function details(figure: Figure, fit: number): TemplateResult {
  const { view, fits } = figure.readout.scene;
  const { visible } = fits[fit];
  const toggle = actionButton(
    figure,
    visible ? words.hide : words.show,
    { showFit: { fit, visible: !visible } },
    { style: "quiet" },
  );
  const remove = actionButton(figure, words.remove, { removeFit: { fit } }, { style: "quiet", andThen: keepFocus });
  return html`<div class="details">
    ${view.controls.includes("settings") ? settings(figure, fit) : nothing}
    ${view.controls.includes("fits") ? html`<div class="buttons end">${toggle}${remove}</div>` : nothing}
    ${remarks(figure.readout, fit)}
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
  const bringIntoView = ({ target }: Event): void => {
    if ((target as HTMLDetailsElement).open) (target as Element).scrollIntoView({ block: "nearest" });
  };
  const add = (name: string) => (event: Event) => {
    close(event);
    figure.do({ addFit: { method: name } });
    const board = (event.target as Element).closest(".scoreboard");
    requestAnimationFrame(() => board?.querySelector<HTMLElement>(".selected > .line")?.focus());
  };
  return html`<details class="menu" @toggle=${bringIntoView} @keydown=${(event: KeyboardEvent) => event.key === "Escape" && close(event)}>
    <summary class="button">${words.addFit}</summary>
    ${[...IDEAS].map(
      (idea) => html`<div role="group" aria-label=${idea}>
        <p class="help" aria-hidden="true">${idea}</p>
        ${METHODS.filter((method) => method[3] === idea).map(([name, label, explanation]) => html`<button @click=${add(name)}><b>${label}</b> <span>${explanation}</span></button>`)}
      </div>`,
    )}
  </details>`;
}
