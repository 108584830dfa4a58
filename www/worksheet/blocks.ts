// The three kinds of fenced block: a figure, a challenge and a question.

import { isMap } from "../core/json.js";
import type { Scene } from "../core/scene.js";
import type { View } from "../generated/core.js";
import { words } from "../words/worksheet.js";
import { type Changes, changed } from "./changes.js";
import { Keys } from "./keys.js";
import { LIMITS } from "./limits.js";
import { numbersFor, type Range, readRange } from "./vary.js";
import type { Yaml } from "./yaml.js";

const KEYS = {
  figure: { needed: ["scene"], optional: ["caption", "phrases", "print", "vary", "points", "within"] },
  challenge: {
    needed: ["task", "scene", "goals"],
    optional: ["hint", "moral", "rounds", "fields", "curve", "vary", "points"],
  },
  question: { needed: ["ask"], optional: ["answer", "within", "choices", "points", "hint", "moral"] },
};

export type Kind = keyof typeof KEYS;

export const isKind = (name: string): name is Kind => Object.hasOwn(KEYS, name);

/** A figure shows the posterior and the scores, and offers nothing that its text does not ask for. */
const PLAIN_VIEW: Partial<View> = { panels: ["posterior", "scores"], controls: [], clickAddsPoint: false };
/** The distance within which a sketch earns its points. */
export const SKETCH_WITHIN = 0.1;

/** Where a block stands: it is number `count` of its kind, and its fences are on `line` and `lastLine`. */
export interface Place {
  count: number;
  line: number;
  lastLine: number;
}

interface Common extends Place {
  /** Such as "question-2". */
  key: string;
  /** The YAML's values, with no defaults. */
  written: Record<string, unknown>;
  lineOf(key: string): number;
  points: number;
}

interface WithScene extends Common {
  scene: Scene;
  vary: Record<string, Range>;
}

export interface Figure extends WithScene {
  kind: "figure";
  caption: string;
  phrases: Record<string, Changes>;
  print: string;
  asksForSketch: boolean;
  within: number;
}

export interface Challenge extends WithScene {
  kind: "challenge";
  task: string;
  /** Each label's comparison, which is empty in a student's copy of marked work. */
  goals: Record<string, string>;
  hint: string;
  moral: string;
  /** The first round is the opening scene. */
  rounds: Changes[];
  fields: Record<string, string>;
  curve: string;
}

export interface Question extends Common {
  kind: "question";
  ask: string;
  form: "number" | "choice" | "text";
  choices: string[];
  /** A formula, or the text of a choice. It is empty where the teacher marks, and in a student's copy of marked work. */
  answer: string;
  within: number | undefined;
  hint: string;
  moral: string;
}

export type Exhibit = Figure | Challenge;
export type Block = Exhibit | Question;

export const withPlainView = (scene: Scene): Scene => ({
  points: [],
  ...scene,
  view: { ...PLAIN_VIEW, ...scene.view },
});

/** The scene as its author wrote it, before the front matter has hidden any scores. */
export const writtenScene = ({ written }: Exhibit): Scene => withPlainView(written.scene as Scene);

/** The scene that a figure opens with. Without a student, it has the teacher's numbers. */
export const openingOf = ({ scene, key, vary }: Exhibit, student = ""): Scene =>
  student ? changed(scene, numbersFor(student, key, vary)) : scene;

function isOnLine({ classes, pair, data }: Scene): boolean {
  const first = (classes?.[0]?.density ?? pair?.centered)?.[0];
  return !data && ![first?.mean, first?.sd].some(Array.isArray);
}

function readScene(keys: Keys): Pick<WithScene, "scene" | "vary"> {
  const written = keys.map("scene");
  if (!isMap(written.view ?? {})) keys.refuse("scene", words.mustBe.map("view"));
  const scene = withPlainView(written);
  const ranges = Object.entries(keys.map("vary"));
  return keys.at("vary", () => {
    changed(scene, Object.fromEntries(ranges));
    return { scene, vary: Object.fromEntries(ranges.map(([path, range]) => [path, readRange(path, range)])) };
  });
}

function readFigure(keys: Keys, common: Common, showsScores: boolean): Figure {
  const { scene, vary } = readScene(keys);
  const view = scene.view as View;
  if (!showsScores && Array.isArray(view.panels)) view.panels = view.panels.filter((panel) => panel !== "scores");
  const phrases = keys.map("phrases") as Figure["phrases"];
  for (const changes of Object.values(phrases)) keys.at("phrases", () => changed(scene, changes));
  const print = keys.text("print");
  if (print && !Object.hasOwn(phrases, print)) keys.refuse("print", words.badPrint(print));
  const asksForSketch = view.predictFirst === true && isOnLine(scene);
  for (const key of ["points", "within"]) if (keys.has(key) && !asksForSketch) keys.refuse(key, words.noSketch(key));
  const marking = { asksForSketch, points: keys.amount("points") ?? 0, within: keys.amount("within") ?? SKETCH_WITHIN };
  return { ...common, ...marking, kind: "figure", scene, vary, caption: keys.text("caption"), phrases, print };
}

function readChallenge(keys: Keys, common: Common): Challenge {
  const { scene, vary } = readScene(keys);
  const rounds = [{}, ...keys.list("rounds")] as Changes[];
  for (const changes of rounds) keys.at("rounds", () => changed(scene, changes));
  if (keys.has("fields") !== keys.has("curve")) keys.refuse(keys.has("curve") ? "curve" : "fields", words.loneCurve);
  const [task, hint, moral, curve] = ["task", "hint", "moral", "curve"].map((key) => keys.text(key));
  const [goals, fields] = ["goals", "fields"].map((key) => keys.textMap(key));
  return { ...common, kind: "challenge", scene, vary, task, goals, hint, moral, rounds, fields, curve };
}

function readQuestion(keys: Keys, common: Common): Question {
  const [ask, answer, hint, moral] = ["ask", "answer", "hint", "moral"].map((key) => keys.text(key).trim());
  const choices = keys.texts("choices").map((choice) => choice.trim());
  const form = keys.has("choices") ? "choice" : keys.has("answer") ? "number" : "text";
  if (form === "choice") {
    if (choices.length < 2 || new Set(choices).size < choices.length) keys.refuse("choices", words.badChoices);
    if (answer && !choices.includes(answer)) keys.refuse("answer", words.notAChoice(answer));
  }
  if (form !== "number" && keys.has("within")) keys.refuse("within", words.loneWithin);
  return { ...common, kind: "question", ask, form, choices, answer, within: keys.amount("within"), hint, moral };
}

export function readBlock(kind: Kind, yaml: Yaml, place: Place, showsScores: boolean): Block {
  const keys = new Keys(yaml, place.line, kind, KEYS[kind].needed, KEYS[kind].optional);
  const points = keys.amount("points") ?? 1;
  if (points > LIMITS.points) keys.refuse("points", words.mustBe.atMost("points", LIMITS.points));
  const common = { ...place, key: `${kind}-${place.count}`, written: yaml.values, lineOf: keys.lineOf, points };
  return { figure: readFigure, challenge: readChallenge, question: readQuestion }[kind](keys, common, showsScores);
}
