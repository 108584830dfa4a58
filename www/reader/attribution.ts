// Whose the work on the page is, and what becomes of it when another name is typed.

import { type Drawing, identityOf, type Student } from "../worksheet/answers.js";
import { type Exhibit, openingOf } from "../worksheet/blocks.js";
import { exhibitsOf, varies, type Worksheet } from "../worksheet/read.js";
import type { Store, Work } from "./store.js";

/** The name only changed its spelling, took over the work so far, did so with other numbers, or has work of its own. */
type Renaming = "respelt" | "adopted" | "renumbered" | "restored";

export class Attribution {
  work: Work;
  readonly #store: Store;
  /** Work that was found under a name stays under it too, as it may be another student's. */
  #isNameNew = false;

  constructor(store: Store) {
    this.#store = store;
    this.work = store.work;
  }

  /** A name that has work of its own brings that back. Any other takes over the work so far. */
  rename(student: Student, sheet: Worksheet): Renaming {
    const { student: before, answers } = this.work;
    if (identityOf(student) === identityOf(before)) {
      this.work.student = student;
      return "respelt";
    }
    const own = this.#store.answersOf(student);
    if (own) {
      this.work = { student, answers: own };
      this.#isNameNew = false;
      return "restored";
    }
    const outdated = this.#outdatedFor(student, sheet);
    // A first sketch stays under the old name, or renaming and back would give a second try.
    const hadRevealed = outdated.some(({ kind }) => kind === "figure");
    if ((this.#isNameNew && !hadRevealed) || !before.name) this.#store.forget(before);
    const hadWork = Object.keys(answers).length > 0;
    for (const { key } of outdated) delete answers[key];
    this.work.student = student;
    this.#isNameNew = true;
    return hadWork && varies(sheet) ? "renumbered" : "adopted";
  }

  /** Marked work stays in the store, for when its student comes back. */
  startAgain({ marked }: Worksheet): void {
    const { student } = this.work;
    if (!marked) this.#store.forget(student);
    this.work = { student: student.id ? student : { name: "" }, answers: {} };
    this.#isNameNew = false;
  }

  /** The work that is tied to the old name's numbers: attempts at challenges, and sketches that Reveal has locked. */
  #outdatedFor(next: Student, sheet: Worksheet): Exhibit[] {
    const { student, answers } = this.work;
    return exhibitsOf(sheet).filter((exhibit) => {
      const [old, now] = [student, next].map((who) => JSON.stringify(openingOf(exhibit, identityOf(who))));
      return old !== now && (exhibit.kind === "challenge" || (answers[exhibit.key] as Drawing | undefined)?.revealed);
    });
  }
}
