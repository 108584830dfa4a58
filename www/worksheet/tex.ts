// From TeX to MathML, within limits.

import temml from "temml";
import { words } from "../words/worksheet.js";
import { checkedColor, isColor } from "./colors.js";
import { LIMITS } from "./limits.js";

/** A macro with arguments can double its text at each step, and no formula outlives its own macros anyway. */
const DEFINITION = /\\([gex]?def|(future)?let|(re)?newcommand|providecommand)(?![a-zA-Z])/;
/** The largest rule or space, in em and in points. */
const MAX_SIZE: [number, number] = [40, 400];

const trust = (use: { command: string; class?: string }): boolean => use.command === "\\class" && isColor(use.class);

function depthOf(mathml: string): number {
  let depth = 0;
  let deepest = 0;
  for (const [tag] of mathml.matchAll(/<[^>]*[^/]>/g)) {
    depth += tag.startsWith("</") ? -1 : 1;
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

/** Temml explains what it refuses. On some unfinished TeX it fails instead, in words that help no teacher. */
function explanationOf({ name, message }: Error): string {
  return name === "ParseError" ? message.replace(/ at (position \d+|end of input):.*/s, "").trim() : "";
}

export function mathmlOf(tex: string, displayMode: boolean): string {
  if (DEFINITION.test(tex)) throw new Error(words.noMacros);
  for (const [, name] of tex.matchAll(/\\class\s*\{(.*?)\}/g)) checkedColor(name);
  let mathml: string;
  try {
    mathml = temml.renderToString(tex, { displayMode, throwOnError: true, trust, wrap: "none", maxSize: MAX_SIZE });
  } catch (cause) {
    throw new Error(words.badTex(tex, explanationOf(cause as Error)), { cause });
  }
  if (depthOf(mathml) > LIMITS.depth) throw new Error(words.tooMany.depth(LIMITS.depth));
  return mathml;
}
