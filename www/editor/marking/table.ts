// The table of marks: a row for each student, and a column for each task.

import { html, nothing, type TemplateResult } from "lit";
import { words } from "../../words/editor.js";
import type { Block, Figure } from "../../worksheet/blocks.js";
import { type Mark, rounded, sumOf } from "../../worksheet/marks.js";
import type { Row } from "../../worksheet/roster.js";

const say = words.marking;

interface Actions {
  openAnswer(row: number, column: number): void;
  openSketches(task: Figure, column: number): void;
}

function stateOf({ points, isAnswered, task }: Mark): "waiting" | "blank" | "unscored" | "full" | "short" {
  if (points === undefined) return "waiting";
  if (!isAnswered) return "blank";
  return task.points === 0 ? "unscored" : points === task.points ? "full" : "short";
}

export function table(tasks: Block[], rows: Row[], { openAnswer, openSketches }: Actions): TemplateResult {
  const heading = (task: Block, column: number): TemplateResult => html`<th scope="col">
    ${say.heading(task)}<small>${say.outOf(task.points)}</small>
    ${task.kind === "figure" ? html`<button type="button" @click=${() => openSketches(task, column)}>${say.allSketches}</button>` : nothing}
  </th>`;
  const line = ({ name, marks }: Row, row: number): TemplateResult => {
    const cell = (mark: Mark, column: number): TemplateResult => {
      const state = stateOf(mark);
      const text = state === "full" || state === "short" ? mark.points : say.cell[state];
      return html`<td><button type="button" class=${state} @click=${() => openAnswer(row, column)}>${text}</button></td>`;
    };
    return html`<tr><th scope="row">${name}</th>${marks.map(cell)}<td>${sumOf(marks)}</td></tr>`;
  };
  const meanOf = (marks: Mark[], count: number): unknown =>
    count > 0 ? rounded(sumOf(marks) / count) : say.cell.blank;
  const mean = (_: Block, column: number): TemplateResult => {
    const given = rows.map(({ marks }) => marks[column]).filter(({ points }) => points !== undefined);
    return html`<td>${meanOf(given, given.length)}</td>`;
  };
  const allMarks = rows.flatMap(({ marks }) => marks);
  return html`<div class="marks"><table aria-label=${say.table}>
    <thead><tr>
      <th scope="col">${say.name}</th>${tasks.map(heading)}<th scope="col">${say.total}<small>${say.outOf(sumOf(tasks))}</small></th>
    </tr></thead>
    <tbody>${rows.map(line)}</tbody>
    <tfoot><tr>
      <th scope="row">${say.mean}</th>${tasks.map(mean)}<td>${meanOf(allMarks, rows.length)}</td>
    </tr></tfoot>
  </table></div>`;
}
