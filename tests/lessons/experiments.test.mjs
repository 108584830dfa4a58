// What the lessons say of the figures that run experiments, read from those figures.

import { expect, test } from "./article.mjs";

async function rowsAfter(lab, phrase) {
  if (phrase) await lab.follow(phrase);
  return (await lab.report()).experiment.rows;
}

test("4: the true error is noise + distance² at every size, and the training error closes in on it", async ({
  open,
}) => {
  const lab = await open("why-figure-1");
  const gaps = [];
  for (const size of ["20 points", "200", "20,000", "infinitely many"]) {
    const [{ numbers }] = await rowsAfter(lab, size);
    expect(numbers.trueError).toBeCloseTo(numbers.noise + numbers.distanceSquared, 6);
    gaps.push(Math.abs(numbers.trueError - numbers.trainingError));
  }
  expect(gaps).toEqual(gaps.toSorted((a, b) => b - a));
  expect(gaps.at(-1)).toBeLessThan(1e-4);
});

test("8: the pair leads among Gaussians, and levels off when it is wrong", async ({ open }) => {
  const lab = await open("densities-figure-1");
  const [logistic, pair] = (await rowsAfter(lab)).map(({ numbers }) => numbers);
  for (const size of ["at10", "at100", "at1000"]) expect(pair[size]).toBeLessThan(logistic[size]);

  const [falling, level] = await rowsAfter(lab, "give class 1 a second, distant hump");
  expect(falling.numbers.slope).toBeLessThan(-0.25);
  expect(Math.abs(level.numbers.slope)).toBeLessThan(0.05);
});

test("9: EM beats an untuned gradient, leads the rest narrowly or not at all, and fails with too few parts", async ({
  open,
}) => {
  const lab = await open("implicit-pairs-figure-2");
  const passes = async (phrase) => (await rowsAfter(lab, phrase)).map(({ numbers }) => numbers.passes);

  const [em, newton, ...untuned] = await passes();
  expect(em).toBe(1);
  expect(newton).toBeLessThanOrEqual(4);
  expect(Math.min(...untuned)).toBeGreaterThanOrEqual(4);
  expect(untuned).toContain(Infinity);

  const [, , ...tuned] = await passes("give each its best rate");
  expect([2, 3]).toContain(Math.min(...tuned));

  const [mixture, ...rivals] = await passes("the world of three humps");
  expect(mixture).toBeGreaterThanOrEqual(Math.min(...rivals));
  expect(mixture).toBeLessThan(Infinity);
  expect((await passes("With too few components"))[0]).toBe(Infinity);
});
