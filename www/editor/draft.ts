// The worksheet that the teacher is writing: its text, what that reads as, and its mistakes.

import { recall, remember, watch } from "../core/storage.js";
import { words } from "../words/editor.js";
import { check } from "../worksheet/check.js";
import type { Measure } from "../worksheet/facts.js";
import { errorsIn, type Mistake } from "../worksheet/mistake.js";
import { readWorksheet, type Worksheet } from "../worksheet/read.js";
import { type Edit, edited } from "./edits.js";
import { measure } from "./engine.js";
import { TextEditor } from "./text.js";

const KEY = "worksheet:draft";
const MILLISECONDS_AFTER_TYPING = 250;

/** It sends "read" when the text has been read anew, "checked" when its mistakes are known, and "moved" with the cursor. */
export class Draft extends EventTarget {
  readonly editor: TextEditor;
  mistakes: Mistake[] = [];
  /** Whether the browser has the text as it now is. */
  isKept = true;
  #sheet: Worksheet | undefined;
  #checked: Worksheet | undefined;
  #isFollowing = false;
  #timer: number | undefined;

  constructor(parent: HTMLElement) {
    super();
    this.editor = new TextEditor(parent, recall(KEY) ?? words.blank, {
      changed: () => this.#onChange(),
      moved: () => this.dispatchEvent(new Event("moved")),
    });
    // Two tabs share the one draft, so that neither writes over the other's work.
    watch(KEY, () => {
      this.#isFollowing = true;
      this.editor.replace(recall(KEY) ?? this.editor.text);
      this.#isFollowing = false;
    });
  }

  get sheet(): Worksheet {
    this.#sheet ??= readWorksheet(this.editor.text);
    return this.#sheet;
  }

  /** The line after which a new block goes: the cursor's, or the last while that is still above the text. */
  get place(): number {
    const first = this.sheet.tokens[0]?.map?.[0] ?? Infinity;
    return this.editor.line > first ? this.editor.line : Infinity;
  }

  change(edit: Edit): void {
    this.editor.replace(edited(this.editor.text, edit));
    this.refresh();
  }

  /** Makes an edit, and leaves the cursor on its last line that is not empty. */
  apply(edit: Edit, selected?: string): void {
    this.change(edit);
    this.editor.goTo(edit.from + edit.text.trimEnd().split("\n").length, selected);
  }

  /** Takes another text in the place of this one. Undo goes back. */
  open(text: string): void {
    this.editor.replace(readWorksheet(text).text);
    this.editor.goTo(1);
    this.refresh();
  }

  /** Reads and checks the text as it now is. */
  async refresh(): Promise<void> {
    clearTimeout(this.#timer);
    const { sheet } = this;
    this.dispatchEvent(new Event("read"));
    // Once the text has changed again, the rest of this check runs no scene.
    const whileCurrent: Measure = (scene) => (sheet === this.#sheet ? measure(scene) : Promise.reject(new Error()));
    const { mistakes } = await check(sheet, whileCurrent);
    if (sheet !== this.#sheet) return;
    this.#checked = sheet;
    this.mistakes = mistakes.toSorted((a, b) => a.line - b.line);
    this.editor.mark(this.mistakes);
    this.dispatchEvent(new Event("checked"));
  }

  /** The worksheet, once it has been checked. Throws if it has an error. */
  async withoutErrors(): Promise<Worksheet> {
    while (this.#checked !== this.sheet) {
      await new Promise((resolve) => this.addEventListener("checked", resolve, { once: true }));
    }
    const [error] = errorsIn(this.mistakes);
    if (error) throw new Error(words.mendFirst(error.line, error.message));
    return this.sheet;
  }

  #onChange(): void {
    this.#sheet = undefined;
    // To write back what came from another tab could undo what has been typed there since.
    if (!this.#isFollowing) this.isKept = remember(KEY, this.editor.text);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.refresh(), MILLISECONDS_AFTER_TYPING);
  }
}
