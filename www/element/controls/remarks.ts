// What there is to say about the selected fit: its notices, each class's score and its formula.

import { html, nothing, type TemplateResult } from "lit";
import type { Readout } from "../../generated/core.js";
import { words } from "../../words/element.js";

export function remarks({ fits, classNames, featureNames, tableRows, columns }: Readout, fit: number): TemplateResult {
  const { notices, formula, classScores, hasInfiniteLoss } = fits[fit];
  const column = words.columns[columns[0]];
  const classScore = (score: string, k: number): TemplateResult =>
    html` <span><b .style=${`--own: var(--class-${k})`}>${classNames[k]}:</b> ${score}</span>`;
  return html`<div class="remarks">
    <div class="notices" role="status">${notices.map(({ message }) => html`<p>${message}</p>`)}</div>
    ${classScores.length > 0 ? html`<p class="help by-class">${words.byClass(column)}${classScores.map(classScore)}</p>` : nothing}
    <p class="formula">${formula}</p>
    ${featureNames.length > 1 && tableRows !== null ? html`<p class="help">${words.columnsOf(featureNames)}</p>` : nothing}
    ${hasInfiniteLoss ? html`<p class="help">${words.infiniteLoss}</p>` : nothing}
  </div>`;
}

const remarksIn = (side: EventTarget | null): HTMLElement | null => (side as Element).querySelector(".remarks");

/**
 * Remarks come and go as the fit changes, and must move nothing under the pointer. So while it is in the side panel
 * they do not shrink, and while it is below them they scroll instead of growing.
 */
export function holdRemarks({ currentTarget, clientY }: PointerEvent): void {
  const box = remarksIn(currentTarget);
  if (!box) return;
  const { height } = getComputedStyle(box);
  box.style.minHeight = height;
  box.style.maxHeight = clientY > box.getBoundingClientRect().bottom ? height : "";
}

export function releaseRemarks({ currentTarget }: PointerEvent): void {
  Object.assign(remarksIn(currentTarget)?.style ?? {}, { minHeight: "", maxHeight: "" });
}
