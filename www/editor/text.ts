// The worksheet's text, in CodeMirror.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorSelection } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, MatchDecorator, ViewPlugin, WidgetType } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { words } from "../words/editor.js";
import type { Mistake } from "../worksheet/mistake.js";

const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: "700" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: [tags.processingInstruction, tags.url, tags.comment], color: "var(--muted)" },
  { tag: tags.labelName, color: "var(--fit-2)", fontWeight: "700" },
  { tag: tags.monospace, color: "var(--fit-7)" },
]);

class Ellipsis extends WidgetType {
  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { textContent: "…" });
  }
}

/** An image's data, or a table's numbers, would fill many screens. */
const longData = new MatchDecorator({
  regexp: /;base64,[\w+/=]{40,}|\d[-\d.e,[\] ]{600,}\d/g,
  decoration: Decoration.replace({ widget: new Ellipsis() }),
  maxLength: Infinity,
});
const foldedData = ViewPlugin.define(
  (view) => ({
    folds: longData.createDeco(view),
    update(update) {
      this.folds = longData.updateDeco(update, this.folds);
    },
  }),
  {
    decorations: ({ folds }) => folds,
    provide: (plugin) => EditorView.atomicRanges.of((view) => view.plugin(plugin)?.folds ?? Decoration.none),
  },
);

interface Listener {
  changed(): void;
  /** The cursor has gone to another place. */
  moved(): void;
}

export class TextEditor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, text: string, listener: Listener) {
    const extensions = [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      lineNumbers(),
      lintGutter(),
      markdownLanguage,
      syntaxHighlighting(HIGHLIGHTS),
      foldedData,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": words.text, tabindex: "0" }),
      // A dropped file is the page's to open, and is not pasted in.
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
      EditorView.updateListener.of(({ docChanged, selectionSet }) => {
        if (docChanged) listener.changed();
        else if (selectionSet) listener.moved();
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** The cursor's line, counted from 1. */
  get line(): number {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** Replaces only what differs, as one step of undo. */
  replace(text: string): void {
    const old = this.text;
    const most = Math.min(old.length, text.length);
    let start = 0;
    let end = 0;
    while (start < most && old[start] === text[start]) start++;
    while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
    const changes = { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Puts the cursor at the end of a line, or selects some of its words. */
  goTo(line: number, selected = ""): void {
    const { from, to, text } = this.#lineAt(line);
    const start = selected ? from + text.lastIndexOf(selected) : to;
    this.#view.dispatch({ selection: EditorSelection.range(start, start + selected.length), scrollIntoView: true });
  }

  focus(): void {
    this.#view.focus();
  }

  undo(): void {
    undo(this.#view);
  }

  redo(): void {
    redo(this.#view);
  }

  mark(mistakes: Mistake[]): void {
    const diagnostics = mistakes.map(({ line, message, severity }) => {
      const { from, to } = this.#lineAt(line);
      return { from, to, message, severity };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  #lineAt(line: number): { from: number; to: number; text: string } {
    const { doc } = this.#view.state;
    return doc.line(Math.min(Math.max(line, 1), doc.lines));
  }
}
