// A challenge's fields, its round and its verdict, which must all agree with its figure.

import { expect, test } from "./article.mjs";

const CHALLENGE = "posterior-challenge-1";

/** The log-odds of the figure's sketch at x = 0, which is w₀. */
async function intercept(lab) {
  const [, probability] = (await lab.scene()).view.sketch.find(([x]) => Math.abs(x) < 1e-9);
  return Math.log(probability / (1 - probability));
}

test("a field reads a number as people write it", async ({ open }) => {
  const lab = await open(CHALLENGE);
  await lab.field("w").fill("1");
  for (const [text, value] of Object.entries({ "-9/2": -4.5, "-4,5": -4.5, "−2": -2, " 1e-1 ": 0.1 })) {
    await lab.field("w0").clear();
    await lab.field("w0").pressSequentially(text);
    expect(await intercept(lab), text).toBeCloseTo(value, 9);
  }
  await lab.field("w0").press("ArrowDown");
  await expect(lab.field("w0")).toHaveValue("-0.9");
  expect(await intercept(lab)).toBeCloseTo(-0.9, 9);
});

test("text that is no number is named, draws no curve and moves nothing", async ({ open, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const lab = await open(CHALLENGE);
  const problem = lab.figure.locator(".fields [role=alert]");
  await lab.field("w").fill("2");
  const places = () => Promise.all([lab.field("w0"), lab.reset].map((control) => control.boundingBox()));
  const before = await places();
  await lab.answer("2", "-1");
  expect(await places()).toEqual(before);
  await lab.field("w0").pressSequentially("<b>");
  await expect(problem).toContainText("“-1<b>” is not a number");
  await expect(problem).toBeInViewport({ ratio: 1 });
  await expect(lab.field("w0")).toHaveAttribute("aria-invalid", "true");
  expect((await lab.scene()).view.sketch).toEqual([]);
  expect(await places()).toEqual(before);

  await lab.field("w0").fill("1,250");
  await expect(problem).toContainText("could be 1.25 or 1250");
  await lab.field("w0").clear();
  await lab.field("w0").blur();
  await expect(problem).toBeEmpty();
});

for (const focus of ["a field", "the plot"]) {
  test(`undo and redo from ${focus} take the fields and the round along`, async ({ open, page }) => {
    const lab = await open(CHALLENGE);
    const press = async (keys) => {
      await (focus === "a field" ? lab.field("w") : lab.element.locator(".stage")).focus();
      await page.keyboard.press(`ControlOrMeta+${keys}`);
    };
    await lab.answer("2", "−4/2");
    await lab.next.click();
    await lab.expectRound("Round 2 of 3", "3", ["", ""]);
    await press("z");
    await lab.expectRound("Round 1 of 3: right", "2", ["2", "−4/2"]);
    await press("Shift+z");
    await lab.expectRound("Round 2 of 3", "3", ["", ""]);

    await lab.answer("3", "-4.5");
    await lab.reset.click();
    await lab.expectRound("Round 1 of 3", "2", ["", ""]);
    await press("z");
    await lab.expectRound("Round 2 of 3: right", "3", ["3", "-4.5"]);
    await press("z");
    await lab.expectRound("Round 2 of 3", "3", ["3", ""]);
  });
}

test("a second click on Next round skips no round", async ({ open }) => {
  const lab = await open(CHALLENGE);
  await lab.answer("2", "-2");
  await lab.next.evaluate((button) => [button.click(), button.click()]);
  await lab.expectRound("Round 2 of 3", "3", ["", ""]);
});

test("the numbers stay through another edit, and go when the sketch is drawn by hand", async ({ open }) => {
  const lab = await open(CHALLENGE);
  await lab.answer("2", "-2");
  await lab.element.evaluate((element) => {
    const { scene } = element;
    element.edit({ ...scene, view: { ...scene.view, predictFirst: true } });
  });
  await lab.settled();
  await expect(lab.field("w0")).toHaveValue("-2");
  await lab.click(0.1, 0.1);
  await lab.button("Reveal").click();
  await lab.expectRound("Round 1 of 3", "2", ["", ""]);
});
