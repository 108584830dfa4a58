// The lab's page keeps its scene through a reload, its own links and the history.

import { pathToFileURL } from "node:url";
import { expect, Lab, test } from "./lab.mjs";

const link = (page, name) => page.getByRole("link", { name, exact: true });

async function nudge(lab) {
  await lab.handle("Mean of class 1").focus();
  for (let i = 0; i < 4; i++) await lab.page.keyboard.press("ArrowRight");
  return lab.element.evaluate((element) => element.scene);
}

test("a reload keeps nudges that the address has not caught up with", async ({ page, lab }) => {
  const start = await lab.scene();
  // The wait between two writes of the address never ends.
  await page.evaluate(() => {
    const wait = setTimeout;
    window.setTimeout = (work, time) => time !== 350 && wait(work, time);
  });
  const nudged = await nudge(lab);
  await page.reload();
  await expect.poll(() => lab.scene()).toEqual(nudged);
  await page.reload();
  await expect.poll(() => lab.scene()).toEqual(nudged);
  await lab.button("Reset").click();
  expect(await lab.scene()).toEqual(start);
});

test("the Lab link keeps the scene and its undo, and opens it in a new tab", async ({ page, lab, context }) => {
  const nudged = await nudge(lab);
  await link(page, "Lab").click();
  expect(await lab.scene()).toEqual(nudged);
  await expect(lab.button("Undo")).toBeEnabled();
  const tab = await context.newPage();
  await expect(async () => {
    await tab.goto("about:blank");
    await tab.goto(await link(page, "Lab").evaluate(({ href }) => href));
    expect(await new Lab(tab).scene()).toEqual(nudged);
  }).toPass({ timeout: 20_000 });
});

for (const [other, place] of [
  ["Lessons", "a server"],
  ["Lessons", "a file"],
  ["Gallery", "a server"],
  ["Worksheets", "a server"],
]) {
  test(`the scene is still there after a visit to ${other}, on ${place}`, async ({ page, site }) => {
    await page.goto(place === "a file" ? pathToFileURL("dist/index.html").href : site);
    const lab = new Lab(page);
    const start = await lab.scene();
    const nudged = await nudge(lab);
    await link(page, other).click();
    await page.waitForURL(new RegExp(other, "i"));
    await link(page, "Lab").click();
    await page.waitForURL(/index/);
    await expect.poll(() => lab.scene()).toEqual(nudged);
    await lab.button("Reset").click();
    expect(await lab.scene()).toEqual(start);
  });
}

test("the bare address opens the default scene", async ({ page, lab, site }) => {
  const start = await lab.scene();
  await nudge(lab);
  await expect(page).toHaveURL(/#./);
  await page.goto(site);
  expect(await lab.scene()).toEqual(start);
});

test("Back takes the damaged link's message away", async ({ page, lab, site }) => {
  await lab.drag("Mean of class 1", 30);
  const scene = await lab.scene();
  await expect(page).toHaveURL(/#./);
  await page.goto(`${site}#v1-abc`);
  await expect(page.locator("#toast")).toContainText("damaged");
  await page.goBack();
  await expect.poll(() => lab.scene()).toEqual(scene);
  expect(await page.locator("#toast").textContent()).toBe("");
});

test("Share covers no link of the header, on any phone", async ({ page, lab }) => {
  for (const width of [320, 340, 351, 360, 440]) {
    await page.setViewportSize({ width, height: 640 });
    await lab.settled();
    const last = await link(page, "Worksheets").boundingBox();
    const share = await lab.button("Share").boundingBox();
    const isClear = last.x + last.width <= share.x || last.y + last.height <= share.y;
    expect(isClear, `at ${width} px`).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});
