// A Python script that holds the data and draws the figure again: first its functions, then its numbers.

import { isDeciding } from "../core/scene.js";
import { FOLDS, RECIPES } from "../generated/constants.js";
import type { Concern, FitReport, FullScene } from "../generated/core.js";
import { words } from "../words/export.js";
import { BAYES, CORRECTED } from "./bayes.js";
import { CHOICES_ON_LINE, CHOOSE, MAP_OF_CHOICES } from "./choosing.js";
import {
  choiceNames,
  classNames,
  type FigureData,
  featureNames,
  hidesAnswers,
  lossTable,
  visibleFits,
} from "./data.js";
import { DRAW_LINE, DRAW_PLANE, MAP_OF_OUTPUTS } from "./drawing.js";

const UNSETTLED: Concern[] = ["separated", "rank-deficient"];

interface Recipe {
  imports: readonly string[];
  code: string;
  unless: readonly Concern[];
  /** Whether it can fit Platt's sigmoid on the lab's own folds. */
  calibrates: boolean;
}

const recipes = new Map<string, Recipe>(
  RECIPES.map(([method, recipe, calibrates]) => [method, { ...recipe, calibrates }]),
);

const NUMBERS = `def numbers(columns, text):
    return np.array(text.split(), dtype=float).reshape(-1, columns)`;

/** A user's text enters the script only through here. Each of JSON's escapes means the same in Python. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  return JSON.stringify(value);
}

const keywords = (fields: object): string =>
  Object.entries(fields)
    .map(([name, value]) => `${name}=${literal(value)}`)
    .join(", ");

function numbers(columns: number, values: (number | string)[]): string {
  if (values.length === 0) return `numbers(${columns}, "")`;
  return `numbers(${columns}, """\n${values.join(" ").replace(/(.{1,116})(?: |$)/g, "    $1\n")}""")`;
}

/** Six digits are more than a plot shows. */
function copied(outputs: number[][]): string {
  const rows = outputs[0].flatMap((_, i) => outputs.map((output) => Number(output[i].toPrecision(6))));
  return numbers(outputs.length, rows);
}

/** Why a fit's curve is copied from the lab, unless the script can fit it again to the same result. */
function whyCopied(
  { scene, report }: FigureData,
  settings: Record<string, unknown>,
  result: FitReport,
  isUnique: boolean,
): string | undefined {
  const recipe = recipes.get(String(settings.method));
  if (!recipe) return words.copied.noRecipe;
  if (scene.n === "infinite" && !scene.data) return words.copied.infinite;
  if (typeof settings.calibrate === "string" || (settings.calibrate && !recipe.calibrates))
    return words.copied.calibrated;
  if (settings.passes != null) return words.copied.paused;

  const fewest = Math.min(...classNames(scene).map((_, k) => report.data.y.filter((y) => y === k).length));
  // A calibrated fit needs a point of each class in each of its folds.
  if (fewest < (settings.calibrate ? FOLDS : 1)) return words.copied.fewPoints;
  const concerns = result.notices.map(({ code }) => code).filter((code) => recipe.unless.includes(code));
  if (concerns.some((code) => !UNSETTLED.includes(code))) return words.copied.unusual;
  return concerns.length > 0 || !isUnique ? words.copied.unsettled : undefined;
}

function grid({ report: { at } }: FigureData): string {
  const first = [at[0]].flat();
  const last = [at[at.length - 1]].flat();
  const side = first.length === 1 ? at.length : Math.round(Math.sqrt(at.length));
  const rows = first.map((low, axis) => `np.linspace(${low}, ${last[axis]}, ${side})`);
  if (rows.length === 1) return `grid = ${rows[0]}[:, None]`;
  return `mesh = np.meshgrid(${rows.join(", ")})\ngrid = np.column_stack([axis.ravel() for axis in mesh])`;
}

function truth({ scene, report }: FigureData): string {
  if (hidesAnswers(scene)) return `truth = None  # ${words.hidden}`;
  if (!report.truth) return `truth = None  # ${words.noTruth}`;
  if (!scene.classes) return `# ${words.copied.truth}\ntruth = ${copied(report.truth.posterior)}`;
  const classes = scene.classes.map(({ prior, density }) => {
    const components = density.map((component) => `dict(${keywords(component)})`);
    return `    (${prior}, [${components.join(",\n        ")}]),\n`;
  });
  return `# Each class's prior, and the parts of its density.\ntruth = bayes([\n${classes.join("")}])`;
}

function view(scene: FullScene): string {
  const { axes, overlays } = scene.view;
  const onLine = [
    `shown = ${scene.view.class}  # Of two classes, the one whose output is drawn.`,
    `heights = ${overlays.includes("whole-curves") ? "None" : "[-0.25, 1.25]"}`,
  ];
  return [
    `features, classes = ${literal(featureNames(scene))}, ${literal(classNames(scene))}`,
    `limits = ${literal(axes)}`,
    ...(axes.length === 1 ? onLine : []),
  ].join("\n");
}

/** What a fit is corrected from and to. A table has no priors. A pair states none, so they are read off its confusion table. */
function priors({ scene, report }: FigureData): { training: number[]; world: number[] } | undefined {
  const world =
    scene.classes?.map(({ prior }) => prior) ??
    report.truth?.confusion?.map((row) => row.reduce((sum, share) => sum + share));
  return world && { training: scene.training.priors ?? world, world };
}

function choices(scene: FullScene): string {
  return [
    "# loss[k, j] is the cost of choice j when the class is k.",
    `says = ${literal(choiceNames(scene))}`,
    `loss = np.array(${literal(lossTable(scene))})`,
    `choices = {} if truth is None else {${literal(words.exact)}: choose(truth)}`,
    "choices.update({title: choose(outputs) for title, outputs in fits.items()})",
  ].join("\n");
}

/** The functions that draw the figure, and the call that gives it. */
function drawing({ view }: FullScene): { functions: string[]; call: string } {
  const decides = isDeciding(view);
  if (view.axes.length > 1) {
    return { functions: [...(decides ? [CHOOSE, MAP_OF_CHOICES] : [MAP_OF_OUTPUTS]), DRAW_PLANE], call: "draw()" };
  }
  if (!decides) return { functions: [DRAW_LINE], call: "draw(fits)" };
  const call = "draw_choices(draw({title: shares(outputs) for title, outputs in fits.items()}))";
  return { functions: [CHOOSE, DRAW_LINE, CHOICES_ON_LINE], call };
}

export function pythonScript(figure: FigureData): string {
  const { scene, report } = figure;
  const { axes, caption } = scene.view;
  const refitted = new Set<string>();
  const corrections = new Set<string>();
  const shift = priors(figure);
  const fits = visibleFits(figure).map(({ settings, result, title, isUnique }) => {
    const entry = `fits[${literal(title)}] =`;
    const why = whyCopied(figure, settings, result, isUnique);
    if (why) return `# ${why}\n${entry} ${copied(result.outputs)}`;
    const { method, name, visible, adjust, passes, ...rest }: Record<string, unknown> = settings;
    refitted.add(settings.method);
    const fitted = `${method}(${keywords(rest)})`;
    if (!adjust || !shift) return `${entry} ${fitted}`;
    corrections.add(CORRECTED);
    return `${entry} corrected(${fitted}, ${keywords(shift)})`;
  });
  const used = [...refitted].flatMap((method) => recipes.get(method) ?? []);
  const draw = drawing(scene);

  const head = [
    '"""A figure from Posterior Lab. It needs NumPy, scikit-learn and Matplotlib."""\n',
    "import matplotlib.pyplot as plt",
    "import numpy as np",
    ...[...new Set(used.flatMap(({ imports }) => imports))].sort(),
  ];
  const functions = [
    ...used.map(({ code }) => code),
    ...(scene.classes && report.truth ? [BAYES] : []),
    ...corrections,
    ...draw.functions,
    NUMBERS,
  ];
  const body = [
    `${view(scene)}\n${grid(figure)}`,
    `X = ${numbers(axes.length, report.data.x.flat())}`,
    `y = ${numbers(1, report.data.y)}.ravel().astype(int)\ntargets = np.eye(len(classes))[y]`,
    truth(figure),
    ["# Each fit has a row for each point of the grid, and a column for each class.", "fits = {}", ...fits].join("\n"),
    ...(isDeciding(scene.view) ? [choices(scene)] : []),
    [
      'plt.rcParams["text.parse_math"] = False  # A $ in a name is only a $.',
      caption ? `${draw.call}.supxlabel(${literal(caption)}, fontsize="medium", wrap=True)` : draw.call,
      "plt.show()\n",
    ].join("\n"),
  ];
  return [head.join("\n"), ...functions, body.join("\n\n")].join("\n\n\n");
}
