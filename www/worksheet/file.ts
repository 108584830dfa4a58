// A worksheet as a file.

import { words } from "../words/worksheet.js";
import { LIMITS } from "./limits.js";
import type { Source } from "./source.js";

/** UTF-8 takes up to three bytes for each of JavaScript's characters. */
const MAX_BYTES = 3 * LIMITS.characters;

export async function textOf(source: Source): Promise<string> {
  if (source.size > MAX_BYTES) throw new Error(words.tooMany.characters(LIMITS.characters));
  const bytes = await source.bytes();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(words.notUtf8, { cause });
  }
}

/** A name that every system takes, from a title and perhaps a student's name. */
export function fileName(extension: string, ...texts: string[]): string {
  const slug = (text: string): string =>
    (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-").slice(0, 40);
  return `${texts.map(slug).filter(Boolean).join("-") || "worksheet"}.${extension}`;
}
