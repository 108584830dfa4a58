// The marks that the teacher gives to free text. Each belongs to the very words that it was given for.

import { fingerprint } from "../../core/fingerprint.js";
import { recall, remember } from "../../core/storage.js";
import { identityOf } from "../../worksheet/answers.js";
import { isMarkedByHand, type Mark } from "../../worksheet/marks.js";
import type { Row } from "../../worksheet/roster.js";

const keyOf = ({ handIn }: Row, { task, text }: Mark): string =>
  `marks:${handIn.edition}:${fingerprint([identityOf(handIn), task.key, text])}`;

export const takesHandMark = ({ task, isAnswered }: Mark): boolean => isAnswered && isMarkedByHand(task);

/** Without `points`, the answer waits again. Says whether the browser keeps the mark. */
export function giveMark(row: Row, mark: Mark, points?: number): boolean {
  mark.points = points;
  return remember(keyOf(row, mark), points?.toString());
}

export function recallMarks(row: Row): void {
  for (const mark of row.marks.filter(takesHandMark)) {
    const points = Number(recall(keyOf(row, mark)));
    if (points >= 0 && points <= mark.task.points) mark.points = points;
  }
}
