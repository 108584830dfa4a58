// A kernel's weight, and its value at each point.

import { violations } from "./axe.mjs";
import { expect, test } from "./lab.mjs";

const texts = (lab) => lab.element.evaluate((element) => element.snapshot(1).marks.map(({ text }) => text));

test("a click selects a kernel, and its link keeps it", async ({ lab, page }) => {
  await lab.handle("Kernel center 5").click();
  expect((await lab.scene()).view).toMatchObject({ selected: 2, kernel: 4 });
  await expect(lab.element.getByRole("checkbox", { name: "φ(xᵢ)" })).toBeChecked();
  expect(await violations(page)).toEqual([]);
  await expect(page).toHaveURL(/#./);
  await page.reload();
  await lab.settled();
  expect(await texts(lab)).toContain("φ₅(xᵢ)");
});

test("the weights in the list add up to the fit", async ({ lab }) => {
  await lab.set({ fits: [{ method: "kernels" }], view: { selected: 0 } });
  await lab.element.getByText("Each center").click();
  const listed = await lab.element.locator(".side .weight").allTextContents();
  const weights = listed.map((text) => Number(text.replace("w = ", "").replace("−", "-")));
  const { centers } = (await lab.scene()).fits[0];
  const { at, fits } = await lab.report();
  expect(weights).toHaveLength(11);
  at.forEach((x, i) => {
    const sum = weights.reduce((sum, weight, j) => sum + weight * Math.exp(-((x - centers[j]) ** 2) / 0.2), 0);
    expect(sum).toBeCloseTo(fits[0].outputs[1][i], 2);
  });
});

test("the keyboard selects a kernel, removes one after another, and skips them all", async ({ lab, page }) => {
  await lab.handle("Kernel center 1").press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  expect((await lab.scene()).view.kernel).toBe(0);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Delete");
  await expect(lab.handle("Kernel center 1")).toHaveAttribute("aria-valuenow", "-1.5");
  await page.keyboard.press("Delete");
  expect((await lab.scene()).fits[2].centers[0]).toBe(-1);

  await lab.plot.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(lab.button(/^Histogram/)).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 320, height: 640 } });

  test("a tap selects a kernel, and its fields fit the screen", async ({ lab, page }) => {
    await page.touchscreen.tap(...(await lab.center(lab.handle("Kernel center 11"))));
    await expect.poll(async () => (await lab.scene()).view.kernel).toBe(10);
    await expect(lab.button("Remove Kernel center 11").first()).toBeInViewport({ ratio: 1 });
  });
});
