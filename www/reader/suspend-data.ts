// A student's answers, in the little room that SCORM 1.2 gives them.

import { isMap } from "../core/json.js";
import { fromFragment, toFragment } from "../page/link.js";
import { type Answers, areAnswers } from "../worksheet/answers.js";
import { isMarkedByHand } from "../worksheet/marks.js";
import type { Worksheet } from "../worksheet/read.js";

const MAX_SUSPEND_DATA = 4096;

/** The answers, compressed. Those that do not fit are only named: free text goes first, and the longest first. */
export async function suspendData(
  sheet: Worksheet,
  edition: string,
  all: Answers,
): Promise<{ data: string; omitted: string[] }> {
  const unscored = new Set(sheet.blocks.filter(isMarkedByHand).map(({ key }) => key));
  const sizeOf = (key: string): number => JSON.stringify(all[key]).length;
  const keys = Object.keys(all).sort(
    (a, b) => Number(unscored.has(b)) - Number(unscored.has(a)) || sizeOf(b) - sizeOf(a),
  );
  for (let count = 0; ; count++) {
    const omitted = keys.slice(0, count);
    const answers = Object.fromEntries(keys.slice(count).map((key) => [key, all[key]]));
    const data = await toFragment({ edition, answers, omitted }).catch(() => undefined);
    if (data && data.length <= MAX_SUSPEND_DATA) return { data, omitted };
  }
}

/** `local` is this browser's copy, which has any answers that the course site had no room for. */
export async function resumed(data: string, edition: string, local: Answers = {}): Promise<Answers> {
  const saved = await fromFragment(data).catch(() => undefined);
  if (!isMap(saved) || saved.edition !== edition || !areAnswers(saved.answers)) return {};
  const omitted = Array.isArray(saved.omitted) ? saved.omitted : [];
  return { ...Object.fromEntries(Object.entries(local).filter(([key]) => omitted.includes(key))), ...saved.answers };
}
