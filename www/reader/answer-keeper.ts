// Keeps the work on a worksheet as the answers that are handed in.

import { changedFields, withFields } from "../core/changed-fields.js";
import type { Scene } from "../core/scene.js";
import type { Stored } from "../core/storage.js";
import type { Answers, Attempt, Drawing } from "../worksheet/answers.js";
import type { Keeper } from "./keeper.js";
import { openingIn } from "./parts.js";

/** `slotOf` gives the place of a block's answer, by the block's key. */
export function answerKeeper(slotOf: (key: string) => Stored<Answers[string]>): Keeper {
  const slotIn = <T>(block: HTMLElement) => slotOf(block.dataset.key as string) as Stored<T>;
  return {
    text: (question) => slotIn<string>(question),

    sketch(figure) {
      const slot = slotIn<Drawing>(figure);
      const opening = openingIn(figure);
      return {
        read() {
          const drawing = slot.read();
          const view = drawing && { ...opening.view, sketch: drawing.sketch, predictFirst: !drawing.revealed };
          return view && { ...opening, view };
        },
        write(scene) {
          if (!opening.view?.predictFirst || slot.read()?.revealed) return;
          slot.write(scene && { sketch: scene.view?.sketch ?? [], revealed: !scene.view?.predictFirst });
        },
      };
    },

    progress(challenge) {
      const slot = slotIn<Attempt[]>(challenge);
      const rounds: Scene[] = JSON.parse(challenge.dataset.rounds as string);
      return {
        read() {
          const attempts = slot.read()?.slice(0, rounds.length) ?? [];
          const round = attempts.length - 1;
          if (round < 0) return undefined;
          return { round, texts: attempts[round].texts, scene: withFields(rounds[round], attempts[round].scene) };
        },
        write(progress) {
          if (!progress) return slot.write();
          const { round, texts, scene } = progress;
          // The typed numbers give their curve again, and no student changes a teacher's table.
          const view = texts.some(Boolean) ? { ...scene.view, sketch: [] } : scene.view;
          const fields = changedFields(rounds[round], { ...scene, view, data: scene.data && rounds[round].data });
          const earlier = Array.from({ length: round }, (_, i) => slot.read()?.[i] ?? { texts: [], scene: {} });
          slot.write([...earlier, { texts, scene: fields ?? {} }]);
        },
      };
    },
  };
}
