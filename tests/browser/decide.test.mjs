// Decide, training that differs from the world, and names.

import { evaluate } from "../../dist/index.js";
import { violations } from "./axe.mjs";
import { fingerOn, onSlider } from "./finger.mjs";
import { expect, test } from "./lab.mjs";

const DECIDE = { view: { mode: "decide" } };
const THREE = [-3, 0, 3].map((mean) => ({ density: [{ mean }] }));
const PLANE = [0, 3].map((x) => ({ density: [{ mean: [x, 0] }] }));
const ROWS = Array.from({ length: 40 }, (_, i) => i);
const DATA = { x: ROWS, y: ROWS.map((i) => Number((i * 7) % 40 < i)) };
const LOGISTIC = [{ method: "logistic" }];

const field = (lab, name) => lab.element.getByRole("spinbutton", { name, exact: true }).last();
const box = (lab, name) => lab.element.getByRole("checkbox", { name, exact: true });
const picture = (lab) => lab.element.locator("canvas");
const threshold = async (lab) => Number(await lab.handle("Threshold").getAttribute("aria-valuenow"));
const lossOf = async (lab) => JSON.stringify((await lab.scene()).decision.loss);
const drawnText = (lab) =>
  lab.element.evaluate((element) => element.snapshot().marks.flatMap((mark) => mark.text ?? []));

async function rename(lab, label, name) {
  const input = lab.element.getByRole("textbox", { name: label, exact: true });
  await input.fill(name);
  await input.press("Enter");
  await lab.settled();
}

test("Decide opens the losses, and its scoreboard gives the risk and AUC that evaluate does", async ({ lab }) => {
  await expect(lab.handle("Threshold")).toHaveCount(0);
  await lab.open("Decide");
  await expect(lab.tab("Losses")).toHaveAttribute("aria-selected", "true");
  await lab.type("A miss", 5);
  await expect(field(lab, "Threshold")).toHaveValue("0.167");
  const { truth, fits } = evaluate(await lab.scene());
  const board = lab.element.getByRole("group", { name: "What do the choices cost?" });
  await expect(board.locator(".line:not(.columns)")).toContainText(
    [truth, ...fits].map(({ risk, auc }) => new RegExp(`risk ${risk.toFixed(3)}\\s*AUC ${auc[1].toFixed(3)}`)),
  );
  await lab.open("Fit");
  await expect(lab.tab("Losses")).toHaveCount(0);
  await expect(lab.element.getByRole("group", { name: "How close is each fit?" })).toBeVisible();
});

test("dragging the threshold sets the losses, as one step of undo", async ({ lab }) => {
  await lab.set(DECIDE);
  await lab.drag("Threshold", 0, 50);
  const lowered = await threshold(lab);
  expect(lowered).toBeLessThan(0.35);
  const { decision, points } = await lab.scene();
  const [[, falseAlarm], [miss]] = decision.loss;
  expect(falseAlarm / (falseAlarm + miss)).toBeCloseTo(lowered, 3);
  expect(points).toEqual([]);
  await expect(field(lab, "A miss")).toHaveValue(String(miss));
  await lab.button("Undo").click();
  expect(await lossOf(lab)).toBe("null");
  await expect(lab.button("Undo")).toBeDisabled();
});

test("the threshold can be taken by its line", async ({ lab, page }) => {
  await lab.set(DECIDE);
  const [x, y] = await lab.center(lab.handle("Threshold"));
  await page.mouse.move(x - 200, y + 3);
  await page.mouse.down();
  await page.mouse.move(x - 200, y + 53, { steps: 4 });
  await page.mouse.up();
  await expect.poll(() => threshold(lab)).toBeLessThan(0.35);
  expect((await lab.scene()).points).toEqual([]);
});

test("the threshold takes keys and a number, and in the plane slides along its scale", async ({ lab, page }) => {
  await lab.set(DECIDE);
  const handle = lab.handle("Threshold");
  await expect(handle).toHaveAttribute("aria-valuemin", "0");
  await expect(handle).toHaveAttribute("aria-valuemax", "1");
  await handle.press("ArrowUp");
  await handle.press("Shift+ArrowDown");
  await expect(handle).toHaveAttribute("aria-valuenow", "0.41");
  await handle.press("Enter");
  await page.keyboard.type("0.2\n");
  expect(await lossOf(lab)).toBe("[[0,1],[4,0]]");
  await field(lab, "Threshold").fill("75%");
  await page.keyboard.press("Enter");
  expect(await lossOf(lab)).toBe("[[0,3],[1,0]]");

  await lab.set({ ...DECIDE, classes: PLANE, fits: LOGISTIC });
  await lab.drag("Threshold", 30);
  expect(await threshold(lab)).toBeGreaterThan(0.55);
});

test("a miss is of the class on show, and a loss on the diagonal unfolds the table", async ({ lab }) => {
  await lab.set({ view: { mode: "decide", class: 0 } });
  const cell = "Loss of saying class 1 when it is class 1";
  await expect(field(lab, cell)).toBeHidden();
  await lab.handle("A miss").press("ArrowRight");
  expect(await lossOf(lab)).toBe("[[0,1.5],[1,0]]");

  const loss = [
    [0, 1],
    [1, 2],
  ];
  await lab.set({ ...DECIDE, decision: { loss } });
  await expect(field(lab, "Threshold")).toBeDisabled();
  await lab.type(cell, 0);
  await expect(field(lab, cell)).toBeFocused();
  await expect(field(lab, "Threshold")).toHaveValue("0.5");
});

test("three classes have a table of losses, and no threshold", async ({ lab }) => {
  await lab.set({ ...DECIDE, classes: THREE, fits: LOGISTIC });
  await lab.type("Loss of saying class 0 when it is class 2", 9);
  expect(await lossOf(lab)).toBe("[[0,1,1],[1,0,1],[9,1,0]]");
  await expect(lab.element.getByText(/threshold/i)).toHaveCount(0);
  await expect(lab.element.getByText("AUC is of “class 1” against the rest.")).toBeVisible();
});

test("“don’t know” is allowed, priced and forbidden again, and each curve can be chosen", async ({ lab }) => {
  await lab.set(DECIDE);
  const reject = async () => (await lab.scene()).decision.reject;
  await box(lab, "Allow “don’t know”").check();
  expect(await reject()).toBe(0.2);
  await lab.type("Cost of “don’t know”", 0.1);
  expect((await lab.report()).truth.confusion[0]).toHaveLength(3);
  await box(lab, "Allow “don’t know”").press("Space");
  expect(await reject()).toBeNull();
  await lab.button("Undo").click();
  expect(await reject()).toBe(0.1);

  for (const [label, title] of [
    ["Precision against recall", "Precision"],
    ["Risk against the threshold", "Risk"],
    ["ROC", "ROC"],
  ]) {
    await lab.element.getByRole("combobox", { name: "Curve" }).selectOption(label);
    await lab.settled();
    expect(await drawnText(lab)).toContain(title);
  }
});

test("a bad loss, threshold, prior or share gets a message, and changes nothing", async ({ lab }) => {
  await lab.set({ ...DECIDE, decision: { reject: 0.2 }, training: { priors: [0.5, 0.5] } });
  const before = await lab.scene();
  for (const [tab, name, typed, message] of [
    ["Losses", "A miss", -1, /loss must be a number from 0/],
    ["Losses", "A false alarm", "dear", /“dear” is not a number/],
    ["Losses", "Threshold", 1, /threshold must be/i],
    ["Losses", "Cost of “don’t know”", -1, /cost of “don’t know” must be/],
    ["Sample", "P(class 1) in training", 2, /prior must be a number from 0 to 1/],
    ["Sample", "Flipped labels", 1.5, /flipped labels must be a number from 0 to 1/],
  ]) {
    await lab.open(tab);
    const shown = await field(lab, name).inputValue();
    await lab.type(name, typed);
    await expect(lab.element.getByRole("alert")).toHaveText(message);
    await expect(field(lab, name)).toHaveValue(shown);
    expect(await lab.scene()).toEqual(before);
  }
});

test("locked losses turn their controls off", async ({ lab }) => {
  await lab.set({ view: { mode: "decide", locked: ["losses"] } });
  await expect(lab.handle("Threshold")).toHaveCount(0);
  for (const control of [lab.handle("A miss"), field(lab, "Threshold"), box(lab, "Allow “don’t know”")])
    await expect(control).toBeDisabled();
});

test("training takes priors of its own and flipped labels, and a fit is corrected", async ({ lab }) => {
  await lab.set({ fits: LOGISTIC, n: 2000 });
  await lab.type("P(class 1)", 0.02);
  await lab.open("Sample");
  await box(lab, "Train with other priors").check();
  await lab.type("P(class 1) in training", 0.4);
  const shifted = await lab.report();
  expect(shifted.data.y.filter(Boolean)).toHaveLength(800);
  await lab.button(/^Logistic/).click();
  await box(lab, "Correct to the world’s priors").check();
  expect((await lab.report()).fits[0].distance[1]).toBeLessThan(shifted.fits[0].distance[1] / 5);

  await lab.open("Sample");
  await lab.handle("Flipped labels").press("ArrowRight");
  await expect(picture(lab)).toHaveAccessibleName(
    /In training, the priors are 0\.60 for class 0, 0\.40 for class 1\. Each sampled label is flipped with probability 0\.01\./,
  );
  await box(lab, "Train with other priors").uncheck();
  expect((await lab.scene()).training).toEqual({ priors: null, flip: 0.01 });
});

test("with own data Decide says that it is held out, and training has no controls", async ({ lab }) => {
  await lab.set({ ...DECIDE, data: DATA, fits: LOGISTIC });
  await expect(lab.element.getByRole("group", { name: "What do the choices cost?" })).toContainText("held-out");
  await lab.open("Sample");
  await expect(lab.element.getByText(/Flipped labels|other priors/)).toHaveCount(0);
});

test("a screen reader is told the losses, the threshold, the risks and the confusion table", async ({ lab }) => {
  await lab.set({ ...DECIDE, decision: { reject: 0.3 } });
  await lab.type("A miss", 4);
  const risk = `Exact posterior: risk ${(await lab.report()).truth.risk.toFixed(3)}, AUC 0.921.`;
  await expect(lab.element.locator("[aria-live]")).toContainText(risk);
  const text = await picture(lab).getAttribute("aria-label");
  for (const sentence of [
    "Where it is class 1, saying class 0 costs 4, saying class 1 costs 0.",
    "Saying “don’t know” costs 0.3.",
    "The threshold for “class 1” is 0.2.",
    risk,
    "Of 1,000 cases",
  ])
    expect(text).toContain(sentence);
  expect(text).not.toMatch(/makes .* errors/);
});

for (const [source, scene] of [
  ["a world", {}],
  ["a pair", { pair: {} }],
  ["a table", { data: DATA }],
]) {
  test(`a class of ${source} is named in plain text, and an empty name gives the default back`, async ({ lab }) => {
    await lab.set({ ...scene, fits: LOGISTIC });
    await rename(lab, "Name of class 1", "<b>ill</b>");
    expect(await drawnText(lab)).toContain("P(<b>ill</b> | x)");
    await lab.open("Display");
    await expect(lab.button("<b>ill</b>")).toHaveText("<b>ill</b>");
    await lab.open("World");
    await rename(lab, "Name of class 1", "");
    expect(await drawnText(lab)).toContain("P(class 1 | x)");
  });
}

test("a fit is named, and Escape, undo and too long a name leave it as it was", async ({ lab, page }) => {
  await lab.set({ view: { selected: 3 } });
  const input = lab.element.getByRole("textbox", { name: "Name of the fit" });
  await rename(lab, "Name of the fit", "Mine");
  await expect(lab.button(/^Mine/)).toBeVisible();
  await rename(lab, "Name of the fit", "x".repeat(201));
  await expect(lab.element.getByRole("alert")).toContainText("at most 200 characters");
  await expect(input).toHaveValue("Mine");
  await input.fill("Half");
  await page.keyboard.press("Escape");
  await expect(input).toHaveValue("Mine");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(lab.button(/^Logistic/)).toBeVisible();
  await expect(input).toHaveValue("");
});

for (const width of [1280, 360]) {
  test(`the longest names break no tab at ${width} px`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height: 720 });
    const long = (k) => String(k).padEnd(200, "W");
    await lab.set({
      classes: THREE.map((one, k) => ({ ...one, name: long(k) })),
      training: { priors: [1, 1, 1] },
      fits: [{ method: "logistic", name: long(3) }],
      view: { selected: 0 },
    });
    for (const tab of ["Settings", "World", "Sample", "Display", "Decide"]) {
      await lab.open(tab);
      const [across, height] = await lab.element
        .locator(".side")
        .evaluate((side) => [side.scrollWidth - side.clientWidth, side.firstElementChild.offsetHeight]);
      expect([across, height < 650], tab).toEqual([0, true]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBe(width);
    }
  });
}

test("Display offers the densities without the priors, and all classes in one plot", async ({ lab }) => {
  await lab.set({ classes: THREE, fits: LOGISTIC });
  await lab.open("Display");
  await box(lab, "p(x | class), without the priors").check();
  await box(lab, "All classes in one plot").check();
  expect((await lab.scene()).view.overlays).toEqual(["class-conditional", "all-classes"]);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`axe finds nothing in Decide, ${colorScheme} at ${width} px`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    for (const scene of [{}, { classes: THREE }, { classes: PLANE }, { data: DATA }]) {
      await lab.set({ ...scene, decision: { reject: 0.2 }, view: { mode: "decide", selected: 2 } });
      expect(await violations(page)).toEqual([]);
    }
  });
}

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  test("a finger on the threshold moves it and not the page, and beside it scrolls", async ({ lab, page }) => {
    await lab.tab("Decide").tap();
    await lab.settled();
    const finger = await fingerOn(page);
    await finger.swipe(await lab.center(lab.handle("Threshold")), 2, -35);
    await expect.poll(() => threshold(lab)).toBeGreaterThan(0.6);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    const before = await lab.scene();
    const [, y] = await lab.center(lab.handle("Threshold"));
    await finger.swipe([170, y], 2, -90);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(20);
    expect(await lab.scene()).toEqual(before);
  });

  test("a finger sets a loss, allows “don’t know” and flips labels", async ({ lab, page }) => {
    await lab.set(DECIDE);
    const finger = await fingerOn(page);
    await finger.swipe(await onSlider(lab, "A miss", 0.3), 40, 2);
    await expect.poll(() => threshold(lab)).toBeLessThan(0.3);
    await box(lab, "Allow “don’t know”").tap();
    await lab.tab("Sample").tap();
    await page.touchscreen.tap(...(await onSlider(lab, "Flipped labels", 0.5)));
    await expect.poll(async () => (await lab.scene()).training.flip).toBeGreaterThan(0.2);
    expect((await lab.scene()).decision.reject).toBe(0.2);
  });
});
