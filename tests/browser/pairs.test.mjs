import { violations } from "./axe.mjs";
import { expect, test } from "./lab.mjs";

test("an implicit pair grows to five classes, whose posterior no drag can move", async ({ lab, page }) => {
  await page.getByLabel("Preset world").selectOption("An implicit pair");
  for (let i = 0; i < 3; i++) await lab.button("Add a class").click();
  await expect(lab.button("Add a class")).toBeDisabled();
  await expect(lab.element.getByRole("alert")).toContainText("Each w₀ has moved");
  await lab.element.getByText("Each class’s w and w₀").click();
  await lab.type("class 4, w₀", 2);
  expect(await violations(page)).toEqual([]);

  const before = await lab.report();
  await lab.drag("Mean of centered part 2", -40);
  const { w, w0 } = (await lab.scene()).pair;
  const { at, truth } = await lab.report();
  expect(w0[4]).toBe(2);
  expect(truth.bayesError).not.toBeCloseTo(before.truth.bayesError, 3);
  at.forEach((x, i) => {
    const terms = w.map((slope, k) => Math.exp(slope * x + w0[k]));
    const total = terms.reduce((sum, term) => sum + term);
    for (const [k, term] of terms.entries()) expect(truth.posterior[k][i]).toBeCloseTo(term / total, 10);
  });
});
