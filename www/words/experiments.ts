// What the experiments' controls and tables say.

import type { Experiment } from "../generated/core.js";

export const words = {
  menu: "Experiments",
  none: "No experiment",
  progress: "Progress of the experiment",
  numbers: "The numbers",
  method: "Method",
  rate: "Learning rate",
  showErrors: "Show the error rate",
  errorsHelp:
    "The error rate sees only the boundary, so it nears the Bayes error long before the outputs near the posterior.",
  moreScores: "Brier scores and log losses",
  findRate: "Find the best rate for each",
  needsWorld: "This experiment needs a known world, and your data has none. Decide and Calibrate work on any data.",
  needsFit: "This view needs a fit. Add one, or show one that is hidden.",
  hidden: "This view is hidden until you press Reveal.",

  /** Each view's name, and how to read it. */
  shiftedSplitHelp:
    "No fit can remove the grey noise. The training data differ from the world, so the training error need not close in on the true one.",
  views: {
    "error-split": {
      label: "Where the error goes",
      help: "No fit can remove the grey noise, so less error means less distance; raise the sample size, and the training error closes in on the true one.",
    },
    "many-samples": {
      label: "Many samples",
      help: "Over many fresh samples, bias is how far the mean fit lies from the exact posterior, and variance is how widely the fits scatter.",
    },
    "learning-curves": {
      label: "Learning curves",
      help: "A model that contains the truth keeps falling as 1/\u2060√n, and the others level off at the floor that infinite data gives them. Neighbors and full-grown trees stay noisy, so have none.",
    },
    reliability: {
      label: "Reliability",
      help: "On the diagonal, outputs mean what they say. Each dot is a bin of outputs, sized by its count.",
    },
    race: {
      label: "The race",
      help: "Six ways to train one perceptron: the first to reach the grey line, 1.25 times the distance of converged logistic regression, wins.",
    },
  } satisfies Record<Experiment, { label: string; help: string }>,

  /** The report has a few more numbers than the table lists. */
  columns: {
    noise: "noise",
    distanceSquared: "distance²",
    trueError: "true error",
    trainingError: "training error",
    biasSquared: "bias²",
    variance: "variance",
    meanDistanceSquared: "mean distance²",
    medianDistance: "median distance",
    samples: "samples",
    at10: "n = 10",
    at100: "100",
    at1000: "1,000",
    at10000: "10,000",
    floor: "floor",
    slope: "slope",
    trainingBrier: "training Brier",
    trainingLogLoss: "training log\u00a0loss",
    trueBrier: "true Brier",
    trueLogLoss: "true log\u00a0loss",
    heldOutBrier: "held-out Brier",
    heldOutLogLoss: "held-out log\u00a0loss",
    outside: "outside [0,\u00a01]",
    passes: "passes to\u00a0finish",
    after2: "distance after\u00a02",
    after50: "after 50",
    rate: "rate",
  } as Record<string, string>,
};
