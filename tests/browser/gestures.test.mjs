import { expect, test } from "./lab.mjs";

const LINE = 1;
const KERNELS = 2;
const LOGISTIC = 3;
const meanOf = (scene, k) => scene.classes[k].density[0].mean;

test("dragging a mean carries its points along, on a still axis", async ({ lab }) => {
  const before = await lab.report();
  const unit =
    ((await lab.center(lab.handle("Mean of class 1")))[0] - (await lab.center(lab.handle("Mean of class 0")))[0]) / 2;
  await lab.drag("Mean of class 1", unit, 40);
  const scene = await lab.scene();
  const after = await lab.report();
  expect(meanOf(scene, 1)).toBeCloseTo(3, 1);
  expect(after.data.x[150] - before.data.x[150]).toBeCloseTo(meanOf(scene, 1) - 2, 12);
  expect(scene.view.axes).toEqual([[-4, 5]]);
  await lab.drag("Spread of class 0", -unit / 2);
  expect((await lab.scene()).classes[0].density[0].sd).toBeCloseTo(1.5, 1);
});

test("outliers at ±100 wreck the line and spare logistic regression", async ({ lab }) => {
  const before = await lab.report();
  await lab.click(0.044, 0.9);
  await lab.click(0.956, 0.1);
  expect((await lab.scene()).points).toEqual([
    { x: -100, class: 0 },
    { x: 100, class: 1 },
  ]);
  const { fits } = await lab.report();
  expect(fits[LINE].distance[1]).toBeCloseTo(0.358, 2);
  expect(fits[LOGISTIC].distance[1]).toBeCloseTo(before.fits[LOGISTIC].distance[1], 9);

  await lab.drag("Added point 1, class 0", 300);
  expect(Math.abs((await lab.scene()).points[0].x)).toBeLessThan(4);
  await lab.type("Added point 1", -250);
  expect((await lab.scene()).points[0].x).toBe(-250);
  await lab.button("Remove Added point 1").click();
  await lab.open("Sample");
  await lab.button("Remove my point").click();
  expect((await lab.scene()).points).toEqual([]);
});

for (const [center, pixels] of [
  [1, -110],
  [11, 150],
]) {
  test(`kernel ${center} blows the fit up when dragged outward, and says why`, async ({ lab }) => {
    await lab.drag(`Kernel center ${center}`, pixels);
    const { outputs } = (await lab.report()).fits[KERNELS];
    expect(Math.max(...outputs[1].map(Math.abs))).toBeGreaterThan(5);
    await expect(lab.element.getByText("has no points near it")).toBeVisible();
  });
}

test("kernels are added on the rail, removed, and spaced evenly", async ({ lab, page }) => {
  const [x, y] = await lab.center(lab.handle("Kernel center 11"));
  await page.mouse.click(x + 77, y);
  expect((await lab.scene()).fits[KERNELS].centers[11]).toBeCloseTo(4, 1);
  await expect(lab.handle("Kernel center 12")).toBeFocused();
  await page.keyboard.press("Delete");
  await lab.element.getByText("Each center").click();
  await lab.type("Evenly from", -3.5);
  expect((await lab.scene()).fits[KERNELS].centers).toEqual([
    -3.5, -2.85, -2.2, -1.55, -0.9, -0.25, 0.4, 1.05, 1.7, 2.35, 3,
  ]);
});

test("the keyboard alone adds, moves, types and removes", async ({ lab, page }) => {
  await lab.plot.press("Enter");
  await expect(lab.handle("Added point 1, class 1")).toBeFocused();
  await page.keyboard.press("Shift+ArrowLeft");
  expect((await lab.scene()).points).toEqual([{ x: -0.5, class: 1 }]);
  await page.keyboard.press("Enter");
  await page.keyboard.type("-100\n");
  await page.keyboard.press("Escape");
  await expect(lab.handle("Added point 1, class 1")).toHaveAttribute("aria-valuenow", "-100");
  await page.keyboard.press("Delete");
  expect((await lab.scene()).points).toEqual([]);

  await lab.handle("Mean of class 0").press("ArrowRight");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowUp");
  expect((await lab.scene()).classes[0].density[0]).toMatchObject({ mean: 0.1, sd: 1.1 });
});

test("each gesture is one step of undo, and one change event", async ({ lab, page }) => {
  await page.evaluate(() =>
    document.addEventListener("change", () => Object.assign(window, { changes: (window.changes ?? 0) + 1 })),
  );
  const start = await lab.scene();
  await lab.drag("Mean of class 0", -60);
  const dragged = await lab.scene();
  await lab.open("Sample");
  const [x, y] = await lab.center(lab.element.getByRole("slider", { name: "Points" }));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y, { steps: 5 });
  await page.mouse.up();
  expect((await lab.scene()).n).toBeGreaterThan(500);
  expect(await page.evaluate(() => window.changes)).toBe(2);

  await page.keyboard.press("ControlOrMeta+z");
  expect(await lab.scene()).toEqual(dragged);
  await lab.button("Undo").click();
  expect(await lab.scene()).toEqual(start);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  expect(await lab.scene()).toEqual(dragged);
  await lab.button("Reset").click();
  expect(await lab.scene()).toEqual(start);
});

test("Escape takes a drag back", async ({ lab, page }) => {
  const [x, y] = await lab.center(lab.handle("Mean of class 1"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 90, y);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(meanOf(await lab.scene(), 1)).toBe(2);
  expect((await lab.scene()).points).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  async function swipe(page, [x, y], right, down) {
    const browser = await page.context().newCDPSession(page);
    const touch = (type, share) =>
      browser.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: share === undefined ? [] : [{ x: x + share * right, y: y + share * down }],
      });
    await touch("touchStart", 0);
    for (let step = 1; step <= 8; step++) await touch("touchMove", step / 8);
    await touch("touchEnd");
  }

  test("a finger drags and taps, and a vertical swipe scrolls", async ({ lab, page }) => {
    await swipe(page, await lab.center(lab.handle("Mean of class 1")), 50, 0);
    expect(meanOf(await lab.scene(), 1)).toBeGreaterThan(3);
    await page.touchscreen.tap(...(await lab.inPlot(0.3, 0.2)));
    await expect.poll(async () => (await lab.scene()).points).toMatchObject([{ class: 1 }]);

    await swipe(page, await lab.inPlot(0.7, 0.6), 0, -150);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect((await lab.scene()).points).toHaveLength(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test("a finger drags a mean upward in the plane", async ({ lab, page }) => {
    await lab.set({
      classes: [{ density: [{ mean: [0, 0] }] }, { density: [{ mean: [3, 0] }] }],
      fits: [{ method: "logistic" }],
    });
    await swipe(page, await lab.center(lab.handle("Mean of class 0")), 0, -60);
    expect(meanOf(await lab.scene(), 0)[1]).toBeGreaterThan(1);
  });
});

test("in the plane: means, ellipses, points, outliers and kernels", async ({ lab, page }) => {
  await page.getByLabel("Preset world").selectOption("Shared covariance");
  await lab.drag("Mean of class 1", 20, -40);
  const [x, y] = meanOf(await lab.scene(), 1);
  expect([x > 2, y > 1.5]).toEqual([true, true]);
  await lab.drag("Spread of class 0", 30, -70);
  expect((await lab.scene()).classes[0].density[0].correlation).toBeGreaterThan(0);

  await lab.click(0.2, 0.2);
  await lab.button("class 0").click();
  await lab.click(0.02, 0.5);
  const { points } = await lab.scene();
  expect(points.map((point) => point.class)).toEqual([1, 0]);
  expect(points[1].x[0]).toBeLessThan(-50);

  await lab.button(/Gaussian kernels/).click();
  const [before] = (await lab.scene()).fits[KERNELS].centers;
  await lab.drag("Kernel center 1", -20, 20);
  await page.keyboard.press("ArrowUp");
  const [after] = (await lab.scene()).fits[KERNELS].centers;
  expect([after[0] < before[0], after[1] < before[1]]).toEqual([true, true]);
  const [left, top] = await lab.center(lab.handle("Kernel center 25"));
  await page.mouse.click(left + 30, top - 30);
  await expect(lab.handle("Kernel center 26")).toBeFocused();
});

test("a student sketches first, and is scored on Reveal", async ({ lab, page }) => {
  await lab.set({ view: { predictFirst: true } });
  await expect(lab.element.getByText("15.9%")).toHaveCount(0);
  await page.mouse.move(...(await lab.inPlot(0.09, 0.9)));
  await page.mouse.down();
  for (const [across, down] of [
    [0.4, 0.9],
    [0.7, 0.1],
    [0.92, 0.1],
  ])
    await page.mouse.move(...(await lab.inPlot(across, down)), { steps: 9 });
  await page.mouse.up();
  await lab.handle("Sketch at −4").press("ArrowUp");
  await lab.button("Reveal").click();
  const { sketch } = await lab.report();
  expect(sketch.distance[1]).toBeLessThan(0.06);
  await expect(lab.element.locator(".line", { hasText: "Your sketch" })).toContainText(sketch.distance[1].toFixed(3));
});
