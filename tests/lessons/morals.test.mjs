// A moral is shown to whoever meets the goals, so each is tried on the solutions among many attempts.

import { expect, test } from "@playwright/test";
import { measure } from "../../dist/command.js";
import { evaluate } from "../../dist/index.js";
import { importSource } from "../../scripts/steps/source.mjs";
import {
  challengeBlockOf,
  challengeOf,
  changed,
  distance,
  GRID,
  gap,
  output,
  posterior,
  withFit,
  withThreshold,
} from "./scenes.mjs";

const { factsOf } = await importSource("worksheet/facts.ts");
const { calculate } = await importSource("worksheet/formula.ts");

/** Every combination of the values that are listed under each path. */
const combinations = (ranges) =>
  Object.entries(ranges).reduce(
    (all, [path, values]) => all.flatMap((changes) => values.map((value) => ({ ...changes, [path]: value }))),
    [{}],
  );

/** The scenes that meet a challenge's goals, of which there must be `least`. */
async function solutions(id, ranges, least = 2) {
  const { scene, goals } = challengeBlockOf(id);
  const found = [];
  for (const changes of combinations(ranges)) {
    const attempt = changed(scene, changes);
    const facts = factsOf(await measure(attempt));
    if (Object.values(goals).every((goal) => calculate(goal, facts) === 1)) found.push(attempt);
  }
  expect(found.length).toBeGreaterThanOrEqual(least);
  return found;
}

const WORLDS = {
  classes: combinations({ mean: [0, 0.5, 2, 4], first: [0.1, 0.4, 1], second: [0.1, 0.4, 1, 1.8] }).map(
    ({ mean, first, second }) => [{ density: [{ mean: 0, sd: first }] }, { density: [{ mean, sd: second }] }],
  ),
};

const POINTS = {
  points: combinations({ x: [-1000, -300, -100, -30, -10, -3, 3, 10, 30, 100, 300, 1000], class: [0, 1] }).map(
    (point) => [point],
  ),
};

test("2: even 2,000 points afford no very narrow bins", async () => {
  for (const { fits } of await solutions("counting", { "fits.0.width": [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7] })) {
    expect(fits[0].width).toBeGreaterThanOrEqual(0.15);
    expect(fits[0].width).toBeLessThan(0.5);
  }
});

test("3: every solution has found both humps of class 0", async () => {
  for (const scene of await solutions("least-squares", {
    "fits.0.degree": [2, 3, 4, 5, 6, 7, 8],
    "fits.0.clip": [true, false],
  })) {
    expect(gap(output(scene, [-1.6, 0.5, 2.6]), [0, 1, 0])).toBeLessThan(0.15);
  }
});

test("4: the total error may fall, stay or rise as the blame passes to the fit", async () => {
  const total = (scene) => evaluate(scene).truth.noise[1] + distance(scene) ** 2;
  const ratios = (await solutions("why", WORLDS)).map((scene) => total(scene) / total(challengeOf("why")));
  expect(Math.min(...ratios)).toBeLessThan(0.1);
  expect(Math.min(...ratios.map((ratio) => Math.abs(ratio - 1)))).toBeLessThan(0.25);
  expect(Math.max(...ratios)).toBeGreaterThan(1.5);
});

test("5 and 8: every point that solves them leaves the broken fit nearly level", async () => {
  for (const [id, fit, most] of [
    ["outliers", 0, 0.01],
    ["densities", 1, 0.11],
  ]) {
    for (const scene of await solutions(id, POINTS)) {
      const [left, right] = output(scene, [0, 2], fit);
      expect(Math.abs(right - left)).toBeLessThan(most);
    }
  }
});

test("6: a ridge alone cures only the blow-up, and every solution has cured the fall to zero too", async () => {
  const start = challengeOf("kernels");
  for (const ridge of [0.001, 0.01, 0.1, 1, 10]) {
    const scene = withFit(start, { ridge });
    expect(Math.max(...output(scene, GRID).map(Math.abs))).toBeLessThan(1.5);
    expect(output(scene, [4.2])[0]).toBeLessThan(0.01);
    expect(distance(scene)).toBeGreaterThan(0.1);
  }
  const { centers } = start.fits[0];
  const ranges = {
    "fits.0.centers": [centers, centers.slice(2), [...centers.slice(2), 3.6, 4.3]],
    "fits.0.ridge": [0, 0.1],
    "fits.0.constant": [false, true],
    "fits.0.sigma": [0.316, 1, 2],
  };
  for (const scene of await solutions("kernels", ranges, 10)) {
    const [underStray, pastLast] = output(scene, [-2.5, 4]);
    expect(Math.abs(underStray)).toBeLessThan(1.5);
    expect(pastLast).toBeGreaterThan(0.5);
  }
});

test("7: in every world that suits absolute error, the classes hardly overlap", async () => {
  for (const scene of await solutions("costs", WORLDS)) expect(evaluate(scene).truth.bayesError).toBeLessThan(0.05);
});

test("9: only as many components as the centered density has will do", async () => {
  for (const scene of await solutions("implicit-pairs", { "fits.0.components": [1, 2, 3], "fits.0.degree": [1, 2] })) {
    expect(scene.fits[0].components).toBe(scene.pair.centered.length);
  }
});

test("10: every solution takes the middle class out of the row", async () => {
  const means = [-6, -2, 0, 2, 6].flatMap((x) => [-5, -2, -1, 0, 3, 5].map((y) => [x, y]));
  for (const { classes } of await solutions("more-classes", { "classes.1.density.0.mean": means })) {
    expect(Math.abs(classes[1].density[0].mean[1] + 1)).toBeGreaterThan(2);
  }
});

test("11: every threshold that keeps both rules makes a miss cost about ten false alarms", async () => {
  const decision = Array.from({ length: 99 }, (_, i) => withThreshold({}, (i + 1) / 100).decision);
  const misses = (await solutions("decisions", { decision })).map(({ decision }) => decision.loss[1][0]);
  expect(Math.min(...misses)).toBeGreaterThan(8);
  expect(Math.max(...misses)).toBeLessThan(12);
});

test("12: in each round the fit is the stated sigmoid, and the posterior is that plus the log of the prior odds", () => {
  const { scene, rounds } = challengeBlockOf("shift");
  const sigmoid = (b) => GRID.map((x) => 1 / (1 + Math.exp(2 - 2 * x - b)));
  expect(rounds).toHaveLength(3);
  for (const round of rounds.map((changes) => changed(scene, changes))) {
    const [first, second] = round.classes.map(({ prior }) => prior);
    expect(gap(output(round, GRID), sigmoid(0))).toBeLessThan(1e-4);
    expect(gap(posterior(round, GRID), sigmoid(Math.log(second / first)))).toBeLessThan(1e-9);
  }
});

test("13: no number of trees and no map will do, unless the trees are smaller", async () => {
  const ranges = {
    "fits.0.trees": [10, 100, 500],
    "fits.0.calibrate": [false, true, "isotonic", "temperature"],
    "fits.0.depth": [2, null],
    "fits.0.leaf": [1, 40],
  };
  const found = (await solutions("trees", ranges, 10)).map(({ fits }) => fits[0]);
  expect(found.filter(({ depth, leaf }) => depth === null && leaf === 1)).toEqual([]);
  expect(found).toContainEqual({ method: "forest", trees: 100, calibrate: false, depth: 2, leaf: 1 });
});
