// From Markdown to a worksheet: its settings, its blocks, and the tokens of its text. No scene is run here.

import type { Env, Token } from "markdown-it";
import { words } from "../words/worksheet.js";
import { type Block, type Exhibit, isKind, readBlock } from "./blocks.js";
import { Keys } from "./keys.js";
import { LIMITS, lengthWithoutImages } from "./limits.js";
import { markdown } from "./markdown.js";
import { lineBreaksIn, type Mistake, mistakeOf } from "./mistake.js";
import { readYaml } from "./yaml.js";

const VERSION = 1;

/** It catches the empty lines above it, and its YAML. */
export const FRONT_MATTER = /^(\s*)---[ \t]*\n((?:.*\n)*?)---[ \t]*(?=\n|$)/;
const CLOSING_FENCE = /^[\s>]*(`{3,}|~{3,})\s*$/;

export interface Settings {
  marked: boolean;
  scores: boolean;
}

export interface Worksheet extends Settings {
  /** With plain line ends. */
  text: string;
  title: string;
  /** The text after the title. The token of a block has that block as its `meta.block`. */
  tokens: Token[];
  references: Env["references"];
  blocks: Block[];
  mistakes: Mistake[];
  /** If so, what is wrong with a phrase or a formula may only follow from that, and is not told yet. */
  hasUnreadFigure: boolean;
}

export const exhibitsOf = ({ blocks }: Worksheet): Exhibit[] => blocks.filter((block) => block.kind !== "question");

/** Text and questions belong to the figure above them, or else to the first. */
export function exhibitAt(sheet: Worksheet, line: number): Exhibit | undefined {
  const exhibits = exhibitsOf(sheet);
  return exhibits.findLast((exhibit) => exhibit.line <= line) ?? exhibits[0];
}

/** The blocks that a student answers. */
export const tasksOf = ({ blocks }: Worksheet): Block[] =>
  blocks.filter((block) => block.kind !== "figure" || block.asksForSketch);

export const varies = (sheet: Worksheet): boolean => exhibitsOf(sheet).some(({ vary }) => Object.keys(vary).length > 0);

/** A block in a list or a quotation has its lines indented as its closing fence is. */
export const indentOf = ({ lastLine }: Block, lines: string[]): string =>
  /^[\s>]*/.exec(lines[lastLine - 1])?.[0] ?? "";

/** Only the text up to the last end of a comment is searched, so that a run of unclosed ones costs no time. */
export function withoutComments(text: string, replacement = ""): string {
  const end = text.lastIndexOf("-->") + "-->".length;
  return text.slice(0, end).replace(/<!--.*?-->/gs, replacement) + text.slice(end);
}

/** Returns the text with empty lines in the place of the front matter. */
function readFrontMatter(sheet: Worksheet): string {
  const [whole = "", above = "", yaml = ""] = FRONT_MATTER.exec(sheet.text) ?? [];
  const line = lineBreaksIn(above) + 1;
  const front = readYaml(yaml, line + 1);
  const { version = VERSION } = front.values;
  if (version !== VERSION)
    throw new Error(words.otherVersion(typeof version === "string" ? version : JSON.stringify(version)));
  const keys = new Keys(front, line, words.frontMatter, [], ["version", "title", "marked", "scores"]);
  sheet.title = keys.text("title");
  sheet.marked = keys.flag("marked") ?? false;
  sheet.scores = keys.flag("scores") ?? true;
  return "\n".repeat(lineBreaksIn(whole)) + sheet.text.slice(whole.length);
}

function readTokens(sheet: Worksheet): void {
  if (sheet.text.length > LIMITS.characters) throw new Error(words.tooMany.characters(LIMITS.characters));
  if (lineBreaksIn(sheet.text) > LIMITS.lines) throw new Error(words.tooMany.lines(LIMITS.lines));
  const env: Env = {};
  const tokens: Token[] = [];
  markdown.block.parse(readFrontMatter(sheet), markdown, env, tokens);
  const prose = tokens.reduce(
    (sum, { type, content }) => sum + 1 + (type === "fence" ? 0 : lengthWithoutImages(content)),
    0,
  );
  if (prose > LIMITS.prose) throw new Error(words.tooMany.prose(LIMITS.prose));

  const first = tokens.findIndex(({ type, content }) => type !== "html_block" || withoutComments(content).trim());
  if (tokens[first]?.tag === "h1") sheet.title = tokens.splice(first, 3)[1].content;
  if (!sheet.title) sheet.mistakes.push({ line: 1, message: words.noTitle, severity: "warning" });
  sheet.title ||= words.untitled;
  Object.assign(sheet, { tokens, references: env.references });
}

/** What was meant as a block or a setting, and would be shown to students as text, answers and all. */
function refuseStrays({ type, info, content }: Token): void {
  const text = type === "html_block" ? withoutComments(content) : content;
  if (type === "html_block" && text.includes("<!--")) throw new Error(words.openComment);
  if (type === "fence" && !/^ya?ml$/i.test(info.trim()) && /^(scene|ask):/m.test(text)) {
    throw new Error(words.unknownBlock(info.trim()));
  }
  if (/^[ \t]*(```|~~~)+[ \t]*(figure|challenge|question)[ \t]*$/im.test(text)) throw new Error(words.strayBlock);
  if (type === "inline" && /^(marked|scores): *(true|false) *$/im.test(text)) throw new Error(words.straySetting);
}

function readBlocks(sheet: Worksheet): void {
  const counts = { figure: 0, challenge: 0, question: 0 };
  const lines = sheet.text.split("\n");
  const phrases = new Set<string>();
  let size = 0;
  let line = 1;
  for (const token of sheet.tokens) {
    line = token.map ? token.map[0] + 1 : line;
    const kind = token.type === "fence" ? token.info.trim().toLowerCase() : "";
    try {
      if (!isKind(kind)) {
        refuseStrays(token);
        continue;
      }
      token.meta = {};
      const place = { count: ++counts[kind], line, lastLine: token.map?.[1] ?? line };
      if (counts.figure + counts.challenge + counts.question > LIMITS.blocks) {
        throw new Error(words.tooMany.blocks(LIMITS.blocks));
      }
      if (place.lastLine === line || !CLOSING_FENCE.test(lines[place.lastLine - 1])) throw new Error(words.openBlock);
      const yaml = readYaml(token.content, line + 1);
      size += yaml.size;
      if (size > LIMITS.values) throw new Error(words.tooMany.values(LIMITS.values));
      const block = readBlock(kind, yaml, place, sheet.scores);
      for (const name of block.kind === "figure" ? Object.keys(block.phrases) : []) {
        if (phrases.has(name)) throw new Error(words.twinPhrases(name));
        phrases.add(name);
      }
      token.meta = { block };
      sheet.blocks.push(block);
    } catch (error) {
      sheet.mistakes.push(mistakeOf(error, line));
      sheet.hasUnreadFigure ||= token.type === "fence" && kind !== "question";
      if (size > LIMITS.values || sheet.mistakes.length > LIMITS.entries) return;
    }
  }
}

/** Never throws: what cannot be read is left out, and is among the `mistakes`. */
export function readWorksheet(source: string): Worksheet {
  const text = source.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
  const nothing = { title: "", tokens: [], references: undefined, blocks: [], mistakes: [], hasUnreadFigure: false };
  const sheet: Worksheet = { ...nothing, text, marked: false, scores: true };
  try {
    readTokens(sheet);
    readBlocks(sheet);
  } catch (error) {
    sheet.mistakes.push(mistakeOf(error, 1));
  }
  return sheet;
}
