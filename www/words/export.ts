// What the exported files say, and why one cannot be made.

export const words = {
  hidden: "The answers are hidden until you press Reveal.",
  infiniteSample: "Infinite data has no sample to save. Choose a number of points, or save the curves.",
  emptySample: "The sample is empty. Choose a number of points, or save the curves.",
  noExperiment: "No experiment is running. Choose one under Experiments.",
  noDecisions:
    "This file holds exact scores, which need a known world. For your own data, the figure shows estimates from held-out outputs.",
  exact: "Exact posterior",
  className: (k: number) => `class ${k}`,
  says: (name: string) => `says ${name}`,
  reject: "don’t know",
  lossOf: (choice: string) => `loss: ${choice}`,

  /** The comments that say why a Python script does not work something out for itself. */
  noTruth: "Nobody knows the exact posterior of real data.",
  copied: {
    truth: "Copied from the lab.",
    noRecipe: "Copied from the lab, because this script does not fit that method.",
    infinite: "Copied from the lab, because it was fitted to infinite data.",
    calibrated: "Copied from the lab, because its calibration depends on the lab’s folds.",
    paused: "Copied from the lab, because its training was paused.",
    fewPoints: "Copied from the lab, because a class has too few points.",
    unusual: "Copied from the lab, because the lab could not fit it in the usual way.",
    unsettled: "Copied from the lab, because the data settles no one best fit.",
  },
};
