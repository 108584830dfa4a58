// Changes to a worksheet's text, made for a teacher who need not know YAML.

import { Document, isCollection, isMap, parseDocument, visit } from "yaml";
import type { Block, Kind } from "../worksheet/blocks.js";
import { FRONT_MATTER, indentOf, type Settings, type Worksheet } from "../worksheet/read.js";

/** Puts `text` in the place of the lines from `from` up to `to`, counted from 0. */
export interface Edit {
  from: number;
  to: number;
  text: string;
}

/** With a width, a list that is too long for it would get a line for each number. */
const FORMAT = { lineWidth: 0, flowCollectionPadding: false };

export function edited(text: string, { from, to, text: inserted }: Edit): string {
  const lines = text.split("\n");
  return [...lines.slice(0, from), inserted, ...lines.slice(to)].join("\n");
}

/** As a block, a map has a line for each of its own entries. All else stands on one line. */
function nodeOf(document: Document, value: unknown, isBlock: boolean): unknown {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, (_, inner) => {
    if (isCollection(inner)) inner.flow = inner !== node || !isBlock || !isMap(inner);
  });
  return node;
}

/** Sets values under paths such as "phrases/rare". The comments and the layout of all else stay. */
function withValues(document: Document, values: Record<string, unknown>): string {
  for (const [key, value] of Object.entries(values)) {
    const path = key.split("/");
    if (value !== undefined && value !== "") document.setIn(path, nodeOf(document, value, path.length === 1));
  }
  return document.toString(FORMAT).trimEnd();
}

export const blockText = (kind: Kind, values: Record<string, unknown>): string =>
  `\`\`\`${kind}\n${withValues(new Document({}), values)}\n\`\`\``;

export function changeBlock({ text, tokens }: Worksheet, block: Block, values: Record<string, unknown>): Edit {
  const content = tokens.find(({ meta }) => meta?.block === block)?.content ?? "";
  const indent = indentOf(block, text.split("\n"));
  const yaml = withValues(parseDocument(content), values);
  return { from: block.line, to: block.lastLine - 1, text: yaml.replace(/^/gm, indent) };
}

/** Adds a paragraph or a block after whatever is on `line`, counted from 1, or else at the end. */
export function insertAfter({ text, tokens }: Worksheet, line: number, added: string): Edit {
  const lines = text.split("\n");
  const spans = tokens.flatMap(({ level, map }) => (level === 0 && map ? [map] : []));
  let from = spans.findLast(([start]) => start < line)?.[1] ?? lines.length;
  let to = from;
  while (from > 0 && !lines[from - 1].trim()) from--;
  while (to < lines.length && !lines[to].trim()) to++;
  return { from, to, text: `\n${added}\n` };
}

export function changeSetting({ text }: Worksheet, name: keyof Settings, value: boolean): Edit {
  const [whole, , yaml] = FRONT_MATTER.exec(text) ?? [];
  const front = `---\n${withValues(parseDocument(yaml || "version: 1"), { [name]: value })}\n---`;
  return whole ? { from: 0, to: whole.split("\n").length, text: front } : { from: 0, to: 0, text: `${front}\n` };
}
