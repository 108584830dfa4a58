// A worksheet as a student works on it, in the student's own page and in the editor's preview.

import { render as renderTemplate } from "lit";
import type { Stored } from "../core/storage.js";
import { download } from "../page/output.js";
import { words } from "../words/reader.js";
import {
  type Answers,
  answerFileText,
  type Drawing,
  identityOf,
  isAnswered,
  type Student,
} from "../worksheet/answers.js";
import type { Measure } from "../worksheet/facts.js";
import { fileName } from "../worksheet/file.js";
import { numberFor, type Slot } from "../worksheet/numbers.js";
import { tasksOf, varies, type Worksheet } from "../worksheet/read.js";
import { render } from "../worksheet/render.js";
import { answerKeeper } from "./answer-keeper.js";
import { Article } from "./article.js";
import { Attribution } from "./attribution.js";
import { ending, nameField } from "./hand-in.js";
import { elementFrom } from "./parts.js";
import { patch } from "./patch.js";
import { browserMark, type Store, type Work } from "./store.js";

/** A new name refits the figures that vary, which is too much for each letter. */
const MILLISECONDS_AFTER_TYPING = 300;

interface Surroundings {
  store: Store;
  measure: Measure;
  hasLab: boolean;
  edition(): string;
  /** Hears of each new rendering, once it is in the page. */
  rendered?(student: string): void;
}

export class SheetView {
  readonly #section = elementFrom('<section class="lesson worksheet"></section>');
  readonly #warning = elementFrom('<p class="warning" role="alert"></p>');
  readonly #article: Article;
  readonly #around: Surroundings;
  readonly #attribution: Attribution;
  #sheet!: Worksheet;
  #note = "";
  #file: File | undefined;
  #timer: number | undefined;

  constructor(element: HTMLElement, around: Surroundings) {
    this.#around = around;
    this.#attribution = new Attribution(around.store);
    element.append(this.#section, this.#warning);
    this.#article = new Article(
      element,
      answerKeeper((key) => this.#slotOf(key)),
      around.measure,
    );
    // The address holds the worksheet, so a link within the text must not change it.
    element.addEventListener(
      "click",
      (event) => (event.target as Element).closest('a[href^="#"]') && event.preventDefault(),
    );
  }

  /** Figures and fields whose source has not changed stay as they are. */
  show(sheet: Worksheet): void {
    this.#sheet = sheet;
    const student = identityOf(this.#work.student);
    const rendering = render(sheet, { student, hasLab: this.#around.hasLab });
    const hasTasks = tasksOf(sheet).length > 0;
    const name = hasTasks || varies(sheet) ? '<div class="student"></div>' : "";
    patch(
      this.#section,
      `<h1>${rendering.title}</h1>${name}${rendering.html}${hasTasks ? '<div class="ending"></div>' : ""}`,
    );
    this.#article.adopt();
    this.#showState();
    const field = this.#nameField;
    if (field && !field.matches(":focus")) field.value = this.#work.student.name;
    this.#fill(rendering.slots, student);
    this.#around.rendered?.(student);
    this.#article.refresh();
  }

  /** Drops the answers to a block that its author has just changed. */
  forget(key: string): void {
    delete this.#work.answers[key];
  }

  warn(message: string): void {
    if (this.#warning.textContent !== message) this.#warning.textContent = message;
  }

  get #work(): Work {
    return this.#attribution.work;
  }

  get #nameField(): HTMLInputElement | null {
    return this.#section.querySelector("#student-name");
  }

  get #typedStudent(): Student {
    return { name: this.#nameField?.value.trim() ?? "" };
  }

  #slotOf(key: string): Stored<Answers[string]> {
    const { answers } = this.#work;
    return {
      read: () => answers[key],
      write: (answer) => {
        if (JSON.stringify(answer) === JSON.stringify(answers[key])) return;
        if (answer === undefined) delete answers[key];
        else answers[key] = answer;
        this.#save();
      },
    };
  }

  async #save(): Promise<void> {
    this.#file = undefined;
    this.#showState();
    this.warn(await this.#around.store.save(this.#work));
  }

  async #fill(slots: Slot[], student: string): Promise<void> {
    const sheet = this.#sheet;
    const byName = new Map(slots.map((slot) => [slot.name, slot]));
    for (const span of this.#section.querySelectorAll<HTMLElement>("[data-slot]")) {
      const slot = byName.get(span.dataset.slot as string) as Slot;
      const text = await numberFor(slot, this.#around.measure, student).catch(() => "?");
      if (sheet !== this.#sheet || student !== identityOf(this.#work.student)) return;
      span.textContent = text;
    }
  }

  #showState(): void {
    const sheet = this.#sheet;
    const { student, answers } = this.#work;
    const tasks = tasksOf(sheet);
    const into = (selector: string, content: unknown): void => {
      const box = this.#section.querySelector<HTMLElement>(selector);
      if (box) renderTemplate(content, box);
    };
    const note = this.#note || (varies(sheet) && !student.id ? words.nameSetsNumbers : "");
    into(
      ".student",
      nameField(student, note, (event) => this.#onName(event)),
    );
    into(
      ".ending",
      ending({
        answered: tasks.filter(({ key }) => isAnswered(answers[key])).length,
        tasks: tasks.length,
        isInLms: !!student.id,
        isMarked: sheet.marked,
        file: this.#file,
        handIn: () => this.#handIn(),
        startAgain: () => this.#startAgain(),
      }),
    );
    for (const { key } of tasks.filter(({ kind }) => kind === "figure")) {
      const drawing = answers[key] as Drawing | undefined;
      const state = !drawing?.revealed ? "open" : isAnswered(drawing) ? "kept" : "missed";
      into(`[data-key="${key}"] .counts`, words.sketch[state]);
    }
  }

  #onName(event: Event): void {
    clearTimeout(this.#timer);
    // A name that is pasted or filled in comes whole.
    const isTyped = event instanceof InputEvent && (event.data ?? "").length <= 1;
    if (!isTyped) this.#takeName();
    // One that is still being typed may pass through someone else's.
    else if (!this.#around.store.answersOf(this.#typedStudent)) {
      this.#timer = window.setTimeout(() => this.#takeName(), MILLISECONDS_AFTER_TYPING);
    }
  }

  #takeName(): void {
    const student = this.#typedStudent;
    if (this.#work.student.id || student.name === this.#work.student.name) return;
    const renaming = this.#attribution.rename(student, this.#sheet);
    if (renaming !== "respelt") this.#note = renaming === "renumbered" ? words.numbersChanged : "";
    if (renaming === "restored") this.#removeBlocks();
    this.show(this.#sheet);
    this.#save();
  }

  #startAgain(): void {
    this.#attribution.startAgain(this.#sheet);
    this.#note = "";
    this.#removeBlocks();
    this.show(this.#sheet);
    this.#save();
    this.#nameField?.focus();
  }

  /** A block reads its answer only when it is made, so other work needs new blocks. */
  #removeBlocks(): void {
    for (const part of this.#section.querySelectorAll(":scope > :is([data-key], :has([data-key]))")) part.remove();
  }

  #handIn(): void {
    this.#takeName();
    const { student, answers } = this.#work;
    this.#note = student.name ? "" : words.needsName;
    if (student.name) {
      const { title } = this.#sheet;
      const edition = this.#around.edition();
      const time = new Date().toISOString();
      const text = answerFileText({ title, edition, ...student, time, browser: browserMark(edition), answers });
      this.#file = new File([text], fileName("json", title, student.name), { type: "application/json" });
      download(this.#file);
      this.#around.store.finish?.(this.#work);
    } else this.#nameField?.focus();
    this.#showState();
  }
}
