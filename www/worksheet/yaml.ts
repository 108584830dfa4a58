// The YAML of a block or of the front matter, within limits, and with the line of each key.

import { Composer, type CST, type Document, isMap, isScalar, isSeq, Lexer, Parser } from "yaml";
import { words } from "../words/worksheet.js";
import { LIMITS } from "./limits.js";
import { LineError, lineBreaksIn } from "./mistake.js";

/** In a list such as [1, 2] each value comes with a marker, a comma and a space. */
const LEXEMES_PER_VALUE = 4;

/** A student's copy is JSON, which has no sets, dates or bytes for a tag to make. The library is to print no warnings. */
const OPTIONS = { resolveKnownTags: false, logLevel: "error" } as const;

export interface Yaml {
  values: Record<string, unknown>;
  /** The same, but where a value or a list's item is a number or a flag, as it was typed: 0.50 stays "0.50". */
  texts: Record<string, unknown>;
  /** The line of each key, counted from 0. */
  offsets: Record<string, number>;
  /** How many values there are in all. */
  size: number;
}

/** The library has no limits of its own on depth, and looks for a repeated key by comparing every pair. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let lexemes = 0;
  let keys = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (++lexemes > LEXEMES_PER_VALUE * LIMITS.values) throw new Error(words.tooMany.values(LIMITS.values));
    if (lexeme === ":" && ++keys > LIMITS.keys) throw new Error(words.tooMany.keys(LIMITS.keys));
    if (parser.stack.length > LIMITS.depth) throw new Error(words.tooMany.depth(LIMITS.depth));
    yield* parser.next(lexeme);
  }
  yield* parser.end();
}

/** An alias stands for its whole anchor, so a short text may be a huge value, or an endless one. */
function sizeOf(value: unknown): number {
  let values = 0;
  let characters = 0;
  const visit = (inner: unknown, depth: number): void => {
    if (depth > LIMITS.depth) throw new Error(words.tooMany.depth(LIMITS.depth));
    if (typeof inner === "string") characters += inner.length;
    if (characters > LIMITS.characters) throw new Error(words.tooMany.characters(LIMITS.characters));
    if (++values > LIMITS.values) throw new Error(words.tooMany.values(LIMITS.values));
    if (typeof inner === "object" && inner) for (const item of Object.values(inner)) visit(item, depth + 1);
  };
  visit(value, 0);
  return values;
}

function asTyped(node: unknown, value: unknown): unknown {
  if (isSeq(node) && Array.isArray(value)) return node.items.map((item, i) => asTyped(item, value[i]));
  return isScalar(node) && value !== null ? node.source : value;
}

/** An alias without an anchor, as in `*emphasis*`, is found only here. */
function valuesOf(document: Document): Yaml["values"] {
  try {
    return document.toJS() ?? {};
  } catch (cause) {
    throw new Error(words.badYaml((cause as Error).message), { cause });
  }
}

/** `line` is that of the text's first line. */
export function readYaml(text: string, line: number): Yaml {
  const offsetAt = (position: number): number => lineBreaksIn(text.slice(0, position).replace(/\n$/, " "));
  const [document, another]: Document.Parsed[] = [...new Composer(OPTIONS).compose(tokensOf(text), true, text.length)];
  const [error] = document.errors;
  if (error) throw new LineError(line + offsetAt(error.pos[0] + 1), words.badYaml(error.message));
  const values = valuesOf(document);
  const size = sizeOf(values);
  const { contents } = document;
  const isEmpty = size === 1 && typeof values === "object";
  if (another || !(isEmpty || isMap(contents))) throw new Error(words.notKeys);

  const pairs = isMap(contents) ? contents.items.slice(0, LIMITS.entries) : [];
  const byKey = <T>(entry: (pair: (typeof pairs)[number]) => T): Record<string, T> =>
    Object.fromEntries(pairs.map((pair) => [String(pair.key), entry(pair)]));
  return {
    values,
    texts: byKey(({ key, value }) => asTyped(value, values[String(key)])),
    offsets: byKey(({ key }) => offsetAt((key?.range[0] ?? 0) + 1)),
    size,
  };
}
