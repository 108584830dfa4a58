// Whether a typed or a chosen answer is right.

import { typedNumber } from "../core/number.js";
import type { Scene } from "../core/scene.js";
import { words } from "../words/worksheet.js";
import type { Question } from "./blocks.js";
import { knownFacts, type Measure } from "./facts.js";
import { calculate } from "./formula.js";

export type Solution = Pick<Question, "form" | "answer" | "within">;

const DEFAULT_SHARE = 0.01;
/** An answer on the very edge is right, whichever way its binary digits fall. */
const SLACK = 1e-9;

/** NaN for a text that is no number. */
export function numberIn(text: string): number {
  try {
    return typedNumber(text);
  } catch {
    return Number.NaN;
  }
}

/** `scene` is the opening state of the figure that the question is about. */
export async function rightNumber(formula: string, scene: Scene | undefined, measure: Measure): Promise<number> {
  const value = calculate(formula, knownFacts(scene && (await measure(scene))));
  if (!Number.isFinite(value)) throw new Error(words.noValue(formula));
  return value;
}

export async function isRight(text: string, solution: Solution, scene: Scene | undefined, measure: Measure) {
  if (solution.form === "choice") return text === solution.answer;
  const right = await rightNumber(solution.answer, scene, measure);
  const within = solution.within ?? DEFAULT_SHARE * Math.abs(right);
  return Math.abs(numberIn(text) - right) <= within + SLACK * (Math.abs(right) + within) + 100 * Number.EPSILON;
}
