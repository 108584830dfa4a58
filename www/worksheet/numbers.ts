// The {{numbers}} of a text.

import { type Exhibit, openingOf } from "./blocks.js";
import { type Changes, changed } from "./changes.js";
import { knownFacts, type Measure } from "./facts.js";
import { print, printInFull } from "./print.js";

/** A place for a number, which follows its figure, is fixed for one of its states, or is given in a question. */
export interface Slot {
  name: string;
  kind: "live" | "fixed" | "given";
  isInFull: boolean;
  exhibit: Exhibit;
  changes: Changes;
  formula: string;
  line: number;
}

/** What a slot first shows. Throws if its formula is wrong. */
export async function numberFor(slot: Slot, measure: Measure, student?: string): Promise<string> {
  const scene = changed(openingOf(slot.exhibit, student), slot.changes);
  const text = (slot.isInFull ? printInFull : print)(slot.formula, knownFacts(await measure(scene)));
  return slot.kind === "live" && !slot.isInFull && scene.view?.predictFirst ? "?" : text;
}
