// What each sentence of the gallery says of its figure, and the page itself.

import { evaluate } from "../../dist/index.js";
import { readGallery } from "../../scripts/gallery.mjs";
import { allViolations } from "../browser/axe.mjs";
import { Lab } from "../browser/lab.mjs";
import { expect, test } from "./article.mjs";
import {
  cost,
  distance,
  errors,
  excessErrors,
  GRID,
  gap,
  miscalibration,
  output,
  posterior,
  sum,
  withFit,
  withMeans,
  withThreshold,
} from "./scenes.mjs";

const { scenes } = await readGallery();

const clean = (scene) => ({ ...scene, points: [] });
const offPosterior = (scene, at, fit = 0) => gap(output(scene, at, fit), posterior(scene, at));

/** Of fresh cases that the first fit gives 0.9 or more, how far the share of class 1 falls short of its mean output. */
function overconfidence(scene) {
  const { x, y } = evaluate({ ...scene, n: 20_000, seed: 99, fits: [] }).data;
  const misses = output(scene, x).flatMap((g, i) => (g >= 0.9 ? [g - y[i]] : []));
  return sum(misses) / misses.length;
}

const CLAIMS = {
  "the-exact-posterior"(scene) {
    const hump = (x, mean) => Math.exp(-((x - mean) ** 2) / 2);
    const shares = GRID.map((x) => hump(x, 2) / (hump(x, 0) + hump(x, 2)));
    expect(gap(posterior(scene, GRID), shares)).toBeLessThan(1e-12);
  },
  "a-sample-from-each-class"(scene) {
    const { y } = evaluate(scene).data;
    expect([y.length, sum(y)]).toEqual([200, 100]);
  },
  "the-histogram-estimate"(scene) {
    const middles = [-1.5, -0.5, 0.5, 1.5, 2.5, 3.5];
    const steps = output(scene, middles);
    expect(steps).toEqual(steps.toSorted((a, b) => a - b));
    expect(offPosterior(scene, middles)).toBeLessThan(0.12);
  },
  "targets-of-zero-and-one"(scene) {
    const { x, y } = evaluate(scene).data;
    const points = x.map((at, i) => [at, y[i]]).sort(([a], [b]) => a - b);
    const leaps = points.slice(1).flatMap(([at, target], i) => (target === points[i][1] ? [] : [at]));
    expect(leaps.length).toBeGreaterThan(30);
    expect(Math.max(...leaps.map((at) => Math.abs(at - 1)))).toBeLessThan(2.1);
  },
  "a-polynomial-fit"(scene) {
    expect(offPosterior(scene, [-2, -1, 0, 1, 2, 3, 4])).toBeLessThan(0.1);
    for (const x of [-4, 5]) expect(offPosterior(scene, [x])).toBeGreaterThan(0.5);
  },
  "a-clipped-polynomial"(scene) {
    expect(distance(scene)).toBeLessThan(0.7 * distance(withFit(scene, { clip: false })));
  },
  "a-linear-fit"(scene) {
    expect(excessErrors(scene)).toBeLessThan(0.002);
    expect(output(scene, [-2])[0]).toBeLessThan(0);
    expect(output(scene, [4])[0]).toBeGreaterThan(1);
  },
  "a-linear-fit-with-outliers"(scene) {
    expect(gap(output(scene, [-4, 5]), [0.5, 0.5])).toBeLessThan(0.06);
  },
  "logistic-regression"(scene) {
    expect(distance(scene)).toBeLessThan(0.03);
    expect(distance({ ...scene, n: "infinite" })).toBeLessThan(1e-5);
  },
  "logistic-regression-with-outliers"(scene) {
    expect(scene.points).toHaveLength(2);
    expect(gap(output(scene, GRID), output(clean(scene), GRID))).toBeLessThan(1e-6);
  },
  "one-gaussian-kernel"(scene) {
    expect(scene.fits[0].centers).toHaveLength(11);
    expect(scene.view).toMatchObject({ selected: 0, kernel: 4 });
    // A fit on that kernel alone is the kernel times its weight.
    const center = scene.fits[0].centers[4];
    const alone = { ...scene, fits: [{ ...scene.fits[0], centers: [center] }] };
    const [peak] = output(alone, [center]);
    const bump = GRID.map((x) => peak * Math.exp(-((x - center) ** 2) / 0.2));
    expect(gap(output(alone, GRID), bump)).toBeLessThan(1e-6);
  },
  "a-kernel-fit"(scene) {
    expect(scene.fits[0].centers).toHaveLength(11);
    expect(offPosterior(scene, [-2, -1, 0, 1, 2, 3])).toBeLessThan(0.2);
    expect(output(scene, [4.2])[0]).toBeLessThan(0.01);
  },
  "kernels-far-from-the-data"(scene) {
    expect(Math.min(...evaluate(scene).data.x)).toBeGreaterThan(-2.5);
    expect(output(scene, [-3.5])[0]).toBeGreaterThan(100);
  },
  "the-movable-boundary"(scene) {
    const shaded = (scene) => {
      const [first, second] = evaluate(scene).truth.confusion;
      return first[1] + second[0];
    };
    const others = [scene, ...[0.1, 0.49, 0.51, 0.9].map((t) => withThreshold(scene, t))];
    expect(Math.min(...others.map(shaded))).toBeGreaterThan(shaded(withThreshold(scene, 0.5)));
  },
  "the-reject-option"(scene) {
    const { confusion, risk, bayesError } = evaluate(scene).truth;
    // Neither posterior reaches 0.8 within ln(2) of the boundary: Φ(1.693) − Φ(0.307).
    expect(confusion[0][2] + confusion[1][2]).toBeCloseTo(0.3343, 3);
    expect(risk).toBeLessThan(bayesError);
  },
  "the-roc-curve"(scene) {
    const [low, high] = [0.3, 0.7].map((t) => evaluate(withThreshold(scene, t)).truth);
    expect(low.auc).toEqual(high.auc);
    for (const k of [0, 1]) expect(low.confusion[k][1]).toBeGreaterThan(high.confusion[k][1]);
    expect(evaluate(withMeans(scene, 0, 3)).truth.auc[1]).toBeGreaterThan(low.auc[1] + 0.05);
  },
  "least-squares-against-logistic-regression"(scene) {
    const home = structuredClone(scene);
    home.classes[1].density.pop();
    expect(excessErrors(home)).toBeLessThan(0.005);
    expect(excessErrors(scene)).toBeGreaterThan(0.03);
    expect(excessErrors(scene, 1)).toBeLessThan(0.005);
  },
  masking(scene) {
    const [plane, softmax] = evaluate(scene).fits.map(({ confusion }) => confusion);
    expect(sum(plane.map((row) => row[1]))).toBeLessThan(0.1);
    for (const k of [0, 1, 2]) expect(3 * softmax[k][k]).toBeGreaterThan(0.9);
  },
  "nearest-neighbors-on-a-mixture"(scene) {
    expect(cost(scene)).toBe(0);
    expect(errors(scene, 1)).toBeLessThan(errors(scene, 0) - 0.02);
  },
  "lda-against-qda"(scene) {
    expect(excessErrors(scene, 1)).toBeLessThan(0.01);
    for (const n of [scene.n, "infinite"]) expect(excessErrors({ ...scene, n })).toBeGreaterThan(0.05);
  },
  "calibration-of-a-forest"(scene) {
    expect(overconfidence(scene)).toBeGreaterThan(0.08);
    expect(miscalibration(scene, 1)).toBeLessThan(miscalibration(scene) / 3);
  },
  "calibration-of-naive-bayes"(scene) {
    expect(overconfidence(scene)).toBeGreaterThan(0.05);
    expect(miscalibration(scene, 1)).toBeLessThan(miscalibration(scene) / 3);
  },
};

for (const [name, check] of Object.entries(CLAIMS)) {
  test(`the sentence of ${name} is true`, () => check(scenes[name]));
}

test("every figure has its claim here", () => {
  expect(Object.keys(scenes)).toEqual(Object.keys(CLAIMS));
});

test("the header leads to the gallery, its contents to a figure, and that to the lab", async ({ lab, page }) => {
  await lab.element.getByRole("link", { name: "Gallery" }).click();
  const contents = page.getByRole("navigation", { name: "Contents" }).getByRole("link");
  await expect(contents).toHaveCount(Object.keys(scenes).length);
  await contents.getByText("The reject option").click();
  const figure = page.locator("#the-reject-option + figure");
  await expect(figure).toBeInViewport({ ratio: 0.9 });
  const [tab] = await Promise.all([page.waitForEvent("popup"), figure.getByText("Open in the lab").click()]);
  await expect.poll(async () => (await new Lab(tab).scene()).decision.reject).toBe(0.2);
});

test("a figure's anchor leads to it, once the figures above have taken their room", async ({ page, site }) => {
  await page.goto(`${site}gallery.html#masking`);
  await new Lab(page, page.locator("#masking + figure posterior-lab")).settled();
  await expect(page.locator("#masking")).toBeInViewport();
});

test("on a phone the gallery is not too wide, and axe finds nothing", async ({ open, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await open("sheet-figure-1", "gallery");
  for (const element of await page.locator("posterior-lab").all()) await new Lab(page, element).settled();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect((await page.locator(".brand").boundingBox()).x).toBeGreaterThanOrEqual(0);
  expect(await allViolations(page.locator("html"))).toEqual([]);
});
