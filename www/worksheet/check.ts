// Finds a worksheet's mistakes, by running every scene and formula in it.

import type { Scene } from "../core/scene.js";
import { words } from "../words/worksheet.js";
import { type Block, type Challenge, type Exhibit, type Question, readBlock } from "./blocks.js";
import { changed } from "./changes.js";
import { rewritten } from "./copy.js";
import { alongAxis, knownFacts, type Measure } from "./facts.js";
import { calculate } from "./formula.js";
import { LineError, type Mistake, mistakeOf } from "./mistake.js";
import { numberFor } from "./numbers.js";
import { exhibitAt, type Worksheet } from "./read.js";
import { render } from "./render.js";
import { rightNumber } from "./solution.js";
import { nth, type Range } from "./vary.js";
import { readYaml } from "./yaml.js";

const MISTAKES_TO_TELL = 50;

export interface Findings {
  mistakes: Mistake[];
  /** What each slot shows with the teacher's numbers. */
  numbers: Map<string, string>;
}

async function at<T>(block: Block, key: string, work: () => T | Promise<T>, prefix = ""): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof LineError ? error : new LineError(block.lineOf(key), prefix + (error as Error).message);
  }
}

/** The teacher's scene, and those with every range at its first, its second and its last number. */
function variantsOf({ scene, vary }: Exhibit): { scene: Scene; note: string }[] {
  const ranges = Object.entries(vary);
  const places = [() => 0, ({ count }: Range) => Math.min(1, count - 1), ({ count }: Range) => count - 1];
  const varied = (ranges.length > 0 ? places : []).map((place) => {
    const numbers = Object.fromEntries(ranges.map(([path, range]) => [path, nth(range, place(range))]));
    return { scene: changed(scene, numbers), note: words.withNumbers(numbers) };
  });
  return [{ scene, note: "" }, ...varied];
}

async function checkRound(block: Challenge, scene: Scene, note: string, measure: Measure): Promise<void> {
  const measured = await at(block, "rounds", () => measure(scene), note);
  const checkGoals = (): void => {
    const goals = Object.values(block.goals);
    const loose = goals.find((goal) => !/[<>=]/.test(goal));
    if (loose !== undefined) throw new Error(words.looseGoal(loose));
    const met = goals.map((goal) => calculate(goal, knownFacts(measured)));
    if (!met.includes(0)) throw new Error(words.solvedAlready);
  };
  await at(block, "goals", checkGoals, note);
  if (!block.curve) return;
  await at(block, "curve", () => {
    if (alongAxis(measured.scene, 2).length === 0) throw new Error(words.curveInPlane);
    calculate(block.curve, (name) => {
      if (name === "x" || Object.hasOwn(block.fields, name)) return 1;
      throw new Error(words.notAField(name));
    });
  });
}

async function checkExhibit(block: Exhibit, measure: Measure): Promise<void> {
  for (const { scene, note } of variantsOf(block)) {
    await at(block, note ? "vary" : "scene", () => measure(scene), note);
    if (block.kind === "challenge") {
      for (const changes of block.rounds) await checkRound(block, changed(scene, changes), note, measure);
    } else if (!note) {
      for (const changes of Object.values(block.phrases)) {
        await at(block, "phrases", () => measure(changed(scene, changes)));
      }
    }
  }
}

async function checkQuestion(block: Question, exhibit: Exhibit | undefined, measure: Measure): Promise<void> {
  if (block.form !== "number") return;
  if (!block.answer) throw new LineError(block.lineOf("answer"), words.emptyAnswer);
  for (const { scene, note } of exhibit ? variantsOf(exhibit) : [{ scene: undefined, note: "" }]) {
    await at(block, "answer", () => rightNumber(block.answer, scene, measure), note);
  }
}

/** Without its comments a text may be empty, or two choices the same, and then no student could open the worksheet. */
function checkCopy(block: Block): void {
  try {
    readBlock(block.kind, readYaml(rewritten(block, false), block.line), block, true);
  } catch (cause) {
    throw new Error(words.inCopy + (cause as Error).message, { cause });
  }
}

export async function check(sheet: Worksheet, measure: Measure): Promise<Findings> {
  const { slots, mistakes: ofText } = render(sheet);
  const mistakes = [...sheet.mistakes, ...ofText];
  const numbers = new Map<string, string>();
  // A figure's mistake is told once, and not again by each number and question that depends on it.
  const broken = new Set<Block | undefined>();
  for (const block of sheet.blocks.toSorted((a, b) => Number(a.kind === "question") - Number(b.kind === "question"))) {
    const exhibit = exhibitAt(sheet, block.line);
    if (block.kind === "question" && (broken.has(exhibit) || sheet.hasUnreadFigure)) continue;
    try {
      await (block.kind === "question" ? checkQuestion(block, exhibit, measure) : checkExhibit(block, measure));
      checkCopy(block);
    } catch (error) {
      broken.add(block);
      mistakes.push(mistakeOf(error, block.line));
    }
  }
  for (const slot of slots.filter(({ exhibit }) => !broken.has(exhibit))) {
    try {
      numbers.set(slot.name, await numberFor(slot, measure));
    } catch (error) {
      mistakes.push(mistakeOf(error, slot.line));
    }
  }
  const distinct = new Map(mistakes.map((mistake) => [`${mistake.line} ${mistake.message}`, mistake]));
  // Errors go first, so that no number of warnings can crowd one out.
  const told = [...distinct.values()].sort((a, b) => a.severity.localeCompare(b.severity) || a.line - b.line);
  return { mistakes: told.slice(0, MISTAKES_TO_TELL), numbers };
}
