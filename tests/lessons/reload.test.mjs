// What the lessons keep through a reload.

import { readFileSync } from "node:fs";
import { Exhibit, expect, test } from "./article.mjs";

const CHALLENGE = "posterior-challenge-1";

const ticks = (page) => page.locator(".contents .done");

async function revisit(lab) {
  await lab.page.reload();
  await lab.figure.scrollIntoViewIfNeeded();
  await lab.settled();
}

async function reachRoundTwo(lab) {
  await lab.answer("2", "-2");
  await lab.next.click();
  await lab.answer("3", "-9/2");
  await lab.expectRound("Round 2 of 3: right", "3", ["3", "-9/2"]);
}

async function solveWhy(open) {
  const lab = await open("why-challenge-1");
  await lab.drag("Mean of class 1", 150);
  await expect(lab.verdict).toHaveText("Solved");
  return lab;
}

async function startAgain(page) {
  await page.getByText("Start again", { exact: true }).filter({ visible: true }).click();
  await page.getByRole("button", { name: "Clear my work" }).click();
}

test("a sketch is kept, hidden or revealed, until Reset", async ({ open }) => {
  const lab = await open("posterior-figure-1");
  const opening = await lab.scene();
  await lab.click(0.3, 0.8);
  for (const predictFirst of [true, false]) {
    const { sketch } = (await lab.scene()).view;
    expect(sketch).not.toEqual([]);
    await revisit(lab);
    await expect.poll(async () => (await lab.scene()).view).toMatchObject({ sketch, predictFirst });
    await (predictFirst ? lab.button("Reveal") : lab.reset).click();
  }
  await revisit(lab);
  expect(await lab.scene()).toEqual(opening);
});

test("a solved challenge keeps its figure and its tick, until the student starts again", async ({ open, page }) => {
  const lab = await solveWhy(open);
  const scene = await lab.scene();
  await revisit(lab);
  await expect(lab.verdict).toHaveText("Solved");
  expect(await lab.scene()).toEqual(scene);

  await lab.reset.click();
  await revisit(lab);
  await expect(lab.verdict).toHaveText("Not solved yet");
  await expect(ticks(page)).toHaveAttribute("href", "#why");

  await lab.drag("Mean of class 1", 150);
  await startAgain(page);
  await expect(ticks(page)).toHaveCount(0);
  await lab.settled();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await expect(lab.verdict).toHaveText("Not solved yet");
});

test("a lesson alone keeps its round and its numbers, and starts again by itself", async ({ open, page, site }) => {
  await solveWhy(open);
  await page.goto(`${site}lessons.html?only=posterior`);
  const lab = new Exhibit(page, CHALLENGE);
  await reachRoundTwo(lab);
  await revisit(lab);
  await lab.expectRound("Round 2 of 3: right", "3", ["3", "-9/2"]);
  await lab.field("w").press("ControlOrMeta+z");
  await lab.expectRound("Round 1 of 3", "2", ["", ""]);
  await lab.field("w").press("ControlOrMeta+y");
  await lab.next.click();
  await lab.field("w").fill("-1");
  await revisit(lab);
  await lab.expectRound("Round 3 of 3", "−1", ["-1", ""]);

  await startAgain(page);
  await lab.expectRound("Round 1 of 3", "2", ["", ""]);
  await (await open(CHALLENGE)).expectRound("Round 1 of 3", "2", ["", ""]);
  await expect(ticks(page)).toHaveAttribute("href", "#why");
});

test("work on a challenge that has since been edited is dropped", async ({ open, page, site }) => {
  await solveWhy(open);
  const lab = await open(CHALLENGE);
  await reachRoundTwo(lab);
  const body = readFileSync("dist/lessons.html", "utf8").replaceAll("&quot;mean&quot;:3", "&quot;mean&quot;:4");
  await page.route(`${site}lessons.html`, (route) => route.fulfill({ contentType: "text/html", body }));
  await revisit(lab);
  await lab.answer("2", "-2");
  await lab.next.click();
  await lab.expectRound("Round 2 of 3", "4", ["", ""]);
  await expect(ticks(page)).toHaveAttribute("href", "#why");
});

test("junk in the storage is passed over", async ({ open, page }) => {
  await (await open("posterior-figure-1")).click(0.3, 0.8);
  const lab = await open(CHALLENGE);
  await reachRoundTwo(lab);
  const stored = await page.evaluate(() => Object.entries(localStorage));
  expect(stored).toHaveLength(2);
  const damages = [
    (text) => text.slice(0, 50),
    () => "null",
    (text) => text.replace('"round":1', '"round":7'),
    (text) => text.replace('"texts":["3"', '"texts":[{}'),
    (text) => text.replace('"seed":', '"seed":"junk","was":'),
  ];
  for (const damage of damages) {
    const damaged = stored.map(([key, text]) => [key, damage(text)]);
    expect(damaged).not.toEqual(stored);
    await page.evaluate((entries) => void Object.assign(localStorage, Object.fromEntries(entries)), damaged);
    await revisit(lab);
    await lab.expectRound("Round 1 of 3", "2", ["", ""]);
  }
});

test("a lesson works in a sandbox, where storage throws", async ({ page, site }) => {
  const body = '<iframe sandbox="allow-scripts" src="lessons.html?only=posterior" width="1100" height="700"></iframe>';
  await page.route(`${site}course.html`, (route) => route.fulfill({ contentType: "text/html", body }));
  // A sandboxed frame may fetch a font only from a server that says so.
  await page.route(/\.woff2$/, async (route) =>
    route.fulfill({ response: await route.fetch(), headers: { "access-control-allow-origin": "*" } }),
  );
  await page.goto(`${site}course.html`);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("html").evaluate(() => localStorage.length)).rejects.toThrow("sandboxed");
  const lab = new Exhibit(frame, CHALLENGE);
  await reachRoundTwo(lab);
  await startAgain(frame);
  await lab.expectRound("Round 1 of 3", "2", ["", ""]);
});
