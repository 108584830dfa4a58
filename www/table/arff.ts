// Weka's ARFF. Papa Parse cannot read its rows, which mix two kinds of quote, escapes and comments.

import { reasons, words } from "../words/table.js";
import type { Layout } from "./layout.js";
import { MAX_COLUMNS } from "./limits.js";
import type { Heading, Row } from "./rows.js";
import { each, type Steps } from "./steps.js";

/** A comment, a quoted word, a bare word, a brace, or a quote that is not closed. Commas and spaces separate them. */
const TOKEN = /%.*|'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"|[^\s,{}%'"][^\s,{}%]*|[{}'"]/g;

export function isArff(lines: string[]): boolean {
  return /^\s*@(relation|attribute)\s/i.test(lines.find((line) => /^\s*[^%\s]/.test(line)) ?? "");
}

function tokensOf(text: string, line: number): string[] {
  const tokens = text.match(TOKEN)?.filter((token) => !token.startsWith("%")) ?? [];
  if (tokens.some((token) => token === "'" || token === '"')) throw new Error(words.openQuote(line));
  return tokens;
}

function unquoted(token: string): string {
  if (!/^['"]/.test(token)) return token;
  return token
    .slice(1, -1)
    .replace(/\\(.)/g, (_, escaped) => ("nrt".includes(escaped) ? " " : escaped))
    .trim();
}

function readAttribute([name = "", type = "", ...rest]: string[]): Heading {
  if (type.toLowerCase() === "relational") throw new Error(words.relational(unquoted(name)));
  return { name: unquoted(name), values: type === "{" ? rest.slice(0, -1).map(unquoted) : undefined };
}

function readInstance(tokens: string[], line: number, width: number): Row {
  if (tokens[0] === "{") throw new Error(words.sparseRow(line));
  if (tokens.includes("{")) throw new Error(words.weightedRow(line));
  const row = { line, cells: tokens.map((token) => (token === "?" ? "" : unquoted(token))), startsWithQuote: false };
  return tokens.length === width ? row : { ...row, fault: reasons.miscounted(tokens.length, width) };
}

export function* readArff(lines: string[]): Steps<Layout> {
  const headings: Heading[] = [];
  const rows: Row[] = [];
  let isData = false;
  yield* each(lines, (written, i) => {
    const line = i + 1;
    const tokens = tokensOf(written, line);
    if (tokens.length === 0) return;
    const keyword = tokens[0].toLowerCase();
    if (isData) rows.push(readInstance(tokens, line, headings.length));
    else if (keyword === "@attribute") headings.push(readAttribute(tokens.slice(1)));
    else if (keyword === "@data") isData = true;
    else if (keyword !== "@relation") throw new Error(words.notAttribute(line));
    if (headings.length > MAX_COLUMNS) throw new Error(words.tooWide(MAX_COLUMNS));
  });
  return { headings, rows, separator: ",", decimal: "." };
}
