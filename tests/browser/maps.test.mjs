import { violations } from "./axe.mjs";
import { expect, test } from "./lab.mjs";

/** The middle of each map on the page, in the order of drawing. */
async function maps(lab) {
  const images = await lab.element.evaluate((element) => element.snapshot(1).marks.filter(({ side }) => side > 3));
  const { x, y } = await lab.element.locator("canvas").first().boundingBox();
  return images.map(({ rect }) => [x + (rect.left + rect.right) / 2, y + (rect.top + rect.bottom) / 2]);
}

async function threeClasses(lab) {
  await lab.element.getByRole("combobox", { name: "Preset world" }).selectOption("Three classes");
  await lab.settled();
}

test("six maps fit the window and follow a drag, and a click enlarges one", async ({ lab, page }) => {
  await threeClasses(lab);
  const places = await maps(lab);
  expect(places).toHaveLength(6);
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
  const before = (await lab.report()).fits.map((fit) => fit.errorRate);
  await lab.drag("Mean of class 1", 25, 10);
  for (const [i, fit] of (await lab.report()).fits.entries()) expect(fit.errorRate).not.toBe(before[i]);
  expect(await violations(page)).toEqual([]);

  await page.mouse.click(...places[4]);
  expect((await lab.scene()).view.selected).toBe(3);
  await lab.element.getByRole("slider", { name: "Depth" }).press("End");
  expect((await lab.scene()).fits[3].depth).toBeNull();
  const enlarged = await maps(lab);
  expect(enlarged).toHaveLength(3);
  await page.mouse.click(...enlarged[1]);
  expect((await lab.scene()).points).toHaveLength(1);
  await page.mouse.click(enlarged[1][0], (await lab.element.locator("canvas").first().boundingBox()).y + 18);
  await lab.settled();
  expect(await maps(lab)).toEqual(places);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  test("a tap enlarges a map", async ({ lab, page }) => {
    await threeClasses(lab);
    await page.evaluate(() => scrollTo(0, 0));
    await page.touchscreen.tap(...(await maps(lab))[1]);
    await expect.poll(async () => (await lab.scene()).view.selected).toBe(0);
    expect((await lab.scene()).points).toEqual([]);

    // It stays in view above its settings.
    await lab.element
      .getByRole("slider", { name: /Degree|Bin width/ })
      .first()
      .scrollIntoViewIfNeeded();
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    expect((await maps(lab))[1][1]).toBeGreaterThan(60);
  });
});

test("one control sets the features and one the classes, and LDA joins by its name", async ({ lab }) => {
  await lab.button("Two").click();
  await lab.button("Add a class").click();
  await lab.element.getByText("+ Add a fit").click();
  await lab.button(/LDA/).click();
  const scene = await lab.scene();
  expect([scene.view.axes.length, scene.classes.length, scene.fits[4].covariance]).toEqual([2, 3, "shared"]);
  expect(await maps(lab)).toHaveLength(6);
  await lab.button("Remove the last class").click();
  await lab.button("One").click();
  expect((await lab.scene()).classes.map(({ density }) => density[0].mean)).toEqual([0, 2]);
});

test("boosting can be rewound, stepped and played to its end", async ({ lab }) => {
  await lab.set({ fits: [{ method: "boosting", rounds: 8 }], view: { selected: 0 } });
  const whole = (await lab.report()).fits[0].distance;
  await lab.button("Rewind").click();
  expect(new Set((await lab.report()).fits[0].outputs[1])).toEqual(new Set([0.5]));
  await lab.button("Step").click();
  await expect(lab.element.locator(".formula")).toContainText("1 tree in all");
  await lab.button("Play").click();
  await expect(lab.element.locator(".formula")).toContainText("8 trees in all");
  expect((await lab.report()).fits[0].distance).toEqual(whole);
});
