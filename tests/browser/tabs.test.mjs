// One question at a time, and one tab of controls.

import { button, expect, test } from "./lab.mjs";

const tabs = (lab) => lab.element.getByRole("tab");
const openTab = (lab) => lab.element.getByRole("tablist", { name: "Controls" }).getByRole("tab", { selected: true });
const overflow = (lab) => lab.element.locator(".side").evaluate((side) => side.scrollHeight - side.clientHeight);

async function addNetwork(lab) {
  await lab.element.getByText("+ Add a fit").click();
  await lab.button(/^Neural network/).click();
  // In the plane a new fit joins the others' maps, and is not selected.
  if ((await lab.scene()).view.selected === null) await lab.button(/^Network/).click();
  await lab.settled();
}

test("the arrow keys go round the tabs, and Tab goes on into the open one", async ({ lab, page }) => {
  await expect(tabs(lab)).toHaveText(["Fit", "Decide", "Calibrate", "World", "Sample", "Display"]);
  await lab.tab("Fit").press("ArrowRight");
  await expect(lab.tab("Decide")).toBeFocused();
  expect((await lab.scene()).view.mode).toBe("decide");
  await lab.tab("Losses").focus();
  for (const [key, name] of Object.entries({
    ArrowLeft: "Display",
    Home: "Losses",
    End: "Display",
    ArrowRight: "Losses",
  })) {
    await page.keyboard.press(key);
    await expect(lab.tab(name)).toBeFocused();
    await expect(lab.element.getByRole("tabpanel", { name })).toBeVisible();
  }
  await page.keyboard.press("Tab");
  await expect(lab.handle("A miss")).toBeFocused();
});

test("a question closes an experiment, and undo goes back to it", async ({ lab }) => {
  await lab.element.getByRole("combobox", { name: "Experiments" }).selectOption("Where the error goes");
  await expect(lab.tab("Fit")).toHaveAttribute("aria-selected", "false");
  await lab.open("Decide");
  expect((await lab.scene()).view).toMatchObject({ mode: "decide", experiment: null });
  await lab.button("Undo").click();
  expect((await lab.scene()).view).toMatchObject({ mode: "fit", experiment: "error-split" });
});

test("selecting a fit opens its settings, and moves no row and no tab", async ({ lab }) => {
  await lab.open("Sample");
  const places = () => Promise.all([lab.button(/^Logistic/), lab.tab("Sample")].map((one) => one.boundingBox()));
  const before = await places();
  await lab.button(/^Histogram/).click();
  await expect(openTab(lab)).toHaveText("Settings");
  expect(await places()).toEqual(before);
  await lab.button("Remove").click();
  await expect(openTab(lab)).toHaveText("Sample");
});

test("the selected fit's notice shows under any tab", async ({ lab }) => {
  await lab.set({ fits: [{ method: "logistic", passes: 1 }], view: { selected: 0 } });
  for (const tab of ["Settings", "World", "Display"]) {
    await lab.open(tab);
    await expect(lab.element.getByText("Stopped after")).toBeInViewport({ ratio: 1 });
  }
});

test("a preset that enters Decide leaves its menu under the user's hand", async ({ lab }) => {
  const presets = lab.element.getByLabel("Preset world");
  await presets.focus();
  await presets.selectOption("A rare disease");
  await expect(lab.tab("Decide")).toHaveAttribute("aria-selected", "true");
  await expect(presets).toBeFocused();
});

for (const preset of ["Two equal Gaussians", "Trained balanced, used at 2%", "Five classes"]) {
  test(`${preset}: with a network selected, no tab scrolls at 1280 × 720`, async ({ lab }) => {
    await lab.element.getByLabel("Preset world").selectOption(preset);
    await addNetwork(lab);
    for (const tab of ["Fit", "World", "Sample", "Display", "Decide", "Losses", "Settings"]) {
      await lab.open(tab);
      expect(await overflow(lab), tab).toBe(0);
    }
  });
}

test("an old figure keeps its choice of controls, and a lone tab has no bar", async ({ lab }) => {
  const fields = lab.element.locator(".side input:not([type=range]), .side select");
  const labels = () => fields.evaluateAll((all) => all.map((one) => one.ariaLabel));
  for (const [view, expected] of [
    [{ controls: [] }, []],
    [{ controls: ["prior"] }, ["P(class 1)"]],
    [{ controls: ["settings"], selected: 0 }, ["Bin width", "Origin"]],
    [{ controls: ["fits"], selected: 0 }, ["Name of the fit"]],
    [{ controls: ["history"], mode: "decide" }, []],
  ]) {
    await lab.set({ view });
    await expect(tabs(lab)).toHaveCount(0);
    expect(await labels()).toEqual(expected);
  }
  await lab.set({ view: { controls: [], selected: 3 } });
  await expect(lab.element.locator(".formula")).toContainText("=");
  await lab.set({ view: { controls: ["losses", "sample"], mode: "decide" } });
  await expect(tabs(lab)).toHaveText(["Losses", "Sample"]);
  await lab.set({ view: { controls: ["experiments"], panels: ["posterior"] } });
  await expect(tabs(lab)).toHaveText(["Fit", "Decide", "Calibrate"]);
  await expect(lab.element.locator(".side")).toHaveCount(0);
});

test("Present keeps the questions, and folds the tabs away", async ({ lab, page }) => {
  await button(page, "Present").click();
  await lab.open("Decide");
  await expect(tabs(lab)).toHaveText(["Fit", "Decide", "Calibrate"]);
  await expect(lab.element.locator("canvas")).toBeInViewport({ ratio: 0.99 });
  await lab.button("Controls").click();
  await expect(lab.handle("A miss")).toBeInViewport();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  test("a shorter tab leaves the bar under the finger", async ({ lab, page }) => {
    await lab.open("Display");
    await page.evaluate(() => scrollBy(0, 2000));
    await lab.tab("Sample").evaluate((tab) => tab.scrollIntoView());
    const before = await lab.tab("Sample").boundingBox();
    await page.touchscreen.tap(...(await lab.center(lab.tab("Sample"))));
    await expect(openTab(lab)).toHaveText("Sample");
    expect((await lab.tab("Sample").boundingBox()).y).toBeCloseTo(before.y, 0);
  });
});
