// What the figure looks like: its pixels, its labels and its colours.

import { expect, test } from "./lab.mjs";

const METHODS = "histogram polynomial kernels logistic network svm parzen mixture implicit-pair".split(" ");
const PLANE = { classes: [{ density: [{ mean: [0, 0] }] }, { density: [{ mean: [2, 1] }] }] };

const marksOf = (lab) => lab.element.evaluate((element) => element.snapshot().marks);

/** Compares what is on the canvas with a whole new painting. */
async function expectFresh(lab) {
  const worst = await lab.element.locator("canvas").evaluate((canvas) => {
    const pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    const patched = pixels();
    // After printing, a figure is painted afresh.
    dispatchEvent(new Event("afterprint"));
    return pixels().reduce((worst, level, i) => Math.max(worst, Math.abs(level - patched[i])), 0);
  });
  // Under a clip the browser smooths a line's edges a little differently. Even a handle's halo is darker than that.
  expect(worst).toBeLessThanOrEqual(24);
}

for (const [handle, scene] of [
  ["Mean of class 1", {}],
  ["Kernel center 3", {}],
  ["Added point 1, class 1", { points: [{ x: 3, class: 1 }] }],
  ["Mean of class 1", PLANE],
]) {
  test(`dragging ${handle} ${scene.classes ? "in the plane" : "on the line"} leaves no old ink`, async ({
    lab,
    page,
  }) => {
    await lab.set(scene);
    const [x, y] = await lab.center(lab.handle(handle));
    await page.mouse.move(x, y);
    await page.mouse.down();
    for (const right of [-20, -45, -90, -91, 30]) {
      await page.mouse.move(x + right, y + right / 2);
      await lab.settled();
    }
    await expectFresh(lab);
  });
}

test("a figure whose height changes during a drag keeps its titles", async ({ lab, page }) => {
  const canvas = lab.element.locator("canvas");
  const [x, y] = await lab.center(lab.handle("Mean of class 1"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y);
  await lab.settled();
  const height = Number(await canvas.getAttribute("height"));
  await lab.element.evaluate((element) => (element.style.maxHeight = `${element.clientHeight - 40}px`));
  await expect(canvas).toHaveAttribute("height", String(height - 40));
  await expectFresh(lab);
});

test("a canvas that the browser hands back blank is painted again", async ({ lab }) => {
  await lab.element.locator("canvas").evaluate((canvas) => {
    canvas.getContext("2d").reset();
    canvas.dispatchEvent(new Event("contextrestored"));
    return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });
  await expectFresh(lab);
});

for (const width of [1280, 360]) {
  test(`nine curves all have labels at ${width} px, and the crowded ones a line to their curve`, async ({
    lab,
    page,
  }) => {
    await page.setViewportSize({ width, height: 720 });
    await lab.set({ fits: METHODS.map((method) => ({ method })) });
    const { marks, titles } = await lab.element.evaluate((element) => ({ ...element.snapshot(), canvas: null }));
    let leaders = 0;
    for (const title of titles) {
      const label = marks.find(({ text }) => text === title);
      expect(label, title).toBeDefined();
      const own = marks.filter(({ mark, color }) => mark === "line" && `${color.rgb}` === `${label.color.rgb}`);
      const leader = own.find(({ width, color }) => width === 1 && color.alpha === 1);
      if (!leader) continue;
      leaders++;
      const [x, y] = leader.points[0];
      const passes = ({ points }) =>
        points.slice(1).some(([x1, y1], i) => {
          const [x0, y0] = points[i];
          return Math.hypot(x - x0, y - y0) + Math.hypot(x - x1, y - y1) - Math.hypot(x1 - x0, y1 - y0) < 0.1;
        });
      expect(own.filter(({ width }) => width === 2).some(passes), title).toBe(true);
    }
    expect(leaders).toBeGreaterThanOrEqual(4);
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`no class has a colour like a fit's, ${colorScheme}`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await expect(lab.element.locator(".root")).toHaveCSS("color-scheme", colorScheme);
    const inOklab = (kind) =>
      lab.element.locator(`.probes [style*=${kind}]`).evaluateAll((probes) =>
        probes.map((probe) => {
          probe.style.background = `oklab(from ${probe.style.color} l a b)`;
          return getComputedStyle(probe).backgroundColor.slice(6, -1).split(" ").map(Number);
        }),
      );
    const classes = await inOklab("class");
    const fits = await inOklab("fit");
    const gaps = classes.flatMap((one) => fits.map((other) => Math.hypot(...one.map((x, i) => x - other[i]))));
    expect(gaps).toHaveLength(80);
    expect(Math.min(...gaps)).toBeGreaterThan(0.09);
  });
}

test("in the plane the fit has no hue, and its map is as large as the difference's", async ({ lab }) => {
  await lab.set({ ...PLANE, fits: [{ method: "logistic" }] });
  const marks = await marksOf(lab);
  const [, fit, difference] = marks.filter(({ mark }) => mark === "image").map(({ rect }) => rect.right - rect.left);
  expect(difference).toBe(fit);
  expect(difference).toBeGreaterThan(240);
  const swatch = marks[marks.findIndex(({ text }) => text === "the fit’s boundary") + 1];
  expect(swatch.color).toEqual(marks.find(({ text }) => text === "The exact posterior").color);
});

test("the key explains the hatching only where there is some", async ({ lab }) => {
  for (const [method, isHatched] of [
    ["polynomial", true],
    ["logistic", false],
  ]) {
    await lab.set({ ...PLANE, fits: [{ method }] });
    expect((await marksOf(lab)).some(({ text }) => text === "outside 0…1")).toBe(isHatched);
  }
});

test("in a tall window the maps' picture ends with their key", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 1100 });
  await lab.set(PLANE);
  const blank = () =>
    lab.element.evaluate((element) => {
      const { marks, height } = element.snapshot();
      return height - Math.max(...marks.map(({ at }) => at?.[1] ?? 0));
    });
  await expect.poll(blank).toBeLessThan(30);
});

test("under maps that run off a phone's screen, a handle's fields stay in sight", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await lab.set(PLANE);
  await lab.handle("Mean of class 1").click();
  await expect(lab.element.locator(".inspector .fields")).toBeInViewport({ ratio: 1 });
});

for (const [place, width, scene] of [
  ["on a phone", 360, { points: [{ x: 1, class: 1 }] }],
  ["in a phone's plane", 360, { ...PLANE, points: [{ x: [1, 1], class: 1 }] }],
  ["in the plane", 1280, { ...PLANE, points: [{ x: [1, 1], class: 1 }] }],
]) {
  test(`${place} a handle's fields cover nothing`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height: 900 });
    await lab.set(scene);
    await lab.handle("Added point 1, class 1").focus();
    await lab.settled();
    const [canvas, fields, last, main] = await Promise.all(
      ["canvas", ".inspector .fields", ".inspector button", ".main"].map((part) =>
        lab.element.locator(part).boundingBox(),
      ),
    );
    expect(fields.y).toBeGreaterThanOrEqual(canvas.y + canvas.height);
    expect(fields.y + fields.height).toBeLessThanOrEqual(main.y + main.height);
    expect(last.x + last.width).toBeLessThanOrEqual(main.x + main.width);
  });
}

test("on a phone no text touches the screen's edge", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await lab.set({});
  const starting = (await marksOf(lab)).filter(({ anchor }) => anchor === "start");
  expect(starting.map(({ text }) => text)).toContain("Kernels");
  expect(Math.min(...starting.map(({ at }) => at[0]))).toBeGreaterThanOrEqual(12);
});
