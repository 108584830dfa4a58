// From a worksheet to its HTML. The lessons, the editor's preview and the student's page are all made here.

import type { Token } from "markdown-it";
import { words } from "../words/worksheet.js";
import { type Block, type Figure, openingOf } from "./blocks.js";
import { changed } from "./changes.js";
import { LIMITS } from "./limits.js";
import { type Context, escapeHtml, markdown } from "./markdown.js";
import * as markup from "./markup.js";
import { lineBreaksIn, type Mistake, mistakeOf } from "./mistake.js";
import type { Slot } from "./numbers.js";
import { exhibitAt, type Worksheet } from "./read.js";
import { SafeHtml } from "./safe-html.js";

export interface Options {
  /** Whose numbers the figures have. Without one, they have the teacher's. */
  student?: string;
  /** The anchor and the number of a worksheet that is one of several in a page. */
  chapter?: { id: string; number: number };
  /** Whether the lab is beside the page. */
  hasLab?: boolean;
  /** What to print in each slot. Without it, the page's script fills them. */
  numbers?: Map<string, string>;
}

export interface Rendering {
  title: string;
  html: string;
  slots: Slot[];
  /** The line on which each phrase is last used. */
  mentions: Map<string, number>;
  mistakes: Mistake[];
}

type Excerpt = Pick<Rendering, "html" | "slots">;

class Renderer implements markup.Page {
  readonly marked: boolean;
  readonly leadsToLab: boolean;
  readonly student: string;
  readonly #sheet: Worksheet;
  readonly #options: Options;
  readonly #slots: Slot[] = [];
  readonly #mentions = new Map<string, number>();
  readonly #mistakes: Mistake[] = [];
  /** The label that each phrase first had, in the order of the text. */
  readonly #labels = new Map<string, string>();
  #line = 1;
  #spans = 0;
  #characters = 0;

  constructor(sheet: Worksheet, options: Options) {
    this.#sheet = sheet;
    this.#options = options;
    this.marked = sheet.marked;
    this.leadsToLab = !!options.hasLab && !sheet.marked && sheet.scores;
    this.student = options.student ?? "";
  }

  run(): Rendering {
    const { tokens, references } = this.#sheet;
    const safe = this.#safeHtml();
    const title = this.#inline(this.#sheet.title, 1, safe) + safe.close();
    // A figure lists its phrases, so the text goes first.
    const texts = tokens.map((token) => this.#text(token, safe));
    const rendered = texts.map((token) => (token.type === "fence" && token.meta ? this.#block(token) : token));
    const html = markdown.renderer.render(rendered, markdown.options, { references }) + safe.close();
    return { title, html, slots: this.#slots, mentions: this.#mentions, mistakes: this.#mistakes };
  }

  excerpt(block: Block, text: string): Excerpt {
    return { html: this.prose(block, "", text), slots: this.#slots };
  }

  idOf({ key }: Block): string {
    return `${this.#options.chapter?.id ?? "sheet"}-${key}`;
  }

  numberOf({ count }: Block): string {
    return this.#options.chapter ? `${this.#options.chapter.number}.${count}` : String(count);
  }

  prose(block: Block, key: string, text: string): string {
    const safe = this.#safeHtml();
    return this.#inline(text, block.lineOf(key), safe, block.kind === "question") + safe.close();
  }

  json(value: unknown): string {
    const json = JSON.stringify(value);
    this.#spend(json);
    return escapeHtml(json);
  }

  #spend({ length }: string): void {
    this.#characters += length;
    if (this.#characters > LIMITS.page) throw new Error(words.tooMany.page);
  }

  #text(token: Token, safe: SafeHtml): Token {
    const line = token.map ? token.map[0] + 1 : this.#line;
    this.#line = line;
    if (token.type === "inline") return asHtml(token, this.#inline(token.content, line, safe));
    const clean = (): string => safe.clean(token.content);
    if (token.type === "html_block") return asHtml(token, this.#orElse("", clean));
    if (!token.type.startsWith("heading")) return token;
    const level = this.#options.chapter ? 3 : Math.min(Math.max(Number(token.tag[1]), 2), 3);
    return Object.assign(Object.create(token), { tag: `h${level}` });
  }

  #block(token: Token): Token {
    const { block } = token.meta as { block?: Block };
    const broken = `<p class="broken">${words.brokenBlock}</p>`;
    if (!block) return asHtml(token, broken);
    this.#line = block.line;
    const html = this.#orElse(broken, () => {
      if (block.kind === "question") return markup.question(block, this, exhibitAt(this.#sheet, block.line));
      return block.kind === "figure"
        ? markup.figure(block, this, () => this.#cues(block))
        : markup.challenge(block, this);
    });
    return asHtml(token, html);
  }

  /** In the order of the text. A phrase that the text never uses comes last, under its own name. */
  #cues(figure: Figure): string[] {
    const used = [...this.#labels.keys()].filter((name) => Object.hasOwn(figure.phrases, name));
    const names = new Set([...used, ...Object.keys(figure.phrases)]);
    return [...names].map(
      (name) => `${this.#phraseTag(figure, name)}${this.#labels.get(name) ?? escapeHtml(name)}</a>`,
    );
  }

  #phraseTag(figure: Figure, name: string): string {
    const scene = changed(openingOf(figure, this.student), figure.phrases[name]);
    return `<a class="phrase" href="#${this.idOf(figure)}" data-scene="${this.json(scene)}">`;
  }

  #figureWith(phrase: string): Figure {
    const figures = this.#sheet.blocks.filter((block) => block.kind === "figure");
    const figure = figures.find(({ phrases }) => Object.hasOwn(phrases, phrase));
    if (figure) return figure;
    const names = figures.flatMap(({ phrases }) => Object.keys(phrases));
    throw new Error(words.noPhrase(phrase, names));
  }

  #inline(source: string, line: number, html: SafeHtml, isQuestion = false): string {
    this.#line = line;
    if (this.#spans > LIMITS.spans || this.#characters > LIMITS.page) return "";
    const context: Context = {
      html,
      visit: (span) => {
        if (++this.#spans > LIMITS.spans) throw new Error(words.tooMany.spans(LIMITS.spans));
        this.#spend(span);
        this.#line = line + lineBreaksIn(source.slice(0, Math.max(0, source.indexOf(span))));
      },
      warn: (message) => this.#warn(message),
      number: (formula, phrase) => this.#number(formula, phrase, isQuestion),
      phrase: (name, label) => {
        if (this.#sheet.hasUnreadFigure) return '<a class="phrase">';
        const tag = this.#phraseTag(this.#figureWith(name), name);
        if (!this.#labels.has(name)) this.#labels.set(name, label);
        this.#mentions.set(name, line + lineBreaksIn(source));
        return tag;
      },
    };
    const { references } = this.#sheet;
    return this.#orElse(escapeHtml(source.slice(0, LIMITS.tex)), () =>
      markdown.renderInline(source, { context, references }),
    );
  }

  /** A question is about the opening state, so its numbers do not follow the figure. */
  #number(formula: string, phrase: string | undefined, isQuestion: boolean): string {
    if (this.#sheet.hasUnreadFigure) return "?";
    const exhibit = phrase ? this.#figureWith(phrase) : exhibitAt(this.#sheet, this.#line);
    if (!exhibit) throw new Error(words.noFigure);
    const kind = isQuestion ? "given" : phrase ? "fixed" : "live";
    const name = [kind, exhibit.key, phrase, formula].join(":");
    const changes = phrase ? (exhibit as Figure).phrases[phrase] : {};
    // A student must work from these, so no digit may be lost.
    const isInFull = isQuestion || Object.keys(exhibit.vary).includes(formula);
    this.#slots.push({ name, kind, isInFull, exhibit, changes, formula, line: this.#line });
    const value = this.#options.numbers?.get(name) ?? "…";
    if (kind !== "live") return `<span data-slot="${escapeHtml(name)}">${value}</span>`;
    return `<span class="live" data-figure="${this.idOf(exhibit)}" data-formula="${escapeHtml(formula)}"${isInFull ? " data-in-full" : ""}>${value}</span>`;
  }

  #safeHtml(): SafeHtml {
    return new SafeHtml((message) => this.#warn(message));
  }

  #warn(message: string): void {
    this.#mistakes.push({ line: this.#line, message, severity: "warning" });
  }

  #orElse(fallback: string, make: () => string): string {
    try {
      return make();
    } catch (error) {
      this.#mistakes.push(mistakeOf(error, this.#line));
      return fallback;
    }
  }
}

const asHtml = (token: Token, content: string): Token =>
  Object.assign(Object.create(token), { type: "html_block", content });

/** Never throws: a part with a mistake is shown as its text, or as a gap. */
export const render = (sheet: Worksheet, options: Options = {}): Rendering => new Renderer(sheet, options).run();

/** One of a block's texts alone, such as what it asks or one of its choices. */
export const renderExcerpt = (sheet: Worksheet, block: Block, text: string, options: Options = {}): Excerpt =>
  new Renderer(sheet, options).excerpt(block, text);
