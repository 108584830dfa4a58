import { violations } from "./axe.mjs";
import { expect, test } from "./lab.mjs";

const rows = (lab) => lab.element.locator(".fit > .line");
const numbers = async (lab) => (await lab.report()).experiment.rows.map((row) => row.numbers);

test("Calibrate fits the window, and its scoreboard has the report's numbers", async ({ lab, page }) => {
  await lab.open("Calibrate");
  const all = await numbers(lab);
  await expect(rows(lab)).toContainText(all.map(({ trueEce }) => trueEce.toFixed(3)));
  await expect(rows(lab)).toContainText(all.map(({ testEce }) => testEce.toFixed(3)));
  await expect(lab.element.getByText("Brier scores and log losses")).toBeInViewport({ ratio: 1 });
  expect(await violations(page)).toEqual([]);
});

test("on a projector, the diagrams and a dozen maps stay on the screen", async ({ lab, page }) => {
  const classes = [0, 2].map((x) => ({ density: [{ mean: [x, 0] }] }));
  await lab.element.evaluate((element) => element.toggleAttribute("present", true));
  for (const [mode, count] of [
    ["calibrate", 4],
    ["decide", 11],
  ]) {
    const fits = Array.from({ length: count }, (_, i) => ({ method: "neighbors", k: 5 + i }));
    await lab.set({ classes, fits, view: { mode } });
    const { y, height } = await lab.element.locator("canvas").boundingBox();
    expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
  }
});

test("a sigmoid chosen in the settings repairs the line, and undo takes it back", async ({ lab }) => {
  await lab.open("Calibrate");
  await lab.button(/^Line/).click();
  const before = (await numbers(lab))[1].miscalibrationSquared;
  await lab.element.getByRole("combobox", { name: "Calibrate" }).selectOption("sigmoid");
  expect((await lab.scene()).fits[1].calibrate).toBe(true);
  expect((await numbers(lab))[1].miscalibrationSquared).toBeLessThan(before / 10);
  await expect(lab.button(/^Line \+ sigmoid/)).toBeVisible();
  await lab.button("Undo").click();
  expect((await numbers(lab))[1].miscalibrationSquared).toBe(before);
});

test("the experiment reliability opens Calibrate with its old numbers, alone on a phone too", async ({ lab, page }) => {
  await lab.set({ view: { experiment: "reliability" } });
  await expect(lab.tab("Calibrate")).toHaveAttribute("aria-selected", "true");
  const names = ["trainingBrier", "trainingLogLoss", "trueBrier", "trueLogLoss", "outside"];
  expect(Object.keys((await numbers(lab))[0])).toEqual(expect.arrayContaining(names));

  await page.setViewportSize({ width: 360, height: 740 });
  await lab.set({ view: { experiment: "reliability", panels: [], controls: [] } });
  await expect(lab.element.locator(".findings tbody tr")).toHaveCount(4);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await violations(page)).toEqual([]);
});

test("on own data Calibrate works from held-out outputs, and says so", async ({ lab }) => {
  const x = Array.from({ length: 40 }, (_, i) => i);
  await lab.set({ data: { x, y: x.map((i) => Number((i * 7) % 40 < i)) }, fits: [{ method: "logistic" }] });
  await lab.open("Calibrate");
  await expect(rows(lab)).toContainText((await numbers(lab))[0].heldOutEce.toFixed(3));
  await expect(lab.element.getByText("scored on held-out points")).toBeVisible();
});

test("Calibrate gives nothing away before Reveal", async ({ lab }) => {
  await lab.set({ view: { mode: "calibrate", predictFirst: true } });
  await expect(lab.element.locator(".findings")).toContainText("hidden until");
  await expect(lab.element.locator(".scoreboard")).not.toContainText(/0\.\d/);
});

test("a slow fit says how far it has come", async ({ lab }) => {
  // This is slow on any machine, and the test does not wait for its end.
  const fits = [{ method: "boosting", rounds: 1000, depth: 6, calibrate: "isotonic" }];
  const scene = { n: 100_000, fits, view: { mode: "calibrate" } };
  await lab.element.evaluate((element, scene) => void Object.assign(element, { scene }), scene);
  await expect(lab.element.locator(".status")).toBeVisible();
  await expect(rows(lab)).toContainText(/0\.\d{3}/);
});
