// A student's answers, and the file in which they are handed in.

import type { ChangedFields } from "../core/changed-fields.js";
import { isMap, isTooDeep, MAX_DEPTH } from "../core/json.js";
import { words } from "../words/worksheet.js";
import type { Sketch } from "./curve.js";
import { LIMITS } from "./limits.js";
import { plainName } from "./vary.js";

const FORMAT = "posterior-lab-answers";
const VERSION = 1;

/** Once the answer has been revealed, the sketch no longer changes. */
export interface Drawing {
  sketch: Sketch;
  revealed: boolean;
}

/** One round of a challenge, as the student left it: the typed numbers, and the changes to its scene. */
export interface Attempt {
  texts: string[];
  scene: ChangedFields;
}

/** By each block's key: the text of a question, the drawing of a figure, or the attempts at a challenge. */
export type Answers = Record<string, string | Drawing | Attempt[]>;

export interface Student {
  name: string;
  /** The student's id in an LMS. */
  id?: string;
}

export interface HandIn extends Student {
  title: string;
  edition: string;
  /** When it was handed in, in ISO 8601, by the student's clock. */
  time: string;
  /** A random mark of the browser that it came from, which tells a second hand-in from a namesake's. */
  browser?: string;
  answers: Answers;
}

/** What fixes a student's numbers, and tells one student from another. */
export const identityOf = ({ name, id }: Student): string => id || plainName(name);

const isText = (value: unknown, most: number = LIMITS.answer): value is string =>
  typeof value === "string" && value.length <= most;

const isOptionalText = (value: unknown, most?: number): value is string | undefined =>
  value === undefined || isText(value, most);

const isTime = (value: unknown): value is string => isText(value) && !Number.isNaN(Date.parse(value));

const isListOf = (value: unknown, isItem: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && value.every((item) => isItem(item));

const isKnot = (knot: unknown): boolean => isListOf(knot, Number.isFinite) && knot.length === 2;

const SHAPES: Record<string, (answer: unknown) => boolean> = {
  question: isText,
  figure: (answer) => isMap(answer) && isListOf(answer.sketch, isKnot) && typeof answer.revealed === "boolean",
  challenge: (answer) => isListOf(answer, (item) => isMap(item) && isListOf(item.texts, isText) && isMap(item.scene)),
};

export function areAnswers(value: unknown): value is Answers {
  const fits = ([key, answer]: [string, unknown]): boolean => {
    const kind = /^(question|figure|challenge)-\d+$/.exec(key)?.[1];
    return kind !== undefined && SHAPES[kind](answer);
  };
  return isMap(value) && Object.entries(value).every(fits);
}

export function isAnswered(answer: Answers[string] | undefined): boolean {
  if (typeof answer === "string") return answer.trim() !== "";
  return answer !== undefined && (Array.isArray(answer) ? answer : answer.sketch).length > 0;
}

export const answerFileText = (handIn: HandIn): string =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, ...handIn })}\n`;

/** Throws with the reason if the bytes are no answer file. */
export function readAnswerFile(bytes: Uint8Array): HandIn {
  if (isTooDeep(bytes)) throw new Error(words.file.tooDeep(MAX_DEPTH));
  let file: unknown;
  try {
    file = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new Error(words.file.damaged, { cause });
  }
  if (!isMap(file) || file.format !== FORMAT) throw new Error(words.file.notAnswers);
  if (typeof file.version === "number" && file.version > VERSION) throw new Error(words.file.newer);
  const { name, id, title, edition, time, browser, answers } = file;
  // SCORM allows a name and an id 255 characters each.
  const isStudent = isText(name, 255) && name.trim() !== "" && isOptionalText(id, 255);
  const isWorksheet = file.version === VERSION && isText(title, LIMITS.characters) && isText(edition);
  if (!isStudent || !isWorksheet || !isTime(time) || !isOptionalText(browser) || !areAnswers(answers)) {
    throw new Error(words.file.damaged);
  }
  return { name: name.trim(), id, title, edition, time, browser, answers };
}
