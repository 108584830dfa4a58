// What the element's controls say. The words on the canvas come from the core.

import { TEST_SIZE } from "../generated/constants.js";
import type { Column, Curve, Gaussian, Mode, Overlay, Point } from "../generated/core.js";
import { count } from "./count.js";

const place = (point: Point): string => (Array.isArray(point) ? `(${point.join(", ")})` : String(point));

export const words = {
  noWasm:
    "This figure needs WebAssembly with SIMD, which this browser lacks or this page forbids. Try a recent Chrome, Firefox or Safari.",
  badProvider: "provide takes a name and a function.",
  notReady: "The figure is not ready yet. Await ready() first.",
  badScene: (cause: string): string => `This scene cannot be shown. ${cause}`,
  badJson: (cause: string): string => `It is not valid JSON: ${cause}`,

  figure: "Figure",
  undo: "Undo",
  redo: "Redo",
  reset: "Reset",
  panel: "Controls",
  question: "Question",
  modes: { fit: "Fit", decide: "Decide", calibrate: "Calibrate" } satisfies Record<Mode, string>,
  tabs: { losses: "Losses", world: "World", sample: "Sample", display: "Display", settings: "Settings" },
  reveal: "Reveal",
  remove: "Remove",
  removeNamed: (name: string): string => `Remove ${name}`,
  /** One of several fields that share a name, such as "Mean of class 1, μ₂". */
  qualified: (name: string, which: string): string => `${name}, ${which}`,
  handleKeys:
    "Arrow keys move it, ten times as far with Shift. Enter types a value. Delete removes a point or a kernel.",
  handleFields: { mean: ["μ"], spread: ["σ"], point: ["x"], center: ["x"], knot: ["P"], threshold: ["P"] },
  planeFields: {
    mean: ["μ₁", "μ₂"],
    spread: ["σ₁", "σ₂", "ρ"],
    point: ["x₁", "x₂"],
    center: ["x₁", "x₂"],
    knot: [],
    threshold: [],
  },
  classOf: (name: string): string => `Class of ${name}`,

  /** The scoreboard's heading for each question, and what its numbers mean past two classes. */
  boards: {
    fit: {
      heading: "How close is each fit?",
      primer: (name: string): string =>
        `The posterior is the true chance of ${name} at each x. A fit’s distance is its typical gap from that.`,
      overClasses: (): string => "Distance is the root mean square over the classes.",
    },
    predict: {
      heading: "How well does each fit predict?",
      primer: (): string => "",
      overClasses: (): string => "Brier is the mean over the classes.",
    },
    decide: {
      heading: "What do the choices cost?",
      primer: (): string => "A fit’s risk is the mean loss of its choices. None can be below the exact posterior’s.",
      overClasses: (name: string): string => `AUC is of “${name}” against the rest.`,
    },
    calibrate: {
      heading: "Is it calibrated?",
      primer: (): string => "ECE is the mean gap between an output and how often it comes true.",
      overClasses: (name: string): string => `These are for “${name}”.`,
    },
  },
  noFits: "The best that can be done",
  noTruth: "Your data has no exact posterior, so fits are scored on held-out points, in five folds.",
  columns: {
    distance: "distance",
    errors: "errors",
    brier: "Brier",
    logLoss: "log loss",
    risk: "risk",
    auc: "AUC",
    trueEce: "true ECE",
    testEce: "test ECE",
    heldOutEce: "ECE",
  },
  columnHelp: {
    distance: "The typical gap between the fit and the exact posterior, where the points lie",
    errors: "How often choosing the largest output gives the wrong class",
    brier: "The mean squared gap between the output and the 0/1 target",
    logLoss: "The mean of −ln(output for the true class): infinite if that output is ever 0 or less",
    risk: "The mean loss of its choices",
    auc: "The area under the ROC: how often a case of the class gets a higher output than a case of another",
    trueEce: "The expected calibration error: the mean gap between an output and how often it truly comes true",
    testEce: `The usual estimate of that, from ten bins of a test sample of ${count(TEST_SIZE, "point")}`,
    heldOutEce: "The expected calibration error, estimated from ten bins of the held-out outputs",
  },
  infiniteLoss: "A log loss of ∞ means that the fit gave some held-out point’s class no chance at all.",
  exact: "Exact posterior",
  sketch: "Your sketch",
  sketchOf: (name: string): string => `Your sketch of ${name}`,
  byClass: (score: string): string => `${score} of`,
  working: "still working",
  hasNotice: "has a notice",
  addFit: "+ Add a fit",
  columnsOf: ([first, second]: string[]): string => `x₁ is ${first}, and x₂ is ${second}.`,
  fitName: "Name of the fit",
  hide: "Hide",
  show: "Show",

  kernels: "Kernels",
  kernelsPerSide: "Per side",
  spaceFrom: "Evenly from",
  spaceTo: "to",
  rangeEnd: (from: string): string => `${from} … to`,
  spaceEvenly: "Space evenly",
  eachCenter: "Each center",
  addKernel: "Add a kernel",
  layer: (n: number): string => `Layer ${n} units`,
  training: "Watch it learn",
  rewind: "Rewind",
  step: "Step",
  play: "Play",
  pause: "Pause",
  finish: "Finish",
  noLimit: ["∞", "none", "inf", ""],
  allPasses: ["all", ""],

  miss: "A miss",
  falseAlarm: "A false alarm",
  threshold: "Threshold",
  thresholdHelp: "Dragging the threshold changes these losses.",
  lossTable: "Table of losses",
  lossTableHelp: "Each row is a true class, and each column a choice.",
  lossOf: (truth: string, choice: string): string => `Loss of saying ${choice} when it is ${truth}`,
  allowReject: "Allow “don’t know”",
  rejectCost: "Cost of “don’t\u00a0know”",
  curve: "Curve",
  curves: {
    roc: "ROC",
    "precision-recall": "Precision against recall",
    risk: "Risk against the threshold",
  } satisfies Record<Curve, string>,

  size: "Points",
  infinite: ["∞", "inf", "infinite", "infinity"],
  prior: (name: string): string => `P(${name})`,
  separatePriors: "Train with other priors",
  trainingPrior: (name: string): string => `P(${name}) in training`,
  flip: "Flipped labels",
  newSample: "New sample",
  seed: "Seed",
  addPoint: "Add a point",
  seedAndPoints: "Seed and my points",
  myPoints: "My points",
  removePoints: (n: number): string => (n === 1 ? "Remove my point" : `Remove my ${n} points`),
  weightless: "With infinite data each fit is the best that its method can do. Added points weigh nothing.",
  ownRows: (n: number): string => `${count(n, "row")} of your own data.`,

  preset: "Preset world",
  pointsLeft: (n: number): string => `This world has no place for ${count(n, "added point")}. Undo goes back.`,
  customWorld: "Your own world",
  ownData: "Your data",
  features: "Features",
  featureCounts: ["One", "Two"],
  classes: "Classes",
  fewerClasses: "Remove the last class",
  names: "Names",
  className: (k: number): string => `Name of class ${k}`,
  editWorld: "Classes and parts",
  centered: "Centered density",
  component: (owner: string, n: number): string => `${owner}, part ${n}`,
  weightOf: (component: string): string => `${component}, weight`,
  addComponent: "Add a part",
  addClass: "Add a class",
  removeClass: "Remove class",
  pairHelp: "Drag the parts: both densities change, and the posterior does not.",

  shownClass: "Show class",
  addedClass: "A click adds",
  overlays: {
    "sample-histogram": "The sample’s histogram",
    targets: "The 0/1 targets, joined",
    "weighted-kernels": "Each weighted kernel",
    sum: "The sum of the outputs",
    "class-conditional": "p(x | class), without the priors",
    "all-classes": "All classes in one plot",
    "all-boundaries": "All the boundaries on one map",
    "whole-curves": "Fit the height to the curves",
  } satisfies Record<Overlay, string>,
  predictFirst: "Hide the answers, and sketch first",
  clearSketch: "Clear the sketch",
  axisFrom: (name: string): string => `${name} from`,
  fitAxes: "Fit the axis to the data",

  summary: {
    subject: (name: string, features: string[], axes: number[][]): string =>
      `The probability that a point is “${name}”, for ${axes.map((axis, i) => `${features[i]} from ${axis.join(" to ")}`).join(" and ")}.`,
    class: (name: string, prior: number, components: Gaussian[]): string =>
      `${name} has prior ${prior?.toFixed(2)}, with ${components.map(({ mean, sd }) => `mean ${place(mean)} and spread ${place(sd)}`).join("; ")}.`,
    pair: (components: number): string => `The classes are an implicit pair of ${count(components, "part")}.`,
    infinite: "The data is infinite.",
    sample: (n: number, added: number): string =>
      `The fits learn from ${count(n, "point")}${added ? `, ${added} of them added` : ""}.`,
    trainingPriors: (names: string[], priors: number[]): string =>
      `In training, the priors are ${priors.map((prior, k) => `${prior.toFixed(2)} for ${names[k]}`).join(", ")}.`,
    flip: (flip: number): string => `Each sampled label is flipped with probability ${flip}.`,
    losses: (truth: string, choices: string[], losses: number[]): string =>
      `Where it is ${truth}, ${losses.map((loss, j) => `saying ${choices[j]} costs ${loss}`).join(", ")}.`,
    reject: (cost: number): string => `Saying “don’t know” costs ${cost}.`,
    threshold: (name: string, value: number): string => `The threshold for “${name}” is ${value}.`,
    hidden: "The answers are hidden until you press Reveal.",
    bayesError: (error: string): string => `The exact posterior makes ${error} errors.`,
    scores: (title: string, columns: Column[], scores: string[]): string => {
      if (scores.length === 0) return `${title}: still working.`;
      return `${title}: ${scores.map((score, i) => `${words.columns[columns[i]]} ${score}`).join(", ")}.`;
    },
  },
};
