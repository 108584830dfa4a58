// The copy of a worksheet that a student gets.

import { fingerprint } from "../core/fingerprint.js";
import type { Block } from "./blocks.js";
import { indentOf, type Worksheet, withoutComments } from "./read.js";

export interface Copy {
  /** Names what the student was asked, so that answers to anything else are not marked. */
  edition: string;
  text: string;
}

/** What the student works from. The teacher may mend answers, tolerances, goals and points after handing out. */
const ASKED = ["ask", "choices", "task", "scene", "vary", "rounds", "fields", "curve"];

export function editionOf({ title, blocks }: Worksheet): string {
  const asked = (block: Block): unknown[] => [block.key, ...ASKED.map((key) => block.written[key])];
  return fingerprint([title, blocks.map(asked)]);
}

/** The block's values, as JSON, which has no place for a comment. */
export function rewritten(block: Block, withholds: boolean): string {
  const values = { ...block.written };
  // A text such as 0.50 stays as it was typed.
  for (const key of ["caption", "task", "ask", "choices", "answer", "hint", "moral"]) {
    if (key in values) values[key] = Reflect.get(block, key);
  }
  if (withholds) {
    delete values.moral;
    delete values.within;
    // An empty answer still says that a number is wanted.
    if ("answer" in values) values.answer = null;
    if (block.kind === "challenge") {
      values.goals = Object.fromEntries(Object.keys(block.goals).map((label) => [label, null]));
    }
  }
  return JSON.stringify(values, (_, value) => (typeof value === "string" ? withoutComments(value) : value));
}

/** No copy has the teacher's comments. That of marked work has no answers either, unless it must mark itself. */
export function copyOf(sheet: Worksheet, purpose: "student" | "scorm"): Copy {
  const lines = sheet.text.split("\n");
  // An empty comment stays, as it may be what parts two lists or paragraphs.
  const prose = (from: number, to?: number): string => withoutComments(lines.slice(from, to).join("\n"), "<!---->");
  const parts: string[] = [];
  let next = 0;
  for (const block of sheet.blocks) {
    const indent = indentOf(block, lines);
    parts.push(prose(next, block.line), indent + rewritten(block, sheet.marked && purpose === "student"));
    next = block.lastLine - 1;
  }
  return { edition: editionOf(sheet), text: [...parts, prose(next)].join("\n") };
}
