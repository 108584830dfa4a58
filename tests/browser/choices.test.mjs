// The teacher's choices in the Embed dialog.

import { expect, Lab } from "./lab.mjs";
import { button, dialogIn, openChoices, openDialog, SCREENING, test } from "./page.mjs";

const box = (page, name) => dialogIn(page).getByRole("checkbox", { name, exact: true });
const captionIn = (page) => dialogIn(page).getByLabel("Caption");
const previewIn = (page) => new Lab(page, dialogIn(page).locator("posterior-lab"));
const viewIn = async (page) => (await previewIn(page).scene()).view;

async function choose(page, caption, lock = "Spreads") {
  await openChoices(page);
  await captionIn(page).fill(caption);
  await box(page, lock).check();
  await page.keyboard.press("Escape");
}

async function expectChoices(page, caption, locked) {
  await expect(captionIn(page)).toHaveValue(caption);
  await expect.poll(() => viewIn(page)).toMatchObject({ caption, locked });
}

test("a reload keeps a figure's caption and locks, until Start again", async ({ page, lab }) => {
  await lab.drag("Mean of class 1", 30);
  await choose(page, "First");
  const reopen = async () => {
    await page.reload();
    await expect(lab.button("Undo")).toBeEnabled();
    await openChoices(page);
  };
  await reopen();
  await expectChoices(page, "First", ["spreads"]);
  await button(dialogIn(page), "Start again").click();
  await expectChoices(page, "", []);
  await reopen();
  await expectChoices(page, "", []);
});

test("the next figure starts clean, and each keeps its own choices", async ({ page, lab }) => {
  await choose(page, "First");
  await lab.element.evaluate((element) => element.edit({ n: 12 }));
  await openChoices(page);
  await expectChoices(page, "", []);
  await page.keyboard.press("Escape");
  await choose(page, "Second", "Means");
  await lab.button("Undo").click();
  await openChoices(page);
  await expectChoices(page, "First", ["spreads"]);
});

test("after a tweak the last choices are one click away, without locks that no longer apply", async ({ page, lab }) => {
  await lab.set({ classes: [0, 2, 4].map((mean) => ({ density: [{ mean }] })) });
  await choose(page, "First", "Class 2");
  await lab.set({});
  await button(await openChoices(page), "Use my last choices").click();
  await expectChoices(page, "First", []);
  await box(page, "Means").check();
  await page.keyboard.press("Escape");

  await lab.drag("Mean of class 1", 30);
  await openChoices(page);
  await box(page, "Spreads").check();
  await page.keyboard.press("Escape");
  await button(await openChoices(page), "Use my last choices").click();
  await expectChoices(page, "First", ["spreads"]);
});

test("three presets are all that shows at first, and each keeps the scores", async ({ page, lab }) => {
  await lab.settled();
  const dialog = await openDialog(page, "Embed");
  await expect(dialog.locator(".choices").first().getByRole("checkbox")).toHaveCount(0);
  const pressed = dialog.locator(".presets [aria-pressed=true]");
  await expect(pressed).toHaveText("Whole lab");
  for (const [preset, view] of [
    ["Exercise", { controls: ["history", "settings", "sample"], locked: ["means", "spreads"], clickAddsPoint: false }],
    ["Slide", { controls: ["history"], locked: [], clickAddsPoint: true }],
    ["Whole lab", { controls: expect.arrayContaining(["fits", "world", "experiments"]) }],
  ]) {
    await button(dialog, preset).click();
    await expect(pressed).toHaveText(preset);
    await expect.poll(() => viewIn(page)).toMatchObject(view);
    await expect(previewIn(page).element.getByText("15.9%").first()).toBeVisible();
  }
});

test("a control that would not show cannot be ticked, and comes back with what it needs", async ({ page, lab }) => {
  await lab.set({ data: { x: [1, 2, 3, 4], y: [0, 1, 0, 1] } });
  await openChoices(page);
  for (const [needed, boxes] of [
    ["Scores", ["Add fits", "Fit settings"]],
    ["World", ["Prior"]],
    ["Posterior", ["A click adds a point"]],
  ]) {
    await box(page, needed).uncheck();
    for (const name of boxes) {
      await expect(box(page, name)).toBeDisabled();
      await expect(box(page, name)).not.toBeChecked();
    }
    if (needed === "Scores") expect((await viewIn(page)).controls).not.toContain("fits");
    await box(page, needed).check();
    for (const name of boxes) await expect(box(page, name)).toBeChecked();
  }
});

test("the last plot stays, unless an experiment stands alone", async ({ page, lab }) => {
  await openChoices(page);
  await box(page, "The world").uncheck();
  await expect(box(page, "Posterior")).toBeDisabled();
  await expect(box(page, "Posterior")).toBeChecked();
  await page.keyboard.press("Escape");

  await lab.set({ fits: [{ method: "logistic" }], view: { experiment: "reliability" } });
  await openChoices(page);
  for (const name of ["The world", "Posterior", "Scores"]) await box(page, name).uncheck();
  await expect(box(page, "Kernels")).toBeDisabled();
  expect((await viewIn(page)).panels).toEqual([]);
  await page.keyboard.press("Escape");

  await lab.set({});
  await lab.open("Sample");
  await lab.type("Points", 50);
  await button(await openChoices(page), "Use my last choices").click();
  expect((await viewIn(page)).panels).toContain("posterior");
});

test("the losses are offered, and can be locked, only where students get to Decide", async ({ page, lab }) => {
  await openChoices(page);
  await expect(box(page, "Losses")).toBeChecked();
  await expect(box(page, "Losses")).toBeDisabled();
  await box(page, "Threshold").check();
  await box(page, "Question tabs").uncheck();
  for (const name of ["Losses", "Threshold"]) {
    await expect(box(page, name)).toBeDisabled();
    await expect(box(page, name)).not.toBeChecked();
  }
  expect((await viewIn(page)).locked).toEqual([]);
  await page.keyboard.press("Escape");

  await lab.set(SCREENING);
  await button(await openChoices(page), "Slide").click();
  await box(page, "Losses").check();
  await expect(previewIn(page).handle("Threshold")).toBeVisible();
  await box(page, "Threshold").check();
  await box(page, "ill").check();
  await expect(previewIn(page).handle("Threshold")).toHaveCount(0);
  expect(await viewIn(page)).toMatchObject({ controls: ["history", "losses"], locked: ["losses", "class-1"] });
});

test("the charts of Decide stand alone, unless a tab leads away from them", async ({ page, lab }) => {
  await lab.set(SCREENING);
  await button(await openChoices(page), "Slide").click();
  for (const name of ["The world", "Posterior"]) await box(page, name).uncheck();
  await expect(box(page, "Scores")).toBeDisabled();
  expect((await viewIn(page)).panels).toEqual(["scores"]);
  await box(page, "Question tabs").check();
  await expect(box(page, "Posterior")).toBeDisabled();
  expect((await viewIn(page)).panels).toContain("posterior");
});
