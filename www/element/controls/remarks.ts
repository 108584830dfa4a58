// What there is to say about the selected fit: its notices, each class's score and its formula.

import { html, nothing, type TemplateResult } from "lit";
import type { FitRow, Readout } from "../../generated/core.js";
import { words } from "../../words/element.js";

export function notices({ title, style, notices }: FitRow, isNamed = true): TemplateResult[] {
  const name = isNamed ? html`<b>${title}.</b> ` : nothing;
  return notices.map(
    ({ message }) => html`<p class="notices" .style=${`--color: var(--fit-${style})`}>${name}${message}</p>`,
  );
}

export function remarks({ scene, classNames, featureNames, tableRows, columns }: Readout, fit: FitRow): TemplateResult {
  const { formula, classScores, hasInfiniteLoss } = fit;
  const column = words.columns[columns[0]];
  const classScore = (score: string, k: number): TemplateResult =>
    html` <span><b .style=${`--own: var(--class-${k})`}>${classNames[k]}:</b> ${score}</span>`;
  return html`<div class="remarks">
    ${classScores.length > 0 ? html`<p class="help by-class">${words.byClass(column)}${classScores.map(classScore)}</p>` : nothing}
    <p class="formula">${formula && classNames.length > 2 ? words.formulaOf(classNames[scene.view.class], formula) : formula}</p>
    ${featureNames.length > 1 && tableRows !== null ? html`<p class="help">${words.columnsOf(featureNames)}</p>` : nothing}
    ${hasInfiniteLoss ? html`<p class="help">${words.infiniteLoss}</p>` : nothing}
  </div>`;
}
