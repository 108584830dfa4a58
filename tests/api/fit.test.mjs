import { execFileSync } from "node:child_process";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { evaluate, fit } from "../../dist/index.js";
import { METHODS } from "../../scripts/steps/methods.mjs";

const scene = { classes: [{ density: [{ mean: [0, 0] }] }, { density: [{ mean: [2, 1] }] }], n: 61 };
const { x, y } = evaluate({ ...scene, fits: [] }).data;
const byFeature = (pairs) => ({ x1: Float64Array.from(pairs, ([x1]) => x1), x2: pairs.map(([, x2]) => x2) });

test("points in the plane may come as pairs or as a list for each feature", () => {
  const method = { method: "polynomial", degree: 2 };
  expect(fit({ x: byFeature(x), y }, method).predict(byFeature(x))).toEqual(fit({ x, y }, method).predict(x));
  expect(evaluate(scene, byFeature(x))).toEqual(evaluate(scene, x));
});

test("faulty lists of features are refused by name", () => {
  const refusal = (x) => () => fit({ x, y: [0, 1] }, { method: "logistic" });
  expect(refusal({ x1: [0, 1], x2: [0] })).toThrow("x.x1 and x.x2 must have the same length, not 2 and 1.");
  expect(refusal({ x1: [0, 1] })).toThrow("x.x2 must be an array");
  expect(refusal({ x2: [0, 1] })).toThrow("x.x1 must be an array");
  expect(refusal({ x1: [0, "1"], x2: [0, 1] })).toThrow('x.x1[1] must be a number, not "1".');
});

test("a model and its outputs outlive later fits", () => {
  const at = [...x, [1e6, -40]];
  const fitted = METHODS.map((method) => {
    const model = fit({ x: at, y: [...y, 1] }, { method });
    const outputs = model.predict(at);
    return { model, outputs, copy: structuredClone(outputs) };
  });
  for (const { model, outputs, copy } of fitted) {
    expect(model.predict(at.slice(0, 5))[1]).toHaveLength(5);
    expect(outputs).toEqual(copy);
    expect(model.predict(at)).toEqual(copy);
  }
});

const manyFits = (...options) => JSON.parse(execFileSync(process.execPath, ["tests/api/many-fits.mjs", ...options]));

test("a synchronous loop of 20,000 fits keeps memory bounded, and its early models intact", () => {
  const { megabytes, instances, before, after } = manyFits();
  // If none were collected, the models would take over 1,500 MB.
  expect(megabytes).toBeLessThan(300);
  expect(instances).toBeGreaterThan(before.length);
  expect(after).toEqual(before);
});

test("where a new instance is refused, fits go on in the old one", () => {
  const { instances, before, after } = manyFits("refuse");
  expect(instances).toBe(1);
  expect(after).toEqual(before);
});

test("a misspelt field is refused by name, and a table fits as it was read", () => {
  const data = { x: [0, 0, 1, 1], y: [0, 1, 0, 1] };
  expect(() => fit({ ...data, weights: [3, 1, 1, 3] }, { method: "logistic" })).toThrow('no field "weights"');
  const three = { x1: data.x, x2: data.x, x3: data.x };
  expect(() => fit({ ...data, x: three }, { method: "logistic" })).toThrow('no field "x3"');
  const table = { ...data, features: ["dose"], classes: ["no", "yes"], skipped: [] };
  expect(fit(table, { method: "logistic" }).predict([0])).toEqual([[0.5], [0.5]]);
});

// In wasm, because its logarithm differs from the native one in the last bit, and these fits turn on that.
test("points from 1e-15 to 1e15 leave logistic regression finite, and no worse than guessing", () => {
  const holds = (rows) => {
    const x = rows.map((row) => row.slice(0, 2));
    const y = rows.map((row) => row[2]);
    const outputs = fit({ x, y }, { method: "logistic", degree: 2 }).predict(x);
    const loss = y.reduce((sum, own, i) => sum - Math.log(outputs[own][i]), 0);
    return outputs.flat().every(Number.isFinite) && loss <= y.length * Math.log(3) + 1e-9;
  };
  const once = [
    [-1e15, -1e15, 2],
    [-2, 1e-15, 2],
    [0, -1, 0],
    [1e-15, 1, 1],
    [2020, -1, 2],
    [1e15, 0, 0],
  ];
  const coordinate = fc.constantFrom(-1e15, -2, -1, 0, 1e-15, 1, 2020, 1e15);
  const rows = fc.array(fc.tuple(coordinate, coordinate, fc.nat(2)), { minLength: 2, maxLength: 9 });
  fc.assert(fc.property(rows, holds), { seed: 1, numRuns: 2000, examples: [[once]] });
});
