import { violations } from "./axe.mjs";
import { expect, test } from "./lab.mjs";

/** Each view's title, and its rows on the lecture's scene. */
const VIEWS = {
  "error-split": ["Where the error goes", 4],
  "many-samples": ["Many samples", 4],
  "learning-curves": ["Learning curves", 4],
  race: ["The race", 6],
};
const ALONE = { panels: [], controls: [] };
const LOGISTIC = [{ method: "logistic" }];

const picker = (lab) => lab.element.getByRole("combobox", { name: "Experiment" });
const tableRows = (lab) => lab.element.locator(".findings tbody tr");
const progress = (lab) => lab.element.getByRole("progressbar");

/** The text that an exported figure holds. */
const drawnText = (lab) =>
  lab.element.evaluate((element) => element.snapshot(1).marks.flatMap((mark) => mark.text ?? []));

for (const [name, [title, rows]] of Object.entries(VIEWS)) {
  test(`${title}: chosen from the menu, it fits the window with its chart and its table`, async ({ lab, page }) => {
    await page.setViewportSize({ width: 1280, height: 720 });
    expect((await lab.report()).experiment).toBeNull();
    await picker(lab).selectOption(title);
    const { experiment } = await lab.report();
    expect(experiment).toMatchObject({ name, progress: 1 });
    await expect(tableRows(lab).locator("th")).toHaveText(experiment.rows.map((row) => row.name));
    await expect(tableRows(lab)).toHaveCount(rows);
    await expect(tableRows(lab).last()).toBeInViewport({ ratio: 1 });
    await expect(progress(lab)).toBeHidden();
    expect(await drawnText(lab)).toEqual(expect.arrayContaining([title, "The world", experiment.rows[0].name]));
    expect(await violations(page)).toEqual([]);
  });

  test(`${title}: it stands alone on a phone`, async ({ lab, page }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: "dark" });
    await lab.set({ n: 50, fits: LOGISTIC, view: { ...ALONE, experiment: name, rate: 0.1 } });
    const text = await drawnText(lab);
    expect(text).toContain(title);
    expect(text).not.toContain("The world");
    await expect(lab.element.getByRole("slider")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    expect(await violations(page)).toEqual([]);
  });
}

test("the table's true error is the noise plus the scoreboard's distance²", async ({ lab }) => {
  await picker(lab).selectOption("Where the error goes");
  const { experiment, truth, fits } = await lab.report();
  for (const [i, { numbers }] of experiment.rows.entries()) {
    const sum = truth.noise[1] + fits[i].distance[1] ** 2;
    expect(numbers.trueError).toBeCloseTo(sum, 7);
    await expect(tableRows(lab).nth(i).locator("td").nth(2)).toHaveText(sum.toFixed(4));
  }
});

test("a change in mid-run restarts the experiment, which ends as a fresh one would", async ({ lab }) => {
  // Typed from within the page, so that the run cannot end between the look and the edit.
  const [before, after] = await lab.element.evaluate(async (element) => {
    const find = (selector) => element.shadowRoot.querySelector(selector);
    const frame = () => new Promise(requestAnimationFrame);
    element.scene = { n: 5000, view: { experiment: "many-samples" } };
    await element.updateComplete;
    find("#sample").click();
    while (!find(".findings td")) await frame();
    const before = find("progress").value;
    Object.assign(find("[role=spinbutton][aria-label=Points]"), { value: 20 }).dispatchEvent(new Event("change"));
    await element.settled();
    return [before, element.report.experiment.rows[3].numbers.medianDistance];
  });
  expect(before).toBeGreaterThan(0);
  expect(before).toBeLessThan(1);
  // With 5,000 points, logistic regression would be ten times as close.
  expect(after).toBeGreaterThan(0.05);

  await lab.drag("Mean of class 1", 30);
  const scene = await lab.scene();
  const { experiment } = await lab.report();
  expect(scene.classes[1].density[0].mean).toBeGreaterThan(2.3);
  expect(experiment.rows[0].numbers.samples).toBe(400);

  await lab.set({});
  await lab.set(scene);
  expect((await lab.report()).experiment).toEqual(experiment);
});

test("the race takes the user's rate, or finds the best", async ({ lab }) => {
  await lab.set({ n: 100, view: { experiment: "race", rate: 0.02 } });
  await lab.type("Learning rate", 0.003);
  const gradientRunners = async () => (await lab.report()).experiment.rows.slice(2).map((row) => row.numbers);
  const slow = await gradientRunners();
  expect(slow.map(({ rate }) => rate)).toEqual([0.003, 0.003, 0.003, 0.003]);
  await lab.element.getByLabel("Find the best rate for each").check();
  for (const [i, { passes }] of (await gradientRunners()).entries()) expect(passes).toBeLessThan(slow[i].passes);
});

test("on own data each view says what it needs", async ({ lab }) => {
  const x = Array.from({ length: 40 }, (_, i) => i);
  await lab.set({ data: { x, y: x.map((i) => Number((i * 7) % 40 < i)) }, fits: LOGISTIC });
  for (const [title] of Object.values(VIEWS)) {
    await picker(lab).selectOption(title);
    await expect(lab.element.locator(".findings")).toContainText("needs a known world");
  }
});

test("an experiment gives no answer away before Reveal, and asks for a fit if there is none", async ({ lab }) => {
  await lab.set({ view: { experiment: "error-split", predictFirst: true } });
  await expect(lab.element.locator(".findings")).toContainText("hidden until");
  await lab.button("Reveal").click();
  await expect(tableRows(lab)).toHaveCount(4);
  await lab.set({ fits: [], view: { experiment: "error-split" } });
  await expect(lab.element.locator(".findings")).toContainText("needs a fit");
});

test("learning curves can show the error rate", async ({ lab }) => {
  await lab.set({ fits: LOGISTIC, view: { experiment: "learning-curves" } });
  await lab.element.getByRole("checkbox", { name: "Show the error rate" }).check();
  expect((await lab.scene()).view.measure).toBe("error-rate");
  await expect(tableRows(lab)).toContainText("15.9%");
  expect(await drawnText(lab)).toContain("Bayes error");
});
