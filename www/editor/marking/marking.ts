// The page on which a class's files are marked against the draft.

import { html, nothing, render, type TemplateResult } from "lit";
import { UTF8 } from "../../export/csv.js";
import { messageOf } from "../../page/dialog.js";
import { download } from "../../page/output.js";
import { fileButton } from "../../page/widgets.js";
import { words } from "../../words/editor.js";
import { unpacked } from "../../worksheet/archive.js";
import { markClass, marksCsv } from "../../worksheet/class.js";
import { fileName } from "../../worksheet/file.js";
import { tasksOf, type Worksheet } from "../../worksheet/read.js";
import type { Table } from "../../worksheet/roster.js";
import type { Source } from "../../worksheet/source.js";
import { attempt } from "../attempt.js";
import type { Draft } from "../draft.js";
import { measure } from "../engine.js";
import { sourceOf } from "../files.js";
import { AnswerDialog } from "./answer-dialog.js";
import { recallMarks } from "./hand-marks.js";
import { SketchesDialog } from "./sketches-dialog.js";
import { table } from "./table.js";

const say = words.marking;
const MILLISECONDS_PER_SLICE = 30;

type State =
  | { is: "empty" }
  | { is: "refused"; problem: string }
  | { is: "marking"; done: number }
  | ({ is: "marked"; sheet: Worksheet } & Table);

export class Marking {
  readonly #element: HTMLElement;
  readonly #draft: Draft;
  readonly #answer = new AnswerDialog(() => this.#show());
  readonly #sketches = new SketchesDialog();
  #sources: Source[] = [];
  #state: State = { is: "empty" };
  #against: Worksheet | undefined;
  #running = new AbortController();

  constructor(element: HTMLElement, draft: Draft) {
    this.#element = element;
    this.#draft = draft;
  }

  async add(files: File[]): Promise<void> {
    const added = await unpacked(files.map(sourceOf));
    this.#sources = [...this.#sources, ...added];
    await this.#mark();
  }

  /** Marks the files again if the worksheet has changed since. */
  follow(): void {
    if (this.#against !== this.#draft.sheet) this.#mark();
  }

  async #mark(): Promise<void> {
    this.#against = this.#draft.sheet;
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const enter = (state: State): void => {
      if (signal.aborted) return;
      this.#state = state;
      this.#show();
    };
    if (this.#sources.length === 0) return enter({ is: "empty" });

    let rested = performance.now();
    const progress = async (done: number): Promise<void> => {
      signal.throwIfAborted();
      if (performance.now() - rested < MILLISECONDS_PER_SLICE) return;
      enter({ is: "marking", done });
      // A hidden tab has nobody to answer, and its timers are slowed to one a second.
      if (!document.hidden) await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    };
    try {
      enter({ is: "marking", done: 0 });
      const sheet = await this.#draft.withoutErrors();
      const marked = await markClass(sheet, this.#sources, measure, progress);
      marked.rows.forEach(recallMarks);
      enter({ is: "marked", sheet, ...marked });
    } catch (error) {
      enter({ is: "refused", problem: messageOf(error) });
    }
  }

  #clear(): void {
    this.#sources = [];
    this.#mark();
    this.#element.querySelector("button")?.focus();
  }

  #show(): void {
    const state = this.#state;
    const choose = fileButton(say.choose, ".json,.zip", (...files) => attempt(() => this.add(files)), true);
    const clear = html`<button type="button" class="quiet" @click=${() => this.#clear()}>${state.is === "marking" ? say.stop : say.clear}</button>`;
    const invitation = html`<div class="source empty"><p>${say.invitation}</p>${choose}<small>${say.help}</small></div>`;
    render(
      html`<h1>${this.#draft.sheet.title}</h1>
        <div class="summary">
          <p role="status">${this.#summary()}</p>
          ${state.is === "empty" ? nothing : [clear, choose]}
          ${state.is === "marked" && state.rows.length > 0 ? html`<button type="button" class="primary" @click=${() => this.#save(state)}>${say.csv}</button>` : nothing}
        </div>
        ${state.is === "empty" ? invitation : this.#body(state)}`,
      this.#element,
    );
  }

  #summary(): string {
    const state = this.#state;
    if (state.is === "marking") return say.marking(this.#sources.length);
    if (state.is !== "marked") return "";
    const waiting = state.rows.flatMap(({ marks }) => marks).filter(({ points }) => points === undefined);
    return say.marked(state.rows.length, waiting.length);
  }

  #body(state: Exclude<State, { is: "empty" }>): TemplateResult {
    if (state.is === "refused") return html`<p class="problem" role="alert">${state.problem}</p>`;
    if (state.is === "marking") {
      return html`<progress aria-label=${say.progress} max=${this.#sources.length} value=${state.done}></progress>`;
    }
    const { sheet, rows, refused, doubts } = state;
    const refusals = html`<section class="problem" aria-labelledby="refused" tabindex="0">
      <h2 id="refused">${say.refused(refused.length)}</h2>
      <ul>${refused.map(({ file, reason }) => html`<li><b>${file}</b>: ${reason}</li>`)}</ul>
    </section>`;
    const marks = table(tasksOf(sheet), rows, {
      openAnswer: (row, column) => attempt(() => this.#answer.open(sheet, rows, row, column)),
      openSketches: (task, column) => attempt(() => this.#sketches.open(task, rows, column)),
    });
    const namesakes = html`<section class="problem" aria-label=${say.namesakes} tabindex="0">
      ${doubts.map((doubt) => html`<p>${doubt}</p>`)}
    </section>`;
    return html`${refused.length > 0 ? refusals : nothing}${doubts.length > 0 ? namesakes : nothing}
      ${rows.length > 0 ? marks : nothing}`;
  }

  #save({ sheet, rows }: { sheet: Worksheet } & Table): void {
    download(new File([UTF8 + marksCsv(sheet, rows)], fileName("csv", sheet.title, say.marks), { type: "text/csv" }));
  }
}
