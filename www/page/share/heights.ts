// How tall a frame must be, for hosts that do not listen for its own report.

import type { FullScene } from "../../generated/core.js";
import { startAgainButton } from "../work.js";

/** A frame's widths, in ranges. Within each the figure keeps its layout, and so is tallest at one end. */
const RANGES = [
  [320, 565],
  [570, 760],
  [770, 925],
  [935, 1350],
];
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
    const tallest: number[] = [];
    for (const [from, to] of RANGES) {
      tallest.push(Math.max(await heightAt(from), await heightAt(to)));
      if (!isWanted()) return undefined;
    }
    const narrow = RANGES.slice(1)
      .map(([under], i) => ({ under, height: tallest[i] }))
      .filter(({ height }, i) => height > Math.max(...tallest.slice(i + 1)));
    return { wide: tallest[RANGES.length - 1], narrow };
  } finally {
    box.remove();
  }
}
