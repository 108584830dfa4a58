// Where each student's answers to a worksheet are kept.

import { recall, remember, storedJson } from "../core/storage.js";
import { words } from "../words/reader.js";
import { type Answers, areAnswers, identityOf, type Student } from "../worksheet/answers.js";

export interface Work {
  student: Student;
  answers: Answers;
}

export interface Store {
  /** What the page opens with. */
  readonly work: Work;
  /** The answers that are kept for a student. */
  answersOf(student: Student): Answers | undefined;
  /** Returns a warning if they are not all safe. */
  save(work: Work): string | Promise<string>;
  forget(student: Student): void;
  /** The student has handed in. */
  finish?(work: Work): void;
}

/** For the editor's preview, where nothing is kept. */
export const emptyStore = (): Store => ({
  work: { student: { name: "" }, answers: {} },
  answersOf: () => undefined,
  save: () => "",
  forget() {},
});

/** A random mark of this browser. Each worksheet has its own, so that it follows nobody from one to another. */
export function browserMark(edition: string): string {
  const key = `browser:${edition}`;
  const mark = recall(key) ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  remember(key, mark);
  return mark;
}

/** The browser's storage, with a record for each student who uses it. */
export function browserStore(edition: string): Store {
  const nameKey = `worksheet:${edition}`;
  const keyOf = (student: Student): string => `${nameKey}:${identityOf(student)}`;
  const answersOf = (student: Student): Answers | undefined => {
    const answers = storedJson(keyOf(student)).read();
    return areAnswers(answers) ? answers : undefined;
  };
  const student = { name: recall(nameKey) ?? "" };
  return {
    work: { student, answers: answersOf(student) ?? {} },
    answersOf,
    save({ student, answers }) {
      const isEmpty = Object.keys(answers).length === 0;
      if (!student.id) remember(nameKey, student.name || undefined);
      return remember(keyOf(student), isEmpty ? undefined : JSON.stringify(answers)) ? "" : words.notKept;
    },
    forget: (student) => remember(keyOf(student)),
  };
}
