// What the lessons say of their figures: for the sample on the page, and where it matters for the median of many.

import { expect, test } from "@playwright/test";
import { evaluate, repeat } from "../../dist/index.js";
import { readLessons } from "../../scripts/lessons.mjs";
import { importSource } from "../../scripts/steps/source.mjs";

const { changed } = await importSource("worksheet/changes.ts");

const LESSONS = new Map((await readLessons()).map(({ id, sheet }) => [id, sheet]));
const statesOf = ({ scene, phrases = {} }) =>
  Object.entries(phrases).map(([name, change]) => [name, changed(scene, change)]);
const phrasesOf = (id) => Object.fromEntries(LESSONS.get(id).blocks.flatMap(statesOf));
const challengeOf = (id) => LESSONS.get(id).blocks.find(({ kind }) => kind === "challenge").scene;

const GRID = Array.from({ length: 181 }, (_, i) => -4 + i / 20);
const sum = (values) => values.reduce((a, b) => a + b, 0);
const gap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const posterior = (scene, at) => evaluate(scene, at).truth.posterior[1];
const output = (scene, at, fit = 0) => evaluate(scene, at).fits[fit].outputs[1];
const distance = (scene, fit = 0) => evaluate(scene).fits[fit].distance[1];
const errors = (scene, fit = 0) => evaluate(scene).fits[fit].errorRate;
const excessErrors = (scene, fit = 0) => errors(scene, fit) - evaluate(scene).truth.bayesError;
const withFit = (scene, settings) => ({ ...scene, fits: [{ ...scene.fits[0], ...settings }] });
const withMeans = (scene, ...means) => ({ ...scene, classes: means.map((mean) => ({ density: [{ mean }] })) });
const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);
const median = (measure, count = 41) =>
  seeds(count)
    .map(measure)
    .sort((a, b) => a - b)[count >> 1];

/** The squared error on the sample, summed. */
function cost(scene) {
  const { x, y } = evaluate(scene).data;
  return sum(output(scene, x).map((g, i) => (g - y[i]) ** 2));
}

/** Checks a measure of the scene on the page, and its median over other samples. */
function holds(scene, measure, low, high) {
  for (const value of [measure(scene), median((seed) => measure({ ...scene, seed }))]) {
    expect(value).toBeGreaterThan(low);
    expect(value).toBeLessThan(high);
  }
}

test("1: priors move the crossing, distance steepens the curve, and the wider class wins on both sides", () => {
  const { rare, apart, wide } = phrasesOf("posterior");
  expect(posterior(rare, [1 + Math.log(9) / 2])[0]).toBeCloseTo(0.5, 9);
  expect(posterior(apart, [1.5])[0]).toBeGreaterThan(posterior({}, [1.5])[0]);
  expect(posterior(wide, [-3, 0, 3]).map(Math.round)).toEqual([1, 0, 1]);
  for (const mu of [2, 3, -1]) {
    const sigmoid = GRID.map((x) => 1 / (1 + Math.exp(-(mu * x - mu ** 2 / 2))));
    expect(gap(posterior(withMeans({}, 0, mu), GRID), sigmoid)).toBeLessThan(1e-12);
  }
});

test("2: wide bins suffer bias and narrow ones variance, which alone data cures", () => {
  const { unit, wide, narrow, biased, varying, plenty, stuck } = phrasesOf("counting");
  expect(sum(evaluate(unit).data.y)).toBe(100);
  holds(unit, distance, 0.08, 0.11);
  for (const scene of [wide, narrow, stuck]) holds(scene, distance, 0.19, 0.27);
  holds(plenty, distance, 0.015, 0.025);
  const biasShare = (scene) => {
    const [{ biasSquared, variance }] = repeat(scene, 200).fits;
    return biasSquared[1] / (biasSquared[1] + variance[1]);
  };
  expect(biasShare(biased)).toBeGreaterThan(0.9);
  expect(biasShare(varying)).toBeLessThan(0.15);
});

test("2: ten times the data affords bins about half as wide", () => {
  const widths = [0.1, 0.15, 0.2, 0.25, 0.33, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 1.3];
  const best = (n) => {
    const runs = repeat({ n, fits: widths.map((width) => ({ method: "histogram", width })) }, 100).fits;
    const risks = runs.map(({ biasSquared, variance }) => biasSquared[1] + variance[1]);
    return widths[risks.indexOf(Math.min(...risks))];
  };
  expect(Math.abs(best(2000) / best(200) - 0.5)).toBeLessThan(0.15);
});

test("3: the quintic beats the line, clipping helps again, and degree 15 flies off", () => {
  const { line, quintic, clipped, wild } = phrasesOf("least-squares");
  holds(line, distance, 0.105, 0.125);
  holds(quintic, distance, 0.045, 0.08);
  holds(clipped, distance, 0.025, 0.045);
  expect(output(quintic, [-4])[0]).toBe(Math.min(...output(quintic, GRID)));
  expect(output(quintic, [-4])[0]).toBeLessThan(-1);
  holds(wild, (scene) => Math.min(...output(scene, [-4, 5]).map(Math.abs)), 10, Infinity);

  const humps = { ...challengeOf("least-squares"), n: "infinite" };
  for (const degree of [2, 4, 6]) {
    expect(distance(withFit(humps, { degree: degree + 1 }))).toBeCloseTo(distance(withFit(humps, { degree })), 4);
  }
});

test("4: the training error flatters, then closes in on noise + distance², and the family sets a floor", () => {
  const { few, some, many, infinite, richer } = phrasesOf("why");
  const trueError = (scene) => evaluate(scene).truth.noise[1] + distance(scene) ** 2;
  const flattery = (scene) => trueError(scene) - cost(scene) / scene.n;
  holds(few, flattery, 0.02, Infinity);
  expect(Math.abs(flattery(some))).toBeLessThan(flattery(few) / 2);
  expect(Math.abs(flattery(many))).toBeLessThan(0.004);
  expect(distance(infinite)).toBeCloseTo(0.0546, 3);
  expect(distance(richer)).toBeLessThan(0.02);

  const near = challengeOf("why");
  const far = withMeans(near, 0, 4);
  expect(distance(near) ** 2 / trueError(near)).toBeLessThan(0.11);
  expect(trueError(far)).toBeLessThan(trueError(near));
  expect(distance(far)).toBeGreaterThan(distance(near));
});

test("5: easy points ruin the line's probabilities, and neither its decisions nor the sigmoid", () => {
  const { clean, easy } = phrasesOf("outliers");
  holds(clean, (scene) => distance(scene, 1), 0.015, 0.035);
  holds(easy, distance, 0.34, 0.38);
  holds(easy, excessErrors, -1e-6, 0.003);
  expect(gap(output(easy, GRID, 1), output(clean, GRID, 1))).toBeLessThan(1e-6);
  const [at100] = output(clean, [100]);
  expect(Math.abs(at100 - 25)).toBeLessThan(2);
  // To give up is to say ½ everywhere, which costs ¼ a point.
  expect((at100 - 1) ** 2).toBeGreaterThan(10 * (200 / 4));
});

test("5: a mislabelled point hurts cross-entropy ever more, and squared error hardly", () => {
  const { near, far, farthest } = phrasesOf("outliers");
  holds(near, distance, 0.045, 0.085);
  holds(far, distance, 0.11, 0.17);
  holds(farthest, distance, 0.33, 0.39);
  for (const scene of [near, far, farthest]) holds(scene, (scene) => distance(scene, 1), 0, 0.06);
});

test("6: the fall to zero is for lack of kernels, and a stray one blows up", () => {
  const { eleven, infinite, more, stray } = phrasesOf("kernels");
  for (const scene of [eleven, infinite]) expect(output(scene, [4.2])[0]).toBeLessThan(0.01);
  holds(eleven, distance, 0.18, 0.22);
  expect(distance(more)).toBeLessThan(0.09);
  expect(distance({ ...more, n: "infinite" })).toBeLessThan(0.09);
  expect(Math.max(...evaluate(stray).data.x)).toBeLessThan(4.5);
  holds(stray, (scene) => output(scene, [5])[0], 2, Infinity);
  expect(cost(stray)).toBeLessThan(cost(eleven));
  expect(Math.min(...evaluate(challengeOf("kernels")).data.x)).toBeGreaterThan(-2.5);
});

test("6: the SVM's support gathers at the boundary, and it decides well but needs calibrating", () => {
  const { raw, calibrated } = phrasesOf("kernels");
  const shareAtBoundary = (scene) => {
    const { x, y } = evaluate(scene).data;
    // A support vector is on or inside the margin, where the output is no further out than its target.
    const support = output(scene, x).flatMap((g, i) => ((y[i] ? g < 1.001 : g > -0.001) ? [x[i]] : []));
    return support.filter((at) => Math.abs(at - 2) < 1).length / support.length;
  };
  holds(raw, shareAtBoundary, 0.7, 1.01);
  holds(raw, excessErrors, -1e-6, 0.003);
  holds(raw, distance, 0.2, 0.5);
  holds(calibrated, distance, 0, 0.04);
});

test("7: two costs follow the posterior and two make a step, with much the same errors", () => {
  const { squared, entropy, absolute, hinge } = phrasesOf("costs");
  for (const scene of [squared, entropy]) holds(scene, distance, 0, 0.065);
  for (const scene of [absolute, hinge]) {
    holds(scene, distance, 0.14, 0.24);
    // The posterior is 0.88 at x = 2, and 0.12 at x = 0.
    holds(scene, (scene) => output(scene, [2])[0] - output(scene, [0])[0], 0.92, 1.1);
  }
  for (const scene of [squared, entropy, absolute, hinge]) holds(scene, excessErrors, -1e-6, 0.015);
});

test("7: squared error is calibrated, and absolute error's certainty is wrong one time in six", () => {
  const { squared, absolute } = phrasesOf("costs");
  const fresh = evaluate({ n: 20_000, seed: 99, fits: [] }).data;
  const shareOfClass1 = (scene, low, high) => {
    const labels = output(scene, fresh.x).flatMap((g, i) => (g >= low && g <= high ? [fresh.y[i]] : []));
    return sum(labels) / labels.length;
  };
  for (const low of [0, 0.2, 0.4, 0.6, 0.8]) {
    expect(Math.abs(shareOfClass1(squared, low, low + 0.2) - (low + 0.1))).toBeLessThan(0.1);
  }
  expect(Math.abs(shareOfClass1(absolute, 0.9, 1) - 5 / 6)).toBeLessThan(0.025);
});

test("8: a true assumption is worth about as much data again, and a false one is wrong for ever", () => {
  const { gaussian, lump, forever } = phrasesOf("densities");
  const risks = repeat({ ...gaussian, n: 1000 }, 1000).fits.map((fit) => fit.biasSquared[1] + fit.variance[1]);
  // Distance² falls as 1/n, so the ratio of risks is the ratio of sample sizes.
  expect(Math.abs(risks[0] / risks[1] - 2)).toBeLessThan(0.25);
  expect(gap(posterior(lump, GRID), posterior(gaussian, GRID))).toBeLessThan(0.05);
  expect(distance(forever, 0)).toBeLessThan(0.0005);
  expect(distance(forever, 1)).toBeGreaterThan(0.12);

  const home = structuredClone(forever);
  home.classes[1].density[1].mean = 2;
  expect(distance(home, 1)).toBeLessThan(0.001);
  holds(challengeOf("densities"), (scene) => distance(scene, 0) - distance(scene, 1), 0, 1);
});

test("9: every centered density gives lesson 1's posterior, and more components approach logistic regression", () => {
  const { one, two, three } = phrasesOf("implicit-pairs");
  const logistic = { n: "infinite", fits: [{ method: "logistic" }] };
  for (const scene of [one, two, three]) {
    expect(gap(posterior(scene, GRID), posterior({}, GRID))).toBeLessThan(1e-9);
    expect(distance({ ...scene, ...logistic })).toBeLessThan(1e-4);
  }
  expect(evaluate(one).truth.bayesError).toBeCloseTo(evaluate({}).truth.bayesError, 6);

  const fromLogistic = (components) => (seed) => {
    const scene = { ...three, seed, n: 400, fits: [{ method: "implicit-pair", components }, { method: "logistic" }] };
    return gap(output(scene, GRID, 0), output(scene, GRID, 1));
  };
  expect(median(fromLogistic(4), 11)).toBeLessThan(median(fromLogistic(1), 11) / 3);
});

test("10: lines mask the middle class yet sum to one, softmax finds it, and kernels' sum collapses", () => {
  const { lines, softmax, kernels, innocent } = phrasesOf("more-classes");
  holds(lines, errors, 0.31, 0.35);
  holds(softmax, (scene) => excessErrors(scene, 1), -1e-6, 0.008);
  expect(gap(output(lines, [-6, 0, 6]), [1 / 3, 1 / 3, 1 / 3])).toBeLessThan(0.04);
  expect(output(softmax, [-3, 0, 3], 1).map(Math.round)).toEqual([0, 1, 0]);

  const total = (scene, x, fit = 0) => sum(evaluate(scene, [x]).fits[fit].outputs.flat());
  for (const x of [-6, -1, 6]) {
    expect(total(innocent, x)).toBeCloseTo(1, 9);
    expect(total(softmax, x, 1)).toBeCloseTo(1, 9);
  }
  for (const x of [-5.5, 5.5]) expect(total(kernels, x)).toBeLessThan(0.05);
  holds(challengeOf("more-classes"), errors, 0.28, 0.36);
});
