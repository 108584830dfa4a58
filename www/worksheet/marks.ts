// One student's marks, worked out from the worksheet and the answers alone.

import { withFields } from "../core/changed-fields.js";
import type { Scene } from "../core/scene.js";
import { isAllowed } from "./allowed.js";
import { type Answers, type Attempt, type Drawing, isAnswered } from "./answers.js";
import { type Block, type Challenge, type Figure, openingOf, type Question } from "./blocks.js";
import { changed, changesBetween } from "./changes.js";
import { sketchOf } from "./curve.js";
import { factsOf, type Measure } from "./facts.js";
import { calculate } from "./formula.js";
import { exhibitAt, tasksOf, type Worksheet } from "./read.js";
import { isRight, numberIn, rightNumber } from "./solution.js";

export interface Mark {
  task: Block;
  /** Undefined while it waits for the teacher. */
  points: number | undefined;
  isAnswered: boolean;
  /** What the student wrote or chose. */
  text: string;
  /** The student's figure. A challenge has one for each round that was tried. */
  scenes: Scene[];
  /** The right number, the distance of the sketch, or how many rounds were solved. */
  measure?: number;
}

type Outcome = Pick<Mark, "points" | "scenes" | "measure">;

export const isMarkedByHand = (task: Block): boolean => task.kind === "question" && !task.answer;

/** To two decimals, so that thirds of a point add up as they are printed. */
export const rounded = (points: number): number => Math.round(100 * points) / 100;

export const sumOf = (items: { points: number | undefined }[]): number =>
  rounded(items.reduce((sum, { points }) => sum + (points ?? 0), 0));

async function markQuestion(
  task: Question,
  text: string,
  scene: Scene | undefined,
  measure: Measure,
): Promise<Outcome> {
  const scenes = scene ? [scene] : [];
  if (isMarkedByHand(task)) return { points: isAnswered(text) ? undefined : 0, scenes };
  const points = (await isRight(text, task, scene, measure)) ? task.points : 0;
  return {
    points,
    scenes,
    measure: task.form === "number" ? await rightNumber(task.answer, scene, measure) : undefined,
  };
}

async function markSketch(
  task: Figure,
  drawing: Drawing | undefined,
  opening: Scene,
  measure: Measure,
): Promise<Outcome> {
  const scene = changed(opening, { "view.sketch": drawing?.sketch ?? [], "view.predictFirst": false });
  if (!isAnswered(drawing)) return { points: 0, scenes: [scene] };
  const distance = factsOf(await measure({ ...scene, fits: [] }))("sketch.distance");
  return { points: distance <= task.within ? task.points : 0, scenes: [scene], measure: distance };
}

/** The round's scene, with those of the student's changes that its figure allows. */
async function sceneOf(task: Challenge, round: Scene, attempt: Attempt, measure: Measure): Promise<Scene> {
  const opening = (await measure(round)).scene;
  const changes = Object.entries(changesBetween(opening, withFields(opening, attempt.scene)));
  const scene = changed(opening, Object.fromEntries(changes.filter(([path]) => isAllowed(path, opening))));
  if (!attempt.texts.some(Boolean) || !task.curve) return scene;
  const numbers = Object.keys(task.fields).map((name, i) => [name, numberIn(attempt.texts[i] ?? "")]);
  // The axes come from the student's file, so the core checks them first.
  const checked = (await measure(scene)).scene;
  return changed(scene, { "view.sketch": sketchOf(task.curve, Object.fromEntries(numbers), checked) });
}

async function markChallenge(task: Challenge, attempts: Attempt[], opening: Scene, measure: Measure): Promise<Outcome> {
  const scenes: Scene[] = [];
  let solved = 0;
  for (const [round, attempt] of attempts.slice(0, task.rounds.length).entries()) {
    const scene = await sceneOf(task, changed(opening, task.rounds[round]), attempt, measure);
    const facts = factsOf(await measure(scene));
    scenes.push(scene);
    if (Object.values(task.goals).every((goal) => calculate(goal, facts) === 1)) solved++;
  }
  const points = rounded((task.points * solved) / task.rounds.length);
  return { points, scenes: scenes.length > 0 ? scenes : [opening], measure: solved };
}

/** A mark for each of the worksheet's tasks, in order. `student` is the identity that fixes the numbers. */
export async function marksOf(sheet: Worksheet, student: string, answers: Answers, measure: Measure): Promise<Mark[]> {
  const marks: Mark[] = [];
  for (const task of tasksOf(sheet)) {
    const answer: Answers[string] | undefined = answers[task.key];
    const text = typeof answer === "string" ? answer : "";
    const exhibit = exhibitAt(sheet, task.line);
    const opening = exhibit && openingOf(exhibit, student);
    const outcome =
      task.kind === "question"
        ? markQuestion(task, text, opening, measure)
        : task.kind === "figure"
          ? markSketch(task, answer as Drawing, opening as Scene, measure)
          : markChallenge(task, (answer ?? []) as Attempt[], opening as Scene, measure);
    marks.push({ task, text, isAnswered: isAnswered(answer), ...(await outcome) });
  }
  return marks;
}
