// The limits of a scene, and the numerical traps, met through the page.

import { evaluate } from "../../dist/index.js";
import { expect, test } from "./lab.mjs";

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const nested = (depth) => many(depth, () => 0).reduce((inner) => [inner], 0);
const plane = many(2, (k) => ({ density: [{ mean: [k, 0] }] }));

const PAST_LIMITS = [
  [{ n: 100_001 }, /n must be a whole number from 0 to 100,000/],
  [{ points: many(1001, (x) => ({ x })) }, /points must be a list of at most 1,000/],
  [{ points: [{ x: 2e15 }] }, /points\[0\]\.x must be a number from −10¹⁵ to 10¹⁵/],
  [{ fits: many(17, () => ({ method: "logistic" })) }, /fits must be a list of at most 16/],
  [{ fits: [{ method: "kernels", centers: many(65, (x) => x) }] }, /centers must be a list of 1 to 64/],
  [{ fits: [{ method: "network", hidden: [2, 2, 2] }] }, /hidden must be a list of at most 2/],
  [{ fits: [{ method: "network", hidden: [33] }] }, /hidden\[0\] must be a whole number from 1 to 32/],
  [{ classes: plane, fits: [{ method: "polynomial", degree: 9 }] }, /degree must be a whole number from \d to 8/],
  [{ classes: many(6, () => ({})) }, /classes must be a list of 2 to 5/],
  [{ classes: [{ density: many(17, () => ({})) }, {}] }, /density must be a list of 1 to 16/],
  [{ points: nested(50) }, /nested more than 12 levels/],
];

test("past each limit comes a refusal that names it, and the figure stays", async ({ lab }) => {
  const before = await lab.report();
  for (const [scene, refusal] of PAST_LIMITS) {
    await expect(lab.set(scene)).rejects.toThrow(refusal);
    await expect(lab.element.locator(".problem")).toContainText(refusal);
  }
  await lab.handle("Mean of class 1").press("ArrowRight");
  await lab.button("Undo").click();
  expect(await lab.report()).toEqual(before);
});

test("a cycle and a huge list are refused before they are read", () => {
  const cycle = {};
  cycle.view = cycle;
  expect(() => evaluate(cycle)).toThrow(/nested/);
  expect(() => evaluate({ points: new Array(4e9) })).toThrow(/too large/);
});

test("the worst scene shows that it is working, and can be changed and undone", async ({ lab }) => {
  const start = await lab.scene();
  const spot = (i) => [3 * Math.sin(i), 3 * Math.cos(2.4 * i)];
  const heavy = [
    { method: "network", hidden: [32, 32] },
    { method: "svm", sigma: 0.05, c: 1000 },
    { method: "implicit-pair", components: 8, degree: 2 },
    { method: "kernels", centers: many(64, spot) },
    { method: "polynomial", degree: 8 },
    { method: "parzen", sigma: 0.01 },
  ];
  await lab.element.evaluate((element, scene) => element.edit(scene), {
    classes: many(5, (k) => ({ density: many(16, (i) => ({ mean: spot(16 * k + i), sd: [0.1 + i / 16, 0.5] })) })),
    n: 100_000,
    points: many(1000, (i) => ({ x: spot(i + 100), class: i % 5 })),
    fits: [...heavy, ...heavy],
  });
  await expect(lab.element.locator(".working .spinner").first()).toBeVisible();
  await lab.handle("Mean of class 0, part 1").press("ArrowUp");
  await expect(lab.handle("Mean of class 0, part 1")).toHaveAttribute("aria-valuetext", "0, 3.1");
  await lab.page.keyboard.press("Control+z");
  await lab.page.keyboard.press("Control+z");
  expect(await lab.scene()).toEqual(start);
});

const far = (x, k) => ({ x, class: k });
const apart = (origin, unit) => [0, 2].map((mean) => ({ density: [{ mean: origin + mean * unit, sd: unit }] }));

test("years and timestamps give the scores of the lecture's own scale", async ({ lab }) => {
  const fits = ["polynomial", "logistic", "network", "mixture", "implicit-pair"].map((method) => ({ method }));
  fits[0].degree = 12;
  const distances = async (origin, unit) => {
    await lab.set({ classes: apart(origin, unit), fits });
    return (await lab.report()).fits.map(({ distance }) => distance[1]);
  };
  const plain = await distances(0, 1);
  for (const scale of [
    [2020, 3],
    [1.7e9, 86_400],
    [0, 1e-9],
  ]) {
    for (const [i, distance] of (await distances(...scale)).entries()) expect(distance / plain[i]).toBeCloseTo(1, 1);
  }
});

test("a well-classified point at 10¹² leaves logistic regression and the histogram's bins alone", async ({ lab }) => {
  const before = await lab.report();
  await lab.click(0.98, 0.1);
  await lab.type("Added point 1", 1e12);
  const { fits } = await lab.report();
  expect(fits[3].distance[1]).toBeCloseTo(before.fits[3].distance[1], 6);
  expect(fits[0].outputs[1][450]).toBe(before.fits[0].outputs[1][450]);
});

for (const [trap, scene, code] of [
  [
    "separated classes",
    { n: 0, points: [far(0, 0), far(1, 0), far(2, 1), far(3, 1)], fits: [{ method: "logistic" }] },
    "separated",
  ],
  ["kernels on one spot", { fits: [{ method: "kernels", centers: [0, 1, 1, 2] }] }, "rank-deficient"],
  [
    "a class on one spot",
    { n: 0, points: [far(0, 0), far(1, 0), far(2, 1), far(2, 1)], fits: [{ method: "mixture" }] },
    "variance-floor",
  ],
  ["a run cut short", { fits: [{ method: "network", passes: 2 }] }, "not-converged"],
  ["too high a rate", { fits: [{ method: "network", optimiser: "sgd", output: "linear", rate: 100 }] }, "diverged"],
]) {
  test(`${trap}: the page says ${code}`, async ({ lab }) => {
    await lab.set({ ...scene, view: { selected: 0 } });
    const [{ notices, outputs }] = (await lab.report()).fits;
    await expect(lab.element.getByText(notices.find((notice) => notice.code === code).message)).toBeVisible();
    expect(outputs.flat().every(Number.isFinite)).toBe(true);
  });
}

test("far from the data, Parzen windows side with the nearest point, and a tiny SVM keeps its slope", async ({
  lab,
}) => {
  const points = [far(0, 0), far(0.5, 0), far(2, 1), far(2.5, 1)];
  await lab.set({ n: 0, points, fits: [{ method: "parzen" }, { method: "svm" }], view: { axes: [[-449, 451]] } });
  const [parzen, svm] = (await lab.report()).fits.map(({ outputs }) => outputs[1]);
  expect([parzen[0], parzen[900]]).toEqual([0, 1]);
  expect(svm[451]).toBeGreaterThanOrEqual(svm[449]);
});

test("a scene that never arrives is reported in place, and leaves the figure", async ({ lab }) => {
  await expect(
    lab.element.evaluate((element) =>
      Object.assign(element, { scene: Promise.reject(new Error("Not found.")) }).ready(),
    ),
  ).rejects.toThrow("Not found.");
  await expect(lab.element.locator(".problem")).toContainText("Not found.");
  await expect(lab.handle("Mean of class 1")).toBeVisible();
});
