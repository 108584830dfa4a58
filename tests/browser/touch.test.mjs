// Scrolling never edits.

import { fingerOn, onSlider } from "./finger.mjs";
import { expect, test } from "./lab.mjs";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

test("a swipe that starts on a slider scrolls, and leaves the slider alone", async ({ page, lab }) => {
  await lab.set({ view: { selected: 2 } });
  const finger = await fingerOn(page);
  const before = await lab.scene();
  for (const [tab, name] of [
    ["Settings", "Kernels"],
    ["Sample", "Points"],
  ]) {
    await lab.open(tab);
    const start = await onSlider(lab, name, 0.8);
    const scrolled = await page.evaluate(() => scrollY);
    await finger.swipe(start, 5, -90);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(scrolled + 20);
    expect(await lab.scene()).toEqual(before);
  }
  await expect(lab.button("Undo")).toBeDisabled();
});

test("a slider still follows a finger that goes along it, and a tap", async ({ page, lab }) => {
  const finger = await fingerOn(page);
  await finger.swipe(await onSlider(lab, "P(class 1)", 0.5), 40, 3);
  await expect.poll(async () => (await lab.scene()).classes[1].prior).toBeGreaterThan(0.65);
  await page.touchscreen.tap(...(await onSlider(lab, "P(class 1)", 0.2)));
  await expect.poll(async () => (await lab.scene()).classes[1].prior).toBeLessThan(0.3);
  await lab.button("Undo").tap();
  expect((await lab.scene()).classes[1].prior).toBeGreaterThan(0.65);
});

test("a long press adds no point, and a tap adds one", async ({ page, lab }) => {
  const finger = await fingerOn(page);
  const place = await lab.inPlot(0.3, 0.35);
  await finger.press(place, 900);
  expect((await lab.scene()).points).toEqual([]);
  await page.touchscreen.tap(...(await lab.inPlot(0.7, 0.7)));
  await expect.poll(async () => (await lab.scene()).points).toHaveLength(1);
});

test("a touch that stops a coasting scroll adds no point, and sets no slider", async ({ page, lab }) => {
  await lab.open("Sample");
  // So long that the plot, and below it the slider, are under the finger wherever the page has got to.
  await lab.element.getByRole("slider", { name: "Points" }).evaluate((slider) => {
    slider.style.height = "40000px";
  });
  await page.evaluate(() => scrollTo(0, 2000));
  const finger = await fingerOn(page);
  const before = await lab.scene();
  for (const place of [await lab.inPlot(0.3, 0.35), [240, 600]]) {
    await finger.fling([30, 600]);
    await finger.press(place, 20);
    await page.waitForTimeout(400);
    expect(await lab.scene()).toEqual(before);
  }
});

test("a swipe over a sketch, a handle or the kernels' rail changes nothing", async ({ page, lab }) => {
  const finger = await fingerOn(page);
  for (const [view, name] of [
    [{}, "Mean of class 1"],
    [{}, "Kernel center 3"],
    [{ predictFirst: true }, "Sketch at 0.5"],
  ]) {
    await lab.set({ view });
    await page.evaluate(() => scrollTo(0, 0));
    const before = await lab.scene();
    await finger.swipe(await lab.center(lab.handle(name)), 6, -80);
    expect(await lab.scene(), name).toEqual(before);
  }
});

test("a tap on the plot that leaves a field enters its number, and adds no point", async ({ page, lab }) => {
  await lab.open("Sample");
  await lab.element.getByRole("spinbutton", { name: "Points" }).fill("50");
  await page.touchscreen.tap(...(await lab.inPlot(0.3, 0.6)));
  await expect.poll(async () => (await lab.scene()).n).toBe(50);
  expect((await lab.scene()).points).toEqual([]);
});

const PLANE = { classes: [{ density: [{ mean: [0, 0] }] }, { density: [{ mean: [3, 0] }] }] };

for (const [name, scene, right, down] of [
  ["along the line", {}, -100, 0],
  ["up the plane", PLANE, 0, -90],
]) {
  test(`a tap counts straight after a handle was flicked ${name}`, async ({ page, lab }) => {
    await lab.set(scene);
    const finger = await fingerOn(page);
    const before = await lab.scene();
    const place = await lab.inPlot(0.3, 0.75);
    await finger.flick(await lab.center(lab.handle("Mean of class 1")), right, down);
    await finger.press(place, 20);
    await expect.poll(async () => (await lab.scene()).points).toHaveLength(1);
    expect((await lab.scene()).classes).not.toEqual(before.classes);
  });
}
