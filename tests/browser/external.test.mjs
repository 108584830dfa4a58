// A page's own classifier, as a fit of the figure.

import { evaluate } from "../../dist/index.js";
import { expect, test } from "./lab.mjs";

const MINE = { method: "external", name: "Mine" };
const PLANE = [{ density: [{ mean: [0, 0] }] }, { density: [{ mean: [2, 1] }] }, { density: [{ mean: [0, 2] }] }];

const row = (lab, name = "Mine") => lab.element.locator(".fit > .line", { hasText: name });
const codes = (fit) => fit.notices.map(({ code }) => code);

/** Gives the page `tree`, a provider that is our own decision tree, and `calls`, a list of its calls. */
test.beforeEach(({ lab, site }) =>
  lab.element.evaluate(async (element, site) => {
    const { fit } = await import(`${site}index.js`);
    globalThis.calls = [];
    globalThis.tree = (data, at) => fit(data, { method: "tree" }).predict(at);
    element.provide("Mine", (data, at, signal) => {
      calls.push({ data, signal });
      return globalThis.provider ? provider(data, at) : tree(data, at);
    });
  }, site),
);

/** From now on each call waits until the test runs `held[i]()`. */
const holdAnswers = (page) =>
  page.evaluate(() => {
    globalThis.held = [];
    globalThis.provider = (data, at) => new Promise((resolve) => held.push(() => resolve(tree(data, at))));
  });

function expectAlike(found, wanted, digits) {
  const numbers = (fit) => [fit.outputs, fit.distance, fit.errorRate, fit.confusion, fit.risk, fit.auc].flat(3);
  const [own, other] = [found, wanted].map(numbers);
  expect(own.length).toBe(other.length);
  expect(Math.max(...own.map((value, i) => Math.abs(value - other[i])))).toBeLessThan(10 ** -digits);
}

const SCENES = {
  "on the line": [{}, {}],
  "in the plane": [{ classes: PLANE, decision: { reject: 0.3 } }, {}],
  "calibrated and corrected": [{ training: { priors: [1, 3] } }, { calibrate: "isotonic", adjust: true }],
  "calibrated in the plane": [{ classes: PLANE }, { calibrate: true }],
};
for (const [title, [scene, wrappers]] of Object.entries(SCENES)) {
  test(`a provided tree has the numbers of our own in every question, ${title}`, async ({ lab, page }) => {
    await lab.set({
      ...scene,
      fits: [
        { ...MINE, ...wrappers },
        { method: "tree", name: "Ours", ...wrappers },
      ],
    });
    const { fits, gaps } = await lab.report();
    expectAlike(fits[0], fits[1], 3);
    expect(gaps[0]).toEqual([]);
    for (const question of ["Decide", "Calibrate"]) {
      await lab.open(question);
      const scores = async (name) =>
        (await row(lab, name).locator(".score").allTextContents()).map((text) => Number(text.split(" ").at(-1)));
      const [mine, ours] = [await scores("Mine"), await scores("Ours")];
      for (const i of [0, 1]) expect(Math.abs(mine[i] - ours[i])).toBeLessThan(0.002);
    }
    // One training serves every question. Calibration adds its five folds.
    expect(await page.evaluate(() => calls.length)).toBe(wrappers.calibrate ? 6 : 1);
  });
}

test("on a table it is cross-validated as our own fits are, and learns the classes' names", async ({ lab, page }) => {
  const data = { ...evaluate({ fits: [] }).data, classes: ["well", "ill"] };
  await lab.set({ data, fits: [MINE, { method: "tree", name: "Ours" }] });
  await expect(row(lab).locator(".score")).toHaveText(await row(lab, "Ours").locator(".score").allTextContents());
  expect(await page.evaluate(() => calls.map(({ data }) => data.y.length))).toEqual([200, 160, 160, 160, 160, 160]);
  expect(await page.evaluate(() => calls[0].data.classes)).toEqual(["well", "ill"]);
});

test("it follows a drag and new axes, and the saved scene holds only its name", async ({ lab }) => {
  await lab.set({ fits: [MINE, { method: "tree" }] });
  await lab.drag("Mean of class 1", 80);
  const scene = await lab.scene();
  expect(scene.classes[1].density[0].mean).toBeGreaterThan(2.5);
  expect(scene.fits[0]).toEqual({ ...MINE, visible: true });
  expectAlike(...(await lab.report()).fits, 3);
  await lab.element.evaluate((element) => element.edit({ ...element.scene, view: { axes: [[1, 1.9]] } }));
  expectAlike(...(await lab.report()).fits, 3);
});

test("while an answer is awaited a drag goes on, the old result is marked, and only the newest counts", async ({
  lab,
  page,
}) => {
  // It returns at once, however slow the machine, so it does not sit out the drag.
  await page.evaluate(() => {
    globalThis.provider = (data, at) => Promise.resolve().then(() => tree(data, at));
  });
  await lab.set({ fits: [MINE, { method: "tree", name: "Ours" }] });
  const before = await row(lab).locator(".score").allTextContents();
  await holdAnswers(page);
  const [x, y] = await lab.center(lab.handle("Mean of class 1"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 90, y, { steps: 10 });
  await expect(row(lab, "Ours").locator(".score")).not.toHaveText(before);
  await expect(row(lab)).toHaveAttribute("aria-busy", "true");
  await expect(row(lab)).toContainText("out of date");
  await expect(row(lab).locator(".score")).toHaveText(before);
  await page.mouse.up();
  await expect.poll(() => page.evaluate(() => held.length)).toBe(2);
  expect(await page.evaluate(() => calls.slice(1).map(({ signal }) => signal.aborted))).toEqual([true, false]);
  await page.evaluate(() => held[1]());
  await lab.settled();
  await page.evaluate(() => held[0]());
  expectAlike(...(await lab.report()).fits, 3);
  await expect(row(lab)).toHaveAttribute("aria-busy", "false");
});

test("a provider that keeps the thread sits out a drag", async ({ lab, page }) => {
  await page.evaluate(() => {
    globalThis.provider = (data, at) => {
      for (const end = performance.now() + 200; performance.now() < end; );
      return tree(data, at);
    };
  });
  await lab.set({ fits: [MINE, { method: "tree" }] });
  await lab.drag("Mean of class 1", 80);
  expect(await page.evaluate(() => calls.length)).toBe(2);
  expectAlike(...(await lab.report()).fits, 3);
});

test("a provider that never answers gets a notice and lets the figure settle, and a late answer is drawn", async ({
  lab,
  page,
}) => {
  await holdAnswers(page);
  await lab.set({ fits: [MINE, { method: "tree" }] });
  expect((await lab.report()).fits.map(codes)).toEqual([["no-answer"], []]);
  await expect(row(lab).locator(".flag")).toHaveAttribute("title", /has not answered/);
  await page.evaluate(() => held[0]());
  expectAlike(...(await lab.report()).fits, 3);
});

test("each way to fail gets a notice on its own row, in every question, and the fit can recover", async ({
  lab,
  page,
}) => {
  const failures = [
    ['() => { throw new Error("<b>boom</b>") }', /failed\. <b>boom<\/b>/],
    ['() => Promise.reject("no")', /failed\. no/],
    ["() => { throw Object.create(null) }", /failed/],
    ["(_, at) => [at, at.map(() => NaN)]", /class 1 at x = \(−4\) is not a finite number/],
    ["(_, at) => at.map(() => [0.5, 0.5])", /must be 2 arrays/],
    ["() => {}", /must be 2 arrays/],
    ['(data, at) => { if (data.y.length < 200) throw new Error("fold"); return tree(data, at) }', /fold/],
  ];
  for (const [provider, message] of failures) {
    await page.evaluate(`void (globalThis.provider = ${provider})`);
    await lab.set({ fits: [{ ...MINE, calibrate: true }, { method: "logistic" }] });
    await lab.open("Decide");
    await expect(row(lab).locator(".flag")).toHaveAttribute("title", message);
    const { fits } = await lab.report();
    expect(fits.map(codes)).toEqual([["provider-failed"], []]);
    expect(fits.map(({ distance }) => distance === null)).toEqual([true, false]);
  }
  await lab.element.evaluate((element) => element.provide("Mine", tree));
  expect((await lab.report()).fits[0].distance[1]).toBeLessThan(0.2);
  await expect(row(lab).locator(".flag")).toHaveCount(0);
});

test("a provider may overwrite its arguments, and use or reopen the element", async ({ lab }) => {
  await lab.element.evaluate((element) => {
    globalThis.provider = (data, at) => {
      const outputs = tree(data, at);
      for (const list of [data.x, data.y, data.classes, at]) list.length = 0;
      if (calls.length === 1) element.edit({ ...element.scene, n: 50 });
      if (calls.length === 2) element.scene = { ...element.scene, n: 70, view: { caption: String(element.report) } };
      return outputs;
    };
  });
  await lab.set({ fits: [MINE, { method: "tree" }] });
  const { data, fits } = await lab.report();
  expect(data.y).toHaveLength(70);
  expectAlike(...fits, 3);
});

test("two names keep their own providers, and a name without one has a notice until it is provided", async ({
  lab,
}) => {
  await lab.set({ fits: [{ ...MINE, name: "Other" }, MINE] });
  expect((await lab.report()).fits.map(codes)).toEqual([["no-provider"], []]);
  await lab.element.evaluate((element) => {
    element.provide("Other", (_, at) => [0.25, 0.75].map((output) => at.map(() => output)));
    element.edit({ ...element.scene, fits: element.scene.fits.toReversed() });
  });
  expect((await lab.report()).fits.map(({ errorRate }) => errorRate > 0.49)).toEqual([false, true]);
  await expect(lab.element.evaluate((element) => element.provide("Mine"))).rejects.toThrow(/a name and a function/);
});

test("experiments and infinite data say on its row that they leave it out", async ({ lab, page }) => {
  await lab.set({ fits: [MINE, { method: "logistic" }], view: { experiment: "error-split" } });
  expect((await lab.report()).experiment.rows.map(({ name }) => name)).toEqual(["Logistic"]);
  await expect(row(lab).locator(".flag")).toHaveAttribute("title", /leave your own classifier out/);
  await lab.set({ n: "infinite", fits: [MINE] });
  expect((await lab.report()).fits.map(codes)).toEqual([["unsupported"]]);
  expect(await page.evaluate(() => calls.length)).toBe(1);
});
