// Where the work on each block is kept through a reload.

import type { Scene } from "../core/scene.js";
import { type Stored, storedJson } from "../core/storage.js";

/** What a challenge holds besides its figure's scene. */
export interface Progress {
  round: number;
  texts: string[];
}

export interface Keeper {
  sketch(figure: HTMLElement): Stored<Scene>;
  progress(challenge: HTMLElement): Stored<Progress & { scene: Scene }>;
  /** For a page whose contents tick what has been solved. */
  solved?(challenge: HTMLElement): Stored<boolean>;
  text(question: HTMLElement): Stored<string>;
}

/** A record of work on a block. It is ignored once the lesson's author has changed the block's source. */
function storedWork<T>(block: HTMLElement, name: string): Stored<T> {
  // One site may hold several courses, each in its own folder.
  const folder = location.pathname.replace(/[^/]*$/, "");
  const stored = storedJson<{ source: string; work: T }>(`lessons:${folder}:${block.id}:${name}`);
  const goals = [...block.querySelectorAll<HTMLElement>("[data-goal]")].map(({ dataset }) => dataset.goal);
  const { rounds = block.querySelector("[scene]")?.getAttribute("scene"), curve } = block.dataset;
  const source = [rounds, curve, ...goals].join("\n");
  return {
    read() {
      const record = stored.read();
      return record?.source === source ? record.work : undefined;
    },
    write: (work) => stored.write(work ? { source, work } : undefined),
  };
}

/** The lessons hand nothing in, so each block has a record of its own. */
export const lessonKeeper: Keeper = {
  sketch: (figure) => storedWork(figure, "sketch"),
  progress: (challenge) => storedWork(challenge, "progress"),
  solved: (challenge) => storedWork(challenge, "solved"),
  text: (question) => storedWork(question, "text"),
};
