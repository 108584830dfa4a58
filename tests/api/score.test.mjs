import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { evaluate, fit, repeat, score } from "../../dist/index.js";

/** The normal distribution function, by Simpson's rule. */
function normal(z) {
  const steps = 2000;
  let sum = 0;
  for (let i = 0; i <= steps; i++)
    sum += (i % steps === 0 ? 1 : 2 + 2 * (i % 2)) * Math.exp(-(((z * i) / steps) ** 2) / 2);
  return 0.5 + (sum * z) / steps / 3 / Math.sqrt(2 * Math.PI);
}

const twoClasses = (one) => (at) => [at.map((x) => 1 - one(x)), at.map(one)];
const classesAt = (...means) => means.map((mean) => ({ density: [{ mean }] }));
const NAMES = ["distance", "errorRate", "miscalibration", "confusion", "risk", "auc"];

function expectWithin(tolerance, found, wanted, names = NAMES) {
  for (const name of names) {
    const [own, other] = [found, wanted].map((scores) => [scores[name]].flat(2));
    expect(own.length).toBe(other.length);
    expect(Math.max(...own.map((value, i) => Math.abs(value - other[i]))), name).toBeLessThan(tolerance);
  }
}

test("the exact posterior has no distance, the Bayes error and the binormal AUC", () => {
  const scores = score(
    {},
    twoClasses((x) => 1 / (1 + Math.exp(2 - 2 * x))),
  );
  const wanted = { distance: [0, 0], errorRate: normal(-1), auc: [normal(Math.SQRT2), normal(Math.SQRT2)] };
  expectWithin(1e-6, scores, wanted, Object.keys(wanted));
  expect(Object.keys(scores)).toEqual(NAMES);
});

test("a threshold in any direction has the confusion table of the normal distribution", () => {
  const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((whole) => whole / 100);
  const property = fc.property(between(0, 3), between(-1, 3), fc.boolean(), (angle, threshold, isPlane) => {
    const [cos, sin] = isPlane ? [Math.cos(angle), Math.sin(angle)] : [1, 0];
    const scene = { classes: isPlane ? classesAt([0, 0], [2, 1]) : classesAt(0, 2) };
    const along = (x) => (isPlane ? cos * x[0] + sin * x[1] : x);
    const confusion = [0, 2 * cos + sin].map((mean) => [normal(threshold - mean) / 2, normal(mean - threshold) / 2]);
    expectWithin(
      isPlane ? 0.001 : 1e-4,
      score(
        scene,
        twoClasses((x) => Number(along(x) > threshold)),
      ),
      { confusion },
      ["confusion"],
    );
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test("the nearest of 20,000 points on a line, which jumps 4,000 times, is scored as by summing over its steps", () => {
  const scene = { n: 20_000, fits: [] };
  const { x, y } = evaluate(scene).data;
  const order = x.map((_, i) => i).sort((a, b) => x[a] - x[b]);
  const jumps = order.slice(1).flatMap((i, j) => (y[i] === y[order[j]] ? [] : [[(x[i] + x[order[j]]) / 2, y[i]]]));
  expect(jumps.length).toBeGreaterThan(4000);
  // Each change of choice adds, or takes away, the error of choosing class 1 from there on.
  let errorRate = 0.5;
  for (const [at, to] of jumps) errorRate += ((to ? 1 : -1) * (normal(-at) - normal(2 - at))) / 2;
  const { predict } = fit({ x, y }, { method: "neighbors", k: 1 });
  expectWithin(0.001, score(scene, predict), { errorRate }, ["errorRate"]);
});

test("a fine checkerboard in the plane has the error of its squares", () => {
  const side = 0.05;
  const parity = (x) => Math.abs(Math.floor(x / side) % 2);
  const scene = { classes: classesAt([0, 0], [2, 1]) };
  // Stripes so much finer than the spread take half of each class, to many digits.
  const scores = score(
    scene,
    twoClasses(([x1, x2]) => parity(x1) ^ parity(x2)),
  );
  expectWithin(0.001, scores, { errorRate: 0.5, auc: [0.5, 0.5] }, ["errorRate", "auc"]);
});

for (const means of [
  [0, 2, 3],
  [
    [0, 0],
    [2, 1],
    [0, 2],
  ],
]) {
  test(`our own fits score as \`evaluate\` has them, with losses and means ${JSON.stringify(means)}`, () => {
    const fits = [{ method: "logistic" }, { method: "histogram" }, { method: "tree" }, { method: "neighbors" }];
    const decision = {
      loss: [
        [0, 1, 1],
        [2, 0, 1],
        [1, 1, 0],
      ],
      reject: 0.37,
    };
    const scene = { classes: classesAt(...means), decision, fits };
    const report = evaluate(scene);
    for (const [i, method] of fits.entries()) {
      expectWithin(0.001, score(scene, fit(report.data, method).predict), report.fits[i]);
    }
  });
}

test("it asks in a few large batches, which the function may overwrite, and takes typed arrays", () => {
  const sizes = [];
  const scores = score({}, (at) => {
    sizes.push(at.length);
    const outputs = twoClasses((x) => Number(x > 1))(at).map((own) => Float32Array.from(own));
    at.fill(Number.NaN).length = 0;
    return outputs;
  });
  expect(sizes.length).toBeLessThan(10);
  expect(scores.errorRate).toBeCloseTo(normal(-1), 4);
});

test("bad outputs are refused by their cause, and what the function throws comes through", () => {
  const own = new RangeError("mine");
  const cases = [
    [twoClasses((x) => (x > 3 ? Number.NaN : 0)), /output for class 0 at x = \(3\.0+\d*\) is not a finite number/],
    [(at) => [at, at.map(() => null)], /class 1 .* not a finite number/],
    [(at) => at.map(() => [0.5, 0.5]), /must be 2 arrays, one for each class/],
    [(at) => [at, at.slice(1)], /must be 2 arrays/],
    [() => undefined, /must be 2 arrays/],
    [async (at) => [at, at], /not a promise/],
    [{}, /predict must be a function/],
    [
      () => {
        throw own;
      },
      own,
    ],
  ];
  for (const [predict, message] of cases) expect(() => score({}, predict)).toThrow(message);
  expect(() => score({ n: -1 }, () => [])).toThrow(/^n must be/);
  expect(() => score({ data: { x: [0, 1], y: [0, 1] } }, () => [])).toThrow(/needs the exact posterior/);
  expect(
    score(
      {},
      twoClasses(() => 0.5),
    ).errorRate,
  ).toBeCloseTo(0.5, 9);
});

test("without its provider an external fit has a notice and no numbers, and cannot be trained", () => {
  const scene = { fits: [{ method: "external", name: "Mine" }, { method: "logistic" }] };
  const [absent, present] = evaluate(scene, [0]).fits;
  expect(absent).toMatchObject({ outputs: [[], []], distance: null, risk: null, notices: [{ code: "no-provider" }] });
  expect(present.distance[1]).toBeLessThan(0.1);
  expect(() => repeat(scene, 2)).toThrow(/repeat cannot train an external fit/);
  expect(() => fit({ x: [0], y: [0] }, scene.fits[0])).toThrow(/fit cannot train an external fit/);
});
