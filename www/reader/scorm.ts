// A course site that speaks SCORM 1.2: it names the student, keeps the answers, and takes the score.

import { words } from "../words/reader.js";
import { identityOf } from "../worksheet/answers.js";
import type { Measure } from "../worksheet/facts.js";
import { isMarkedByHand, marksOf, rounded, sumOf } from "../worksheet/marks.js";
import { tasksOf, type Worksheet } from "../worksheet/read.js";
import type { Store, Work } from "./store.js";
import { resumed, suspendData } from "./suspend-data.js";

type Api = Record<
  "LMSInitialize" | "LMSGetValue" | "LMSSetValue" | "LMSCommit" | "LMSFinish",
  (...texts: string[]) => unknown
>;

/** A commit may be a request to the server, so it waits for a pause in the typing. */
const MILLISECONDS_OF_PAUSE = 400;

/** The API is in a window above this one, or above the one that opened it. A window of another origin throws. */
function apiAbove(start: Window | null | undefined): Api | undefined {
  try {
    return start
      ? (Reflect.get(start, "API") ?? (start.parent === start ? undefined : apiAbove(start.parent)))
      : undefined;
  } catch {
    return undefined;
  }
}

export const findApi = (): Api | undefined => apiAbove(window) ?? apiAbove(window.top?.opener);

export async function scormStore(
  api: Api,
  sheet: Worksheet,
  edition: string,
  local: Store,
  measure: Measure,
): Promise<Store> {
  const get = (name: string): string => String(api.LMSGetValue(`cmi.${name}`) ?? "");
  /** Says whether the course site took them all. */
  const commit = (values: Record<string, string>): boolean => {
    const outcomes = Object.entries(values).map(([name, value]) => api.LMSSetValue(`cmi.${name}`, value));
    return [...outcomes, api.LMSCommit("")].every((outcome) => String(outcome) === "true");
  };
  const complete = (): boolean => commit({ "core.lesson_status": "completed" });

  api.LMSInitialize("");
  // Moodle takes a lesson that ends while "not attempted" for completed.
  const isNew = ["not attempted", ""].includes(get("core.lesson_status"));
  commit({ ...(isNew && { "core.lesson_status": "incomplete" }), "core.exit": "suspend" });
  if (tasksOf(sheet).length === 0) complete();
  const id = get("core.student_id") || get("core.student_name");
  const student = { name: get("core.student_name").trim() || id, id };
  const answers = await resumed(get("suspend_data"), edition, local.answersOf(student));

  const scored = tasksOf(sheet).filter((task) => !isMarkedByHand(task));
  let turns = 0;
  let warning = "";
  /** What the last answers come to, until that has been committed. */
  let pending: Record<string, string> = {};
  const save = async (work: Work): Promise<string> => {
    const turn = ++turns;
    const answers = { ...work.answers };
    const notKept = await local.save(work);
    const pause = new Promise((resolve) => setTimeout(resolve, MILLISECONDS_OF_PAUSE));
    const { data, omitted } = await suspendData(sheet, edition, answers);
    if (turn === turns) pending = { suspend_data: data };
    const marks = await marksOf(sheet, identityOf(work.student), answers, measure);
    if (turn === turns && sumOf(scored) > 0) {
      const raw = String(rounded((100 * sumOf(marks)) / sumOf(scored)));
      pending = { ...pending, "core.score.min": "0", "core.score.max": "100", "core.score.raw": raw };
    }
    await pause;
    if (turn !== turns) return warning;
    warning = omitted.length > 0 ? notKept || words.tooLongForLms : "";
    if (!commit(pending)) return words.lmsRefused;
    pending = {};
    return warning;
  };
  const saveOrWarn = (work: Work): Promise<string> => save(work).catch(() => words.lmsRefused);
  // The page may have been closed between the last answer and its score.
  if (Object.keys(answers).length > 0) saveOrWarn({ student, answers });
  addEventListener("pagehide", () => {
    commit(pending);
    api.LMSFinish("");
  });
  const finish = (work: Work): void => {
    commit(pending);
    complete();
    saveOrWarn(work);
  };
  return { ...local, work: { student, answers }, save: saveOrWarn, finish };
}
