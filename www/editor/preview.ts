// The draft as students will see it, with the teacher's own line under each block.

import { html, nothing, render, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import { elementFrom, labOf } from "../reader/parts.js";
import { SheetView } from "../reader/sheet-view.js";
import { emptyStore } from "../reader/store.js";
import { words } from "../words/editor.js";
import { type Block, type Exhibit, openingOf, type Question, writtenScene } from "../worksheet/blocks.js";
import { changed, changesBetween } from "../worksheet/changes.js";
import { editionOf } from "../worksheet/copy.js";
import { lineBreaksIn } from "../worksheet/mistake.js";
import { exhibitAt } from "../worksheet/read.js";
import { rightNumber } from "../worksheet/solution.js";
import { attempt } from "./attempt.js";
import type { Draft } from "./draft.js";
import { measure, run } from "./engine.js";
import { excerpt } from "./excerpt.js";
import { addStep } from "./figures.js";
import { LabDialog } from "./lab-dialog.js";
import { VaryDialog } from "./vary-dialog.js";

const say = words.preview;

export class Preview {
  readonly lab: LabDialog;
  readonly #vary: VaryDialog;
  readonly #pane: HTMLElement;
  readonly #draft: Draft;
  readonly #view: SheetView;
  /** Each block's values when it was last shown. */
  #shown = new Map<string, string>();

  constructor(pane: HTMLElement, draft: Draft) {
    this.#pane = pane;
    this.#draft = draft;
    this.lab = new LabDialog(draft);
    this.#vary = new VaryDialog(draft);
    this.#view = new SheetView(pane.querySelector("article") as HTMLElement, {
      store: emptyStore(),
      measure,
      hasLab: false,
      edition: () => editionOf(draft.sheet),
      rendered: (student) => this.#addTools(student),
    });
    draft.addEventListener("read", () => this.#show());
    draft.addEventListener("moved", () => this.#followCursor());
  }

  #show(): void {
    const { sheet } = this.#draft;
    const shown = new Map(sheet.blocks.map(({ key, written }) => [key, JSON.stringify(written)]));
    for (const [key, written] of this.#shown) if (shown.get(key) !== written) this.#view.forget(key);
    this.#shown = shown;
    this.#view.show(sheet);
    this.#followCursor();
  }

  #elementOf({ key }: Block): HTMLElement | null {
    return this.#pane.querySelector(`[data-key="${key}"]`);
  }

  #addTools(student: string): void {
    for (const block of this.#draft.sheet.blocks) {
      const element = this.#elementOf(block);
      const line =
        element?.querySelector<HTMLElement>(".teacher") ?? element?.appendChild(elementFrom('<p class="teacher"></p>'));
      if (line) render(block.kind === "question" ? this.#answer(block, student) : this.#tools(block, student), line);
    }
  }

  #answer(question: Question, student: string): unknown {
    if (!question.answer) return say.byHand;
    const { sheet } = this.#draft;
    const exhibit = exhibitAt(sheet, question.line);
    const right =
      question.form === "choice"
        ? excerpt(sheet, question, question.answer, student)
        : rightNumber(question.answer, exhibit && openingOf(exhibit, student), measure).then(words.number);
    return html`<span>${say.answer} ${until(right.catch(() => "?"))}</span>`;
  }

  #tools(exhibit: Exhibit, student: string): TemplateResult {
    const keepStep = async (): Promise<void> => {
      // What the teacher has done to the figure counts, and not the numbers of a student whose name was tried.
      const [own, opening] = await Promise.all([
        run("complete", writtenScene(exhibit)),
        run("complete", openingOf(exhibit, student)),
      ]);
      const done = changesBetween(opening, await run("complete", labOf(this.#elementOf(exhibit) as Element).scene));
      await addStep(this.#draft, exhibit.key, await run("complete", changed(own, done)));
    };
    const tool = (label: string, act: () => Promise<void>): TemplateResult =>
      html`<button type="button" @click=${() => attempt(act)}>${label}</button>`;
    return html`${tool(say.change, () => this.lab.open(exhibit))}
      ${exhibit.kind === "figure" ? tool(say.step, keepStep) : nothing}${tool(say.vary, () => this.#vary.open(exhibit))}`;
  }

  /** Brings into sight the block that the cursor is in, or about the place that it has between two blocks. */
  #followCursor(): void {
    const { sheet, editor } = this.#draft;
    const pane = this.#pane;
    const origin = pane.getBoundingClientRect().top - pane.scrollTop;
    const places = sheet.blocks.flatMap((block) => {
      const box = this.#elementOf(block)?.getBoundingClientRect();
      const middle = box && (box.top + box.bottom) / 2 - origin;
      if (!box || middle === undefined) return [];
      return [
        [block.line - 1, box.top - origin],
        [block.line, middle],
        [block.lastLine, middle],
        [block.lastLine + 1, box.bottom - origin],
      ];
    });
    const end = pane.querySelector(".ending")?.getBoundingClientRect().top;
    const anchors = [[0, 0], ...places, [lineBreaksIn(sheet.text) + 2, end ? end - origin : pane.scrollHeight]];
    const next = anchors.findIndex(([line]) => line >= editor.line);
    if (next < 1) return;
    const [[from, top], [to, bottom]] = anchors.slice(next - 1);
    const place = top + ((bottom - top) * (editor.line - from)) / (to - from) - pane.clientHeight / 2;
    if (Math.abs(place - pane.scrollTop) > pane.clientHeight / 3) pane.scrollTo({ top: place });
  }
}
