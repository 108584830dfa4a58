// The lessons' scenes, and the measures that the tests of their claims share.

import { expect } from "@playwright/test";
import { evaluate } from "../../dist/index.js";
import { readLessons } from "../../scripts/lessons.mjs";
import { importSource } from "../../scripts/steps/source.mjs";

export const { changed } = await importSource("worksheet/changes.ts");

const LESSONS = new Map((await readLessons()).map(({ id, sheet }) => [id, sheet]));
const statesOf = ({ scene, phrases = {} }) =>
  Object.entries(phrases).map(([name, change]) => [name, changed(scene, change)]);
export const phrasesOf = (id) => Object.fromEntries(LESSONS.get(id).blocks.flatMap(statesOf));
export const challengeBlockOf = (id) => LESSONS.get(id).blocks.find(({ kind }) => kind === "challenge");
export const challengeOf = (id) => challengeBlockOf(id).scene;

export const GRID = Array.from({ length: 181 }, (_, i) => -4 + i / 20);
export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const gap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
export const posterior = (scene, at) => evaluate(scene, at).truth.posterior[1];
export const output = (scene, at, fit = 0) => evaluate(scene, at).fits[fit].outputs[1];
export const distance = (scene, fit = 0) => evaluate(scene).fits[fit].distance[1];
export const errors = (scene, fit = 0) => evaluate(scene).fits[fit].errorRate;
export const excessErrors = (scene, fit = 0) => errors(scene, fit) - evaluate(scene).truth.bayesError;
export const miscalibration = (scene, fit = 0) => evaluate(scene).fits[fit].miscalibration[1];
export const withFit = (scene, settings) => ({ ...scene, fits: [{ ...scene.fits[0], ...settings }] });
export const withMeans = (scene, ...means) => ({ ...scene, classes: means.map((mean) => ({ density: [{ mean }] })) });
/** The losses that a drag of the threshold gives, in which the cheaper mistake costs 1. */
export function withThreshold(scene, t) {
  const [alarm, miss] = [t, 1 - t].map((share) => share / Math.min(t, 1 - t));
  return {
    ...scene,
    decision: {
      loss: [
        [0, alarm],
        [miss, 0],
      ],
    },
  };
}
const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);
export const median = (measure, count = 41) =>
  seeds(count)
    .map(measure)
    .sort((a, b) => a - b)[count >> 1];

/** The squared error on the sample, summed. */
export function cost(scene) {
  const { x, y } = evaluate(scene).data;
  return sum(output(scene, x).map((g, i) => (g - y[i]) ** 2));
}

/** Checks a measure of the scene on the page, and its median over other samples. */
export function holds(scene, measure, low, high) {
  for (const value of [measure(scene), median((seed) => measure({ ...scene, seed }))]) {
    expect(value).toBeGreaterThan(low);
    expect(value).toBeLessThan(high);
  }
}
