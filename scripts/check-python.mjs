// Runs exported scripts and compares their curves with the lab's. It needs NumPy, scikit-learn and Matplotlib,
// so it is no part of `npm test`. The scripts and their figures stay in target/python.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";

await import("./build.mjs");
const { evaluate } = await import("../dist/index.js");
const { figureOf, histogram, kernels, logistic, component, polynomial, world } = await import(
  "../tests/api/figures.mjs"
);
const { importSource } = await import("./steps/source.mjs");
const { pythonScript } = await importSource("export/python.ts");

const OUT = "target/python";
const RUNNER = `
import json, runpy, sys, numpy as np
from matplotlib.contour import ContourSet
script = runpy.run_path(sys.argv[1] + ".py")
script["plt"].savefig(sys.argv[1] + ".png")
curves = [script["truth"], *script["fits"].values()]
# Where a histogram has a gap, the lab reports the overall frequencies.
filled = lambda curve: np.where(np.isnan(curve), script["targets"].sum(0) / max(1, len(script["y"])), curve)
plots = script["plt"].gcf().axes
drawn = dict(plots=len(plots), boundaries=len(plots[0].findobj(ContourSet)))
drawn["labels"] = [label.strip() for label in plots[0].get_legend_handles_labels()[1]]
drawn["choices"] = [choice.tolist() for choice in script.get("choices", {}).values()]
print(json.dumps([[filled(curve).T.tolist() for curve in curves if curve is not None], drawn]))`;

const svm = (more) => ({ method: "svm", c: 1, sigma: 1, calibrate: false, ...more });
const gaussians = ["full", "shared", "diagonal"].map((covariance) => ({
  method: "mixture",
  components: 1,
  covariance,
}));
const syllabus = (scale) => [
  { method: "neighbors", k: 15, scale },
  { method: "tree", depth: 2, leaf: 5 },
  { method: "boosting", rounds: 30, depth: 1, rate: 0.2, passes: null },
  ...gaussians,
  { method: "forest" },
  polynomial(1, { calibrate: "isotonic" }),
];
const lecture = [histogram(), polynomial(1), kernels(), logistic()];
const plane = world(component([0, 0], [1, 1], { correlation: 0.5 }), [
  component([2, 1], [1, 0.7]),
  component([-1, 2], [0.6, 0.6], { weight: 0.5 }),
]);
const square = [-3, 4];
const centers = [-1, 1, 3].flatMap((x1) => [-1, 1, 3].map((x2) => [x1, x2]));
const inPlane = [
  histogram({ width: [1, 2] }),
  polynomial(8),
  kernels({ centers, sigma: [1, 1.5] }),
  logistic({ degree: 2 }),
];
const outliers = [-100, 100].map((x, k) => ({ x, class: k }));
const sample = evaluate({ fits: [] }).data;
const names = { features: ['"""$\\frac$\n'], classes: ["_é'", '$5 ") # $6'] };
const patients = [
  { name: "healthy", prior: 49, density: [component(0, 1)] },
  { name: 'ill "$', prior: 1, density: [component(2, 1)] },
];
const decide = { mode: "decide" };
const costlyMiss = [
  [0, 1],
  [4, 0],
];
const adjust = true;

const SCENES = {
  lecture: { fits: lecture },
  settings: {
    fits: [
      histogram({ width: 0.7, origin: 0.2 }),
      polynomial(5, { clip: true }),
      kernels({ constant: true, ridge: 0.5 }),
      kernels({ centers: [0, 0, 1, -4.5], sigma: 0.5 }),
      logistic({ degree: 2, penalty: 3 }),
      logistic({ passes: 1 }),
      polynomial(2, { visible: false }),
    ],
  },
  outliers: { points: outliers, fits: [...lecture, polynomial(12)] },
  three: {
    classes: world(component(-1, 1), component(1, 0.5), component(3, 1)),
    fits: [...lecture, logistic({ penalty: 2 })],
  },
  separated: { classes: world(component(-2, 0.3), component(3, 0.3)), fits: lecture },
  infinite: { n: "infinite", fits: lecture },
  empty: { n: 0, fits: lecture },
  pair: { pair: { centered: [component(0, 1)], w: 2, w0: -1 }, fits: [logistic()] },
  timestamps: {
    data: { x: sample.x.map((x) => 1.7e9 + 1e5 * x), y: sample.y, ...names },
    axes: [[1.6996e9, 1.7005e9]],
    caption: "From $1 to $\\x, '''as is'''",
    fits: [histogram({ width: 1e5 }), polynomial(7), logistic({ degree: 2 }), logistic({ penalty: 1 })],
  },
  plane: { classes: plane, axes: [square, square], fits: inPlane },
  "plane-infinite": { classes: plane, axes: [square, square], n: "infinite", fits: [logistic()] },
  "plane-data": {
    data: { ...evaluate({ classes: plane, fits: [] }).data, ...names, features: ["$a", "b$"] },
    axes: [square, square],
    fits: [],
  },
  syllabus: { fits: syllabus(1) },
  "syllabus-plane": {
    classes: [...plane, ...world(component([2, -1], [1, 1]))],
    axes: [square, square],
    fits: syllabus([1, 2]),
  },
  copied: { n: 20, fits: [{ method: "parzen" }] },
  svm: { fits: [svm(), svm({ c: 10, sigma: 2 }), svm({ calibrate: true })] },
  "svm-five": {
    classes: world(...[0, 1, 2, 3, 4].map((mean) => component(mean, 1))),
    fits: [svm(), svm({ calibrate: true })],
  },
  tenths: {
    data: { x: sample.x.map((x) => Number((5 + x).toFixed(1))), y: sample.y, features: ["cm"], classes: ["a", "b"] },
    axes: [[1, 10]],
    fits: [histogram({ width: 0.1 })],
  },
  "svm-plane": {
    classes: [...plane, ...world(component([2, -1], [1, 1]))],
    axes: [square, square],
    fits: [svm(), svm({ calibrate: true })],
  },
  corrected: {
    classes: patients,
    training: { priors: [1, 1], flip: 0.1 },
    fits: [
      logistic({ name: "_as trained" }),
      logistic({ name: "Exact posterior", adjust }),
      polynomial(3, { adjust }),
      kernels({ adjust }),
      histogram({ width: 5, origin: 0.5, adjust }),
      svm({ calibrate: true, adjust }),
      { method: "parzen", adjust },
    ],
  },
  family: { pair: { w: [-2, -0.5, 0.5, 2], w0: [0, 1, 1, 0] }, fits: [logistic()] },
  "corrected-pair": {
    pair: { centered: [component(0, 1)], w: 2, w0: -1, classes: ["no", "yes"] },
    training: { priors: [1, 3] },
    fits: [logistic({ adjust })],
  },
  "corrected-alike": { fits: [polynomial(1, { adjust })] },
  decide: {
    classes: patients,
    training: { priors: [1, 1] },
    decision: { loss: costlyMiss, reject: 0.4 },
    view: decide,
    threshold: 0.2,
    fits: [logistic({ name: "Mine", adjust }), polynomial(1), histogram()],
  },
  "decide-data": {
    data: { ...sample, features: ["dose"], classes: ["no", "yes"] },
    decision: { loss: costlyMiss },
    view: { ...decide, class: 0 },
    threshold: 0.8,
    caption: "Own data",
    fits: [polynomial(1, { adjust })],
  },
  "decide-three": {
    classes: world(component(-1, 1), component(1, 0.5), component(3, 1)),
    decision: { reject: 0.25 },
    view: decide,
    fits: [logistic(), polynomial(1)],
  },
  "decide-plane": {
    classes: plane,
    axes: [square, square],
    decision: { loss: costlyMiss, reject: 0.4 },
    view: decide,
    fits: inPlane,
  },
};

/** Copied curves have six digits. Solvers of the SVM stop sooner. */
const tolerance = (fit) => (fit.method === "svm" ? 2e-3 : 1e-5);

/** Whether a choice is of least expected loss under the lab's outputs, to within the tolerance. -1 is a gap. */
function choosesWell(choices, { outputs, method }, { loss, reject }) {
  const expected = (i, j) => outputs.reduce((sum, own, k) => sum + own[i] * (loss?.[k][j] ?? Number(j !== k)), 0);
  return choices.every((choice, i) => {
    const costs = outputs.map((_, j) => expected(i, j));
    if (reject !== null) costs.push(reject * outputs.reduce((sum, own) => sum + own[i], 0));
    return choice < 0 ? method === "histogram" : costs[choice] <= Math.min(...costs) + 1e-4;
  });
}

function compare(name, { threshold, ...scene }) {
  const figure = figureOf(scene);
  writeFileSync(`${OUT}/${name}.py`, pythonScript(figure));
  const options = { env: { ...process.env, MPLBACKEND: "agg" }, maxBuffer: 1e8 };
  const [curves, drawn] = JSON.parse(
    execFileSync(process.env.PYTHON ?? "python3", ["-c", RUNNER, `${OUT}/${name}`], options),
  );
  const { truth, fits } = figure.report;
  const classes = (truth?.posterior ?? fits[0]?.outputs)?.length;
  const isLine = figure.scene.view.axes.length === 1;
  if (isLine && classes > 2 && drawn.plots !== classes) throw new Error("it does not draw each class");
  if (!isLine && truth && drawn.boundaries === 0) throw new Error("it draws no boundary");
  const wanted = figure.scene.fits.map((fit, i) => ({ ...fit, ...fits[i] })).filter(({ visible }) => visible);
  if (truth) wanted.unshift({ method: "truth", outputs: truth.posterior });
  if (threshold && !drawn.labels.includes(`threshold ${threshold}`)) throw new Error("it draws no such threshold");
  const choosesWrongly = (fit, i) => !choosesWell(drawn.choices[i], fit, figure.scene.decision);
  if (scene.view?.mode === "decide" && wanted.some(choosesWrongly)) throw new Error("it chooses otherwise");
  const gaps = wanted.map((fit, i) => {
    const got = curves[i].flat();
    const gap = Math.max(...fit.outputs.flat().map((want, j) => Math.abs(got[j] - want) / Math.max(1, Math.abs(want))));
    const agrees = gap <= tolerance(fit);
    if (!agrees) process.exitCode = 1;
    return `${fit.method} ${gap.toExponential(0)}${agrees ? "" : " DIFFERS"}`;
  });
  return gaps.join(", ");
}

mkdirSync(OUT, { recursive: true });
for (const [name, scene] of Object.entries(SCENES)) {
  try {
    console.log(`${name}: ${compare(name, scene)}`);
  } catch (error) {
    console.log(`${name}: FAILED, ${error.message}`);
    process.exitCode = 1;
  }
}
