// One student's answer to one task, with that student's own figure.

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { typedNumber } from "../../core/number.js";
import { Dialog, messageOf, problem } from "../../page/dialog.js";
import { withAnswersHidden } from "../../reader/slides.js";
import { words } from "../../words/editor.js";
import { identityOf } from "../../worksheet/answers.js";
import { type Mark, rounded } from "../../worksheet/marks.js";
import type { Worksheet } from "../../worksheet/read.js";
import type { Row } from "../../worksheet/roster.js";
import { excerpt } from "../excerpt.js";
import { giveMark, takesHandMark } from "./hand-marks.js";

const say = words.marking;

/** What was asked, what the student wrote or chose, and how that was judged. */
type Texts = Record<"prompt" | "written" | "outcome", unknown>;

async function textsOf(sheet: Worksheet, { task, text, measure, isAnswered }: Mark, student: string): Promise<Texts> {
  const shown = (source: string): Promise<unknown> => excerpt(sheet, task, source, student);
  if (task.kind === "challenge") {
    return { prompt: await shown(task.task), written: "", outcome: say.rounds(measure ?? 0, task.rounds.length) };
  }
  if (task.kind === "figure") {
    const outcome = isAnswered ? say.distance(words.number(measure as number), task.within) : "";
    return { prompt: await shown(task.caption), written: "", outcome };
  }
  const right = measure === undefined ? await shown(task.answer) : words.number(measure);
  return {
    prompt: await shown(task.ask),
    // Only the teacher's own words are Markdown. Anything else in a student's file stays text.
    written: task.choices.includes(text) ? await shown(text) : text,
    outcome: task.answer && html`${say.right} ${right}`,
  };
}

export class AnswerDialog extends Dialog {
  readonly #changed: () => void;
  #sheet!: Worksheet;
  #rows: Row[] = [];
  #place = { row: 0, column: 0 };
  #texts!: Texts;
  #problem = "";

  constructor(changed: () => void) {
    super("answer", say.answerTitle);
    this.#changed = changed;
  }

  async open(sheet: Worksheet, rows: Row[], row: number, column: number): Promise<void> {
    const texts = await textsOf(sheet, rows[row].marks[column], identityOf(rows[row].handIn));
    this.#sheet = sheet;
    this.#rows = rows;
    this.#place = { row, column };
    this.#texts = texts;
    this.#problem = "";
    this.show();
    this.element.querySelector<HTMLInputElement>("#hand-mark")?.select();
  }

  protected content(): TemplateResult {
    const { row: index, column } = this.#place;
    const row = this.#rows[index];
    const mark = row.marks[column];
    const { task, text, isAnswered, scenes } = mark;
    const { prompt, written, outcome } = this.#texts;
    const step = (by: number, label: string): TemplateResult =>
      html`<button type="button" data-repeats ?disabled=${!this.#rows[index + by]} @click=${() => this.#step(by)}>${label}</button>`;
    const figures = scenes.map(
      (scene) => html`<posterior-lab scene=${JSON.stringify(withAnswersHidden(scene, false))}></posterior-lab>`,
    );
    return html`<h3>${row.name} <small>${say.heading(task)} · ${row.handIn.id ? `${row.handIn.id} · ` : ""}${row.file}</small></h3>
      <p>${prompt}</p>
      ${text || !isAnswered ? html`<p class="written" tabindex="0">${isAnswered ? written : html`<i>${say.unanswered}</i>`}</p>` : nothing}
      <form class="buttons" @submit=${(event: Event) => this.#onEnter(event)}>
        ${takesHandMark(mark) ? keyed(mark, this.#markField(mark)) : html`<span><b>${say.earned(mark.points ?? 0, task.points)}</b> ${outcome}</span>`}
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
