import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Block } from "../worksheet/blocks.js";
import { numberFor } from "../worksheet/numbers.js";
import type { Worksheet } from "../worksheet/read.js";
import { renderExcerpt } from "../worksheet/render.js";
import { measure } from "./engine.js";

/** One of a block's own texts as a student reads it, with its mathematics and that student's numbers. */
export async function excerpt(sheet: Worksheet, block: Block, text: string, student: string): Promise<unknown> {
  const numbers = new Map<string, string>();
  for (const slot of renderExcerpt(sheet, block, text).slots) {
    numbers.set(slot.name, await numberFor(slot, measure, student).catch(() => "?"));
  }
  return unsafeHTML(renderExcerpt(sheet, block, text, { student, numbers }).html);
}
