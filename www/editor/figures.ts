// Writes the lab's scenes into the draft: as a new figure, in the place of one, or as one of its steps.

import type { FullScene } from "../generated/core.js";
import { words } from "../words/editor.js";
import { type Exhibit, writtenScene } from "../worksheet/blocks.js";
import { exhibitsOf } from "../worksheet/read.js";
import { render } from "../worksheet/render.js";
import type { Draft } from "./draft.js";
import { blockText, changeBlock, insertAfter } from "./edits.js";
import { run } from "./engine.js";

/** The text may have changed since a figure was last seen, so it is found again by its key. */
export function exhibitIn({ sheet }: Draft, key: string): Exhibit {
  const exhibit = exhibitsOf(sheet).find((exhibit) => exhibit.key === key);
  if (!exhibit) throw new Error(words.lab.gone);
  return exhibit;
}

/** The scene's caption becomes the block's, where it may hold mathematics. */
export async function addFigure(draft: Draft, full: FullScene, line: number): Promise<void> {
  const scene = await run("briefScene", { ...full, view: { ...full.view, caption: "" } });
  const caption = full.view.caption.replace(/[\\$*_[\]<{`]/g, "\\$&");
  draft.apply(insertAfter(draft.sheet, line, blockText("figure", { caption, scene })));
}

export async function replaceScene(draft: Draft, key: string, full: FullScene): Promise<void> {
  const scene = await run("briefScene", full);
  draft.apply(changeBlock(draft.sheet, exhibitIn(draft, key), { scene }));
}

/** Adds a phrase, and a line of text that uses it, with its words selected for the teacher to type over. */
export async function addStep(draft: Draft, key: string, wanted: FullScene): Promise<void> {
  const changes = await run("briefStep", writtenScene(exhibitIn(draft, key)), wanted);
  if (Object.keys(changes).length === 0) throw new Error(words.lab.noChange);
  const taken = draft.sheet.blocks.flatMap((block) => (block.kind === "figure" ? Object.keys(block.phrases) : []));
  let count = 1;
  while (taken.includes(`step-${count}`)) count++;
  const name = `step-${count}`;
  draft.apply(changeBlock(draft.sheet, exhibitIn(draft, key), { [`phrases/${name}`]: changes }));

  // Steps are taken in the order of the text, so this one goes after the figure's others.
  const { line, written } = exhibitIn(draft, key);
  const { mentions } = render(draft.sheet);
  const last = Math.max(line, ...Object.keys(written.phrases as object).map((phrase) => mentions.get(phrase) ?? 0));
  const label = words.lab.step(count);
  draft.apply(insertAfter(draft.sheet, last, `[${label}](do:${name})`), label);
  draft.editor.focus();
}
