// One student's answer to one task, with that student's own figure.

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { typedNumber } from "../../core/number.js";
import { Dialog, messageOf, problem } from "../../page/dialog.js";
import { words } from "../../words/editor.js";
import { identityOf } from "../../worksheet/answers.js";
import type { Row } from "../../worksheet/class.js";
import { type Mark, rounded } from "../../worksheet/marks.js";
import { numberFor } from "../../worksheet/numbers.js";
import type { Worksheet } from "../../worksheet/read.js";
import { renderPrompt } from "../../worksheet/render.js";
import { measure } from "../engine.js";
import { giveMark, takesHandMark } from "./hand-marks.js";

const say = words.marking;

function outcome({ task, measure, isAnswered }: Mark): string {
  if (task.kind === "challenge") return say.rounds(measure ?? 0, task.rounds.length);
  if (task.kind === "figure") return isAnswered ? say.distance(words.number(measure as number), task.within) : "";
  return task.answer && say.right(measure === undefined ? task.answer : words.number(measure));
}

export class AnswerDialog extends Dialog {
  readonly #changed: () => void;
  #sheet!: Worksheet;
  #rows: Row[] = [];
  #place = { row: 0, column: 0 };
  #prompt = "";
  #problem = "";

  constructor(changed: () => void) {
    super("answer", say.answerTitle);
    this.#changed = changed;
  }

  async open(sheet: Worksheet, rows: Row[], row: number, column: number): Promise<void> {
    const { task } = rows[row].marks[column];
    const student = identityOf(rows[row].handIn);
    const numbers = new Map<string, string>();
    for (const slot of renderPrompt(sheet, task).slots) {
      numbers.set(slot.name, await numberFor(slot, measure, student).catch(() => "?"));
    }
    this.#sheet = sheet;
    this.#rows = rows;
    this.#place = { row, column };
    this.#prompt = renderPrompt(sheet, task, { student, numbers }).html;
    this.#problem = "";
    this.show();
    this.element.querySelector<HTMLInputElement>("#hand-mark")?.select();
  }

  protected content(): TemplateResult {
    const { row: index, column } = this.#place;
    const row = this.#rows[index];
    const mark = row.marks[column];
    const { task, text, isAnswered, scenes } = mark;
    const step = (by: number, label: string): TemplateResult =>
      html`<button type="button" data-repeats ?disabled=${!this.#rows[index + by]} @click=${() => this.#step(by)}>${label}</button>`;
    const figures = scenes.map((scene) => {
      const shown = { ...scene, view: { ...scene.view, predictFirst: false } };
      return html`<posterior-lab scene=${JSON.stringify(shown)}></posterior-lab>`;
    });
    return html`<h3>${row.name} <small>${say.heading(task)} · ${row.handIn.id ? `${row.handIn.id} · ` : ""}${row.file}</small></h3>
      <p>${unsafeHTML(this.#prompt)}</p>
      ${text || !isAnswered ? html`<p class="written" tabindex="0">${isAnswered ? text : html`<i>${say.unanswered}</i>`}</p>` : nothing}
      <form class="buttons" @submit=${(event: Event) => this.#onEnter(event)}>
        ${takesHandMark(mark) ? keyed(mark, this.#markField(mark)) : html`<span><b>${say.earned(mark.points ?? 0, task.points)}</b> ${outcome(mark)}</span>`}
        <span class="neighbours">${step(-1, say.previous)}${step(1, say.next)}</span>
      </form>
      ${problem(this.#problem)}${keyed(mark, figures)}`;
  }

  #markField({ points, task }: Mark): TemplateResult {
    return html`<label for="hand-mark">${say.marks}</label>
      <input id="hand-mark" type="text" inputmode="decimal" autocomplete="off" value=${points ?? ""} @input=${() => this.#take()} />
      <span>${say.outOf(task.points)}</span>`;
  }

  /** Takes the typed mark, and says whether it is one. */
  #take(): boolean {
    const row = this.#rows[this.#place.row];
    const mark = row.marks[this.#place.column];
    const text = this.element.querySelector<HTMLInputElement>("#hand-mark")?.value.trim();
    let isMark = true;
    try {
      const points = text ? rounded(typedNumber(text)) : undefined;
      if (points !== undefined && (points < 0 || points > mark.task.points))
        throw new Error(say.range(mark.task.points));
      this.#problem = giveMark(row, mark, points) ? "" : say.notKept;
    } catch (error) {
      isMark = false;
      giveMark(row, mark);
      this.#problem = messageOf(error);
    }
    this.update();
    this.#changed();
    return isMark;
  }

  /** Enter goes on to the next answer that still waits, round to the first. */
  #onEnter(event: Event): void {
    event.preventDefault();
    if (!this.#take()) return;
    const { row, column } = this.#place;
    const waiting = this.#rows.flatMap(({ marks }, i) => (marks[column].points === undefined && i !== row ? [i] : []));
    const next = waiting.find((i) => i > row) ?? waiting.at(0);
    if (next === undefined) this.element.close();
    else this.#step(next - row);
  }

  #step(by: number): void {
    this.open(this.#sheet, this.#rows, this.#place.row + by, this.#place.column);
  }
}
