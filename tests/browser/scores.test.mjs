// Scores say what they are, and the figure fits the screen that it is on.

import { expect } from "./lab.mjs";
import { button, openDialog, saved, test } from "./page.mjs";

const THREE = [-3, 0, 3].map((mean) => ({ density: [{ mean }] }));
const PLANE = [0, 1, 2].map((k) => ({ density: [{ mean: [2 * k, k % 2] }] }));

test("of three classes the scoreboard gives the root mean square, and a selected fit each class's", async ({ lab }) => {
  const fits = [{ method: "kernels", centers: [-3, -2, -1, 0, 1, 2, 3], sigma: 0.7 }];
  await lab.set({ classes: THREE, fits, view: { selected: 0 } });
  const { distance } = (await lab.report()).fits[0];
  const overAll = Math.hypot(...distance) / Math.sqrt(3);
  expect(overAll).toBeGreaterThan(2 * distance[1]);
  await expect(lab.button(/^Gaussian kernels/)).toContainText(overAll.toFixed(3));
  await expect(lab.element.getByText("root mean square over the classes")).toBeVisible();
  for (const k of [0, 1, 2]) await expect(lab.element.getByText(`class ${k}: ${distance[k].toFixed(3)}`)).toBeVisible();
});

test("the class on show and the class that a click adds each have a control", async ({ lab }) => {
  await lab.set({ classes: PLANE, fits: [{ method: "logistic" }] });
  const pick = (group, name) => button(lab.element.getByRole("group", { name: group }), name).click();
  await pick("A click adds", "class 2");
  await pick("Show class", "class 0");
  await lab.click(0.2, 0.2);
  const { view, points } = await lab.scene();
  expect([view.class, points[0].class]).toEqual([0, 2]);
});

test("Present shows the scores and every notice, beside a plot that has a third of the height", async ({
  page,
  lab,
}) => {
  await lab.set({ fits: [{ method: "logistic" }, { method: "kernels", centers: [-2, -1, 0, 1, 2, 3, 5] }] });
  await button(page, "Present").click();
  await expect(lab.element.getByText("The kernel at 5 has no points near it")).toBeInViewport();
  await expect(lab.button(/^Logistic/)).toContainText("0.021");
  await expect.poll(async () => (await lab.plot.boundingBox()).height).toBeGreaterThan(720 * 0.38);
});

test("exports keep gaps, hold the experiment's numbers, and withhold hidden answers", async ({ page, lab }) => {
  await lab.set({ fits: [{ method: "histogram" }], view: { experiment: "error-split" } });
  const { noise } = (await lab.report()).experiment.rows[0].numbers;
  let dialog = await openDialog(page, "Export");
  expect(String(await saved(page, "Curves CSV")).split("\r\n")[1]).toMatch(/^-4,[^,]+,[^,]+,,$/);
  expect(String(await saved(page, "Experiment CSV"))).toContain(`Histogram,class 1,${noise},`);
  await button(dialog, "Close").click();

  await lab.set({ view: { predictFirst: true } });
  dialog = await openDialog(page, "Export");
  expect(String(await saved(page, "Python script"))).not.toMatch(/bayes|logistic|fits\[/);
  await button(dialog, "Curves CSV").click();
  await expect(dialog.getByRole("alert")).toHaveText("The answers are hidden until you press Reveal.");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  test("held sideways, the whole figure is on screen", async ({ page, lab }) => {
    await page.setViewportSize({ width: 844, height: 390 });
    await lab.set({ view: { selected: 2 } });
    await expect(lab.element.locator("canvas")).toBeInViewport({ ratio: 0.99 });
  });

  test("a message leaves its field in sight, and goes by itself", async ({ page, lab }) => {
    await page.clock.install();
    await lab.handle("Spread of class 1").tap();
    await lab.type("Spread of class 1", -1);
    const message = lab.element.getByRole("alert");
    const above = await message.boundingBox();
    const field = await lab.element.getByRole("spinbutton").first().boundingBox();
    expect(above.y + above.height).toBeLessThanOrEqual(field.y);
    await page.clock.fastForward(15_000);
    await expect(message).toBeEmpty();
  });

  test("the far zones are wide enough for a finger, and have a scale", async ({ lab }) => {
    const { marks } = await lab.element.evaluate((element) => ({ marks: element.snapshot().marks }));
    const texts = marks.filter(({ mark }) => mark === "text");
    expect(texts.map(({ text }) => text)).toEqual(expect.arrayContaining(["−100", "100"]));
    const left = (await lab.plot.boundingBox()).x;
    expect(2 * (texts.find(({ text }) => text === "far").at[0] - left)).toBeGreaterThanOrEqual(40);
  });
});
