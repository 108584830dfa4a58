// How tall a frame must be, for hosts that do not listen for its own report.

import type { FullScene } from "../../generated/core.js";
import { startAgainButton } from "../work.js";

/** A frame's widths: phones', and either side of each change of layout. In between, a figure is tallest at one end. */
const WIDTHS = [320, 360, 565, 570, 760, 770, 925, 935, 1140, 1350];
/** A figure that gets this much shorter has a change of its own in between: a chart or a map has moved up a row. */
const DROP = 60;
/** How closely the width of such a drop is found. */
const PRECISION = 10;
/** The margins of embed.html, on both sides together. */
const MARGINS = 8.4;
/** For a line that wraps differently. */
const SPARE = 16;
/** Room for the selected fit's formula and notices. The figure is measured without fitting, so it has none yet. */
const REMARKS = 90;

export interface Heights {
  wide: number;
  /** A frame that is narrower than `under` needs `height`. */
  narrow: { under: number; height: number }[];
}

const nextFrame = (): Promise<unknown> => new Promise(requestAnimationFrame);

/** Lays the figure out off screen, where it does no fitting. Gives up once it is no longer wanted. */
export async function measureHeights(scene: FullScene, isWanted: () => boolean): Promise<Heights | undefined> {
  const lab = Object.assign(document.createElement("posterior-lab"), { scene });
  lab.append(startAgainButton());
  const box = document.body.appendChild(Object.assign(document.createElement("div"), { className: "ruler" }));
  box.append(lab);
  const spare = SPARE + (scene.view.selected !== null && scene.view.panels.includes("scores") ? REMARKS : 0);
  const heightAt = async (width: number): Promise<number> => {
    box.style.width = `${width - MARGINS}px`;
    // The figure sees its new width after one frame, and has its new height in the next.
    await nextFrame();
    await nextFrame();
    return Math.ceil(lab.offsetHeight + MARGINS + spare);
  };
  try {
    await lab.ready();
    const widths = [...WIDTHS];
    const heights: number[] = [];
    for (const width of widths) if (isWanted()) heights.push(await heightAt(width));
    for (let i = 1; i < widths.length && isWanted(); i++) {
      while (heights[i - 1] - heights[i] > DROP && widths[i] - widths[i - 1] > PRECISION) {
        const middle = Math.round((widths[i - 1] + widths[i]) / 2);
        widths.splice(i, 0, middle);
        heights.splice(i, 0, await heightAt(middle));
      }
    }
    if (!isWanted()) return undefined;
    const spans = widths.slice(1).map((under, i) => ({ under, height: Math.max(heights[i], heights[i + 1]) }));
    const narrow = spans
      .slice(0, -1)
      .filter(({ height }, i) => spans.slice(i + 1).every((wider) => height > wider.height));
    return { wide: spans[spans.length - 1].height, narrow };
  } finally {
    box.remove();
  }
}
