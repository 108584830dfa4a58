import { evaluate } from "../../dist/index.js";
import { violations } from "./axe.mjs";
import { expect, Lab, test } from "./lab.mjs";

/** By its place in the menu, or by its name. */
async function addFit(lab, which) {
  await lab.settled();
  await lab.element.getByText("+ Add a fit").click();
  const entries = lab.element.locator(".scoreboard .menu button");
  await (typeof which === "number" ? entries.nth(which) : entries.filter({ hasText: which })).click();
  await lab.settled();
}

test("every method can be added, and shows the numbers that evaluate gives", async ({ lab }) => {
  await lab.set({ fits: [] });
  const methods = await lab.element.locator(".scoreboard .menu button").count();
  expect(methods).toBe(16);
  for (let i = 0; i < methods; i++) {
    await addFit(lab, i);
    await expect(lab.element.locator(".formula")).toContainText("=");
  }
  await lab.drag("Mean of class 1", 40);
  const scene = await lab.scene();
  const report = await lab.report();
  expect(report.fits).toEqual(evaluate(scene, report.at).fits);
  await expect(lab.element.locator(".fit > .line")).toContainText(
    report.fits.map(({ distance }) => distance[1].toFixed(3)),
  );
});

test("a fit is set, doubled, hidden and removed", async ({ lab }) => {
  await addFit(lab, /^Polynomial/);
  await lab.type("Degree", 5);
  await lab.element.getByRole("checkbox", { name: /Clip/ }).check();
  await lab.button("Hide").click();
  expect((await lab.scene()).fits[4]).toEqual({ method: "polynomial", degree: 5, clip: true, visible: false });
  await lab.button("Remove").click();
  expect((await lab.scene()).fits).toHaveLength(4);
});

test("a bad value is refused by name, and changes nothing", async ({ lab }) => {
  await lab.open("Sample");
  await lab.type("Points", 2e6);
  await expect(lab.element.getByRole("alert")).toContainText("Points must be a whole number from 0 to 100,000");
  await expect(lab.element.getByRole("spinbutton", { name: "Points" })).toHaveValue("200");
  await lab.type("Points", 40);
  await expect(lab.element.getByText("must be")).toHaveCount(0);
  expect((await lab.report()).data.x).toHaveLength(40);
});

test("the sample's controls reach ∞, the prior and a new seed", async ({ lab }) => {
  await lab.type("P(class 1)", 0.2);
  expect((await lab.report()).data.y.filter(Boolean)).toHaveLength(40);
  await lab.open("Sample");
  await lab.element.getByText("Seed and my points").click();
  await lab.type("Seed", 123456);
  await lab.button("New sample").click();
  expect((await lab.scene()).seed).not.toBe(123456);
  await lab.element.getByRole("slider", { name: "Points" }).press("End");
  await expect(lab.element.getByText("Added points weigh nothing")).toBeVisible();
  expect((await lab.report()).fits[3].distance[1]).toBeLessThan(1e-6);
});

test("a cost brings its own output, and turns the posterior into a step", async ({ lab, page }) => {
  await lab.set({ fits: [{ method: "network" }], view: { selected: 0 } });
  expect((await lab.report()).fits[0].distance[1]).toBeLessThan(0.07);
  await page.getByLabel("Cost").selectOption("hinge");
  expect((await lab.scene()).fits[0].output).toBe("linear");
  expect((await lab.report()).fits[0].distance[1]).toBeGreaterThan(0.14);
  await page.getByLabel("Cost").selectOption("cross-entropy");
  expect((await lab.scene()).fits[0].output).toBe("softmax");
});

test("training is rewound, stepped, played and paused on one sample", async ({ lab }) => {
  await lab.set({ fits: [{ method: "network", optimiser: "sgd" }], view: { selected: 0 } });
  const passes = async () => (await lab.scene()).fits[0].passes;
  const { data } = await lab.report();
  await lab.button("Rewind").click();
  const untrained = (await lab.report()).fits[0].distance[1];
  await lab.button("Step").click();
  expect(await passes()).toBe(1);
  await lab.button("Play").click();
  await expect.poll(passes).toBeGreaterThan(8);
  await lab.button("Pause").click();
  const paused = await lab.report();
  expect(paused.data).toEqual(data);
  expect(paused.fits[0].distance[1]).toBeLessThan(untrained / 2);
  expect(paused.fits).toEqual(evaluate(await lab.scene(), paused.at).fits);
  await lab.button("Undo").click();
  expect(await passes()).toBe(1);
});

test("parts and classes come and go", async ({ lab }) => {
  await lab.element.getByText("Classes and parts").click();
  await lab.button("Add a part").first().click();
  await lab.drag("Mean of class 0, part 2", -50);
  await lab.button("Add a class").click();
  await lab.click(0.5, 0.9);
  const scene = await lab.scene();
  expect(scene.classes.map(({ prior, density }) => [prior.toFixed(3), density.length])).toEqual([
    ["0.333", 2],
    ["0.333", 1],
    ["0.333", 1],
  ]);
  expect(scene.points[0].class).toBe(2);
  await lab.button("Remove class").nth(1).click();
  expect((await lab.scene()).points[0].class).toBe(1);
});

test("an implicit pair's parts move its densities, and not its posterior", async ({ lab, page }) => {
  await page.getByLabel("Preset world").selectOption("An implicit pair");
  const before = await lab.report();
  await lab.drag("Mean of centered part 2", 60);
  const after = await lab.report();
  expect(Math.abs(after.truth.bayesError - before.truth.bayesError)).toBeGreaterThan(0.01);
  for (const i of [100, 400, 450, 800])
    expect(after.truth.posterior[1][i]).toBeCloseTo(before.truth.posterior[1][i], 12);

  await lab.button("Undo").click();
  await lab.open("Sample");
  await lab.element.getByRole("slider", { name: "Points" }).press("End");
  const [logistic, gaussians, pair] = (await lab.report()).fits.map(({ distance }) => distance[1]);
  expect([logistic < 1e-4, gaussians > 0.03, pair < 2e-3]).toEqual([true, true, true]);
});

test("every preset opens, and is named", async ({ lab, page }) => {
  const presets = page.getByLabel("Preset world");
  for (const name of await presets.locator("option").allTextContents()) {
    await presets.selectOption(name);
    expect((await lab.report()).truth.bayesError, name).toBeLessThan(0.3);
    await expect(presets).toHaveValue(name);
  }
});

for (const [name, scene, words] of [
  ["one class", { classes: [{ prior: 1 }, { prior: 0 }] }, "Every point is of one class"],
  ["one point", { n: 0, points: [{ x: 1, class: 1 }] }, "Every point is of one class"],
  ["no points", { n: 0 }, "There are no points"],
  [
    "a curve that reaches 10¹²",
    { fits: [{ method: "kernels", centers: [0, 2, 6.7] }], view: { axes: [[-4, 8]] } },
    "no points near it",
  ],
]) {
  test(`with ${name} the figure explains itself`, async ({ lab }) => {
    await lab.set(scene);
    await expect(lab.element.getByRole("img", { name: words })).toBeVisible();
    await lab.element.locator(".fit > .line").first().click();
    await expect(lab.element.getByText(words)).toBeVisible();
  });
}

test("the address reopens the scene exactly, and Reset outlives a reload", async ({ lab, page, context }) => {
  const start = await lab.scene();
  await lab.drag("Mean of class 1", 33);
  await lab.click(0.02, 0.2);
  const report = await lab.report();
  const copy = await context.newPage();
  await expect(async () => {
    await copy.goto("about:blank");
    await copy.goto(page.url());
    expect(await new Lab(copy).report()).toEqual(report);
  }).toPass();

  await page.reload();
  await expect.poll(async () => (await lab.scene()).points).toHaveLength(1);
  await lab.button("Reset").click();
  expect(await lab.scene()).toEqual(start);
});

test("a damaged link says so, and shows the default scene", async ({ lab, page }) => {
  const start = await lab.scene();
  await lab.drag("Mean of class 1", 33);
  await expect(page).toHaveURL(/#./);
  await page.goto(page.url().slice(0, -9));
  await expect(page.getByText(/link is damaged/)).toBeVisible();
  expect(await lab.scene()).toEqual(start);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`axe finds nothing, ${colorScheme} at ${width} px`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    await lab.click(0.3, 0.2);
    await lab.drag("Kernel center 1", -30);
    expect(await violations(page)).toEqual([]);
    await lab.open("World");
    await page.getByLabel("Preset world").selectOption("Five classes");
    await addFit(lab, /^Neural network/);
    await lab.button(/^Network/).click();
    for (const tab of ["Settings", "World", "Sample", "Display"]) {
      await lab.open(tab);
      await lab.element
        .locator("details")
        .evaluateAll((all) => all.map((details) => details.toggleAttribute("open", true)));
      await page.evaluate(() => scrollTo(0, 0));
      expect(await violations(page), tab).toEqual([]);
    }
  });
}

test("the lab fits 1280 × 720, and is sharp on a dense screen", async ({ browser, site }) => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 2 });
  await page.goto(site);
  await new Lab(page).settled();
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
  expect(await page.locator(".side").evaluate((side) => side.scrollHeight - side.clientHeight)).toBe(0);
  expect(await page.locator(".surface canvas").evaluate((canvas) => canvas.width / canvas.clientWidth)).toBeCloseTo(
    2,
    2,
  );
  await page.close();
});

test("with any of its fits selected, and with a notice, the lab still fits 1280 × 720", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const overflow = () => page.locator(".side").evaluate((side) => side.scrollHeight - side.clientHeight);
  for (const selected of [0, 1, 2, 3]) {
    await lab.set({ view: { selected } });
    expect(await overflow()).toBe(0);
  }
  await lab.click(0.044, 0.9);
  await lab.click(0.956, 0.1);
  await lab.drag("Kernel center 1", -100);
  await expect(lab.element.getByText("no points near it")).toBeVisible();
  expect(await overflow()).toBe(0);
});

test("a preset keeps the added points that have a place in it, and says so of the others", async ({ lab, page }) => {
  const points = [
    { x: -100, class: 0 },
    { x: 3, class: 2 },
  ];
  const after = async (preset) => {
    await page.getByLabel("Preset world").selectOption(preset);
    return [(await lab.scene()).points, await lab.element.getByRole("alert").textContent()];
  };
  const oneIsLeft = expect.stringContaining("no place for 1 added point.");
  await lab.set({ classes: [{}, {}, {}], points });
  expect(await after("Three in a row")).toEqual([points, ""]);
  expect(await after("An implicit pair")).toEqual([points.slice(0, 1), oneIsLeft]);
  expect(await after("XOR")).toEqual([[], oneIsLeft]);
  await lab.button("Undo").click();
  expect((await lab.scene()).points).toEqual(points.slice(0, 1));
});

test("on a phone, neither a control in use nor its refusal is out of sight", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.getByLabel("Preset world").selectOption("XOR");
  await lab.open("Sample");
  await lab.type("Points", 2e6);
  const field = lab.element.getByRole("spinbutton", { name: "Points" });
  await field.evaluate((field) => field.scrollIntoView());
  await expect(lab.element.getByRole("alert")).toBeInViewport({ ratio: 1 });
  const main = await lab.element.locator(".main").boundingBox();
  expect((await field.boundingBox()).y).toBeGreaterThan(main.y + main.height - 1);
});

test("a screen reader is told each curve's course and boundary", async ({ lab }) => {
  await expect(lab.element.getByRole("img").first()).toHaveAccessibleName(
    /15\.9% errors\. It starts at 0 and rises to 1\. Its choice of class changes at 1\..* Line: [^I]*It starts at −0\.78/,
  );
});

test("presets swap the fits that came with them, and keep the user's", async ({ lab, page }) => {
  const after = async (preset) => {
    await page.getByLabel("Preset world").selectOption(preset);
    return (await lab.scene()).fits.map((fit) => fit.method).join(" ");
  };
  expect(await after("Means 3 apart")).toBe("logistic implicit-pair");
  expect(await after("Two equal Gaussians")).toBe("histogram polynomial kernels logistic");
  await addFit(lab, /^Polynomial/);
  expect((await lab.scene()).fits[4].degree).toBe(5);
  await expect(lab.button(/^Quintic/)).toBeFocused();
  await lab.open("World");
  expect(await after("Means 3 apart")).toBe("logistic implicit-pair polynomial");
});

test("a screen reader hears the new scores, and keeps its place after a removal", async ({ lab }) => {
  await lab.handle("Kernel center 5").press("Delete");
  await expect(lab.handle("Kernel center 5")).toBeFocused();
  await lab.handle("Kernel center 10").press("Delete");
  await expect(lab.handle("Kernel center 9")).toBeFocused();
  const { distance } = (await lab.report()).fits[2];
  await expect(lab.element.locator("[aria-live]")).toContainText(
    `Gaussian kernels: distance ${distance[1].toFixed(3)}`,
  );
});

test("in a small window, an experiment's chart leaves the panels their room", async ({ lab, page }) => {
  await page.setViewportSize({ width: 900, height: 560 });
  await lab.set({ view: { experiment: "reliability" } });
  const marks = await lab.element.evaluate((element) => element.snapshot().marks);
  const heightOf = (title) => marks.find(({ text }) => text === title).at[1];
  expect(heightOf("Reliability") - heightOf("Kernels")).toBeGreaterThan(20);
});
