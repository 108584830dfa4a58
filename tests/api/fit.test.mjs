import { expect, test } from "@playwright/test";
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
