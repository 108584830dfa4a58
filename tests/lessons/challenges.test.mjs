// Each challenge is found unsolved, and then solved as docs/teaching.md says.

import { readdirSync, readFileSync } from "node:fs";
import { markClass, measure, readWorksheet } from "../../dist/command.js";
import { readLessons } from "../../scripts/lessons.mjs";
import { answerFile } from "../worksheets/files.mjs";
import { expect, test } from "./article.mjs";
import { distance, withFit } from "./scenes.mjs";

const unsolved = async (lab) => {
  await lab.settled();
  await expect(lab.figure.locator(".stale")).toHaveCount(0);
  await expect(lab.verdict).toHaveText("Not solved yet");
};

const SOLUTIONS = {
  async posterior(lab) {
    const answer = (w, w0) => lab.answer(String(w), String(w0));
    for (const [round, mu] of [2, 3, -1].entries()) {
      await expect(lab.figure.locator("figcaption .live")).toHaveText(String(mu).replace("-", "−"));
      await answer(mu, -(mu ** 2) / 2 + 0.1);
      await expect(lab.verdict).toHaveText(`Round ${round + 1} of 3`);
      await answer(mu, -(mu ** 2) / 2);
      if (round < 2) await lab.figure.getByRole("button", { name: "Next round" }).click();
    }
  },
  async counting(lab) {
    await lab.type("Bin width", 0.05);
    await unsolved(lab);
    await lab.type("Bin width", 0.3);
  },
  async "least-squares"(lab) {
    for (let degree = 1; degree < 6; degree++) await lab.handle("Degree").press("ArrowRight");
    await unsolved(lab);
    await lab.element.getByRole("checkbox", { name: /Clip/ }).check();
  },
  why: (lab) => lab.drag("Mean of class 1", 150),
  async outliers(lab) {
    await lab.click(0.01, 0.05);
    await unsolved(lab);
    await lab.figure.getByRole("button", { name: "Reset" }).click();
    await lab.click(0.99, 0.05);
  },
  async kernels(lab) {
    const from = async (center) => (await lab.center(lab.handle(`Kernel center ${center}`)))[0];
    const step = (await from(11)) - (await from(10));
    await lab.drag("Kernel center 1", 11 * step);
    await unsolved(lab);
    await lab.drag("Kernel center 2", 11 * step);
  },
  costs: (lab) => lab.drag("Mean of class 0", -150),
  densities: (lab) => lab.click(0.99, 0.05),
  async "implicit-pairs"(lab) {
    for (const wrong of [2, 4]) {
      await lab.type("Components", wrong);
      await unsolved(lab);
    }
    await lab.type("Components", 3);
  },
  "more-classes": (lab) => lab.drag("Mean of class 1", 0, -85),
  async decisions(lab) {
    const threshold = lab.handle("Threshold");
    await lab.drag("Threshold", 0, 30);
    await unsolved(lab);
    while (Number(await threshold.getAttribute("aria-valuenow")) > 0.1) {
      await threshold.press("ArrowDown");
      await lab.settled();
    }
  },
  async shift(lab) {
    for (const [round, b] of [-1.39, -3.89, 2.2].entries()) {
      await lab.field("b").fill(String(-b));
      await lab.settled();
      await expect(lab.verdict).toHaveText(`Round ${round + 1} of 3`);
      await lab.field("b").fill(String(b));
      if (round < 2) await lab.next.click();
    }
  },
  async trees(lab) {
    await lab.type("Trees", 300);
    await unsolved(lab);
    await lab.type("Least in a leaf", 40);
  },
};

/** What the figure's scene earns when the lesson is a homework. So no change that a hand can make is taken for a forgery. */
async function markFor(lesson, scene) {
  const file = readdirSync("lessons").find((name) => name.endsWith(`-${lesson}.md`));
  const text = readFileSync(`lessons/${file}`, "utf8");
  const { name, buffer } = answerFile(text, "Student 1", { "challenge-1": [{ texts: [], scene }] });
  const { rows } = await markClass(
    readWorksheet(text),
    [{ name, size: buffer.length, bytes: async () => buffer }],
    measure,
  );
  return rows[0].marks.find(({ task }) => task.kind === "challenge").points;
}

for (const [lesson, solve] of Object.entries(SOLUTIONS)) {
  test(`the challenge of ${lesson} can be solved, and starts unsolved`, async ({ open, page }) => {
    const lab = await open(`${lesson}-challenge-1`);
    const atFirst = /^(Not solved yet|Round 1 of 3)$/;
    await expect(lab.verdict).toHaveText(atFirst);
    await expect(lab.figure.locator(".moral")).toBeHidden();
    await solve(lab);
    await expect(lab.verdict).toHaveText("Solved");
    await expect(lab.figure.locator(".moral")).toBeVisible();
    await expect(page.locator(".contents .done")).toHaveAttribute("href", `#${lesson}`);
    // Typed rounds are handed in by the tests of worksheets.
    if (!["posterior", "shift"].includes(lesson)) expect(await markFor(lesson, await lab.scene())).toBe(1);

    await lab.figure.getByRole("button", { name: "Reset" }).click();
    await expect(lab.verdict).toHaveText(atFirst);
  });
}

test("a goal's number never looks equal to the bound that it has passed or missed", async ({ open }) => {
  const lab = await open("counting-challenge-1");
  const scene = await lab.scene();
  const widths = Array.from({ length: 200 }, (_, i) => 0.4 + i / 1000);
  for (const [low, high, verdict] of [
    [0.045, 0.0455, "Not solved yet"],
    [0.0445, 0.045, "Solved"],
  ]) {
    const isClose = (distance) => distance > low && distance < high;
    const width = widths.find((width) => isClose(distance(withFit(scene, { width }))));
    await lab.type("Bin width", width);
    await expect(lab.verdict).toHaveText(verdict);
    await expect(lab.figure.locator("[data-goal] .live")).toHaveText(/^0\.04[45]\d+$/);
  }
});

test("every lesson has its solution here", async () => {
  expect((await readLessons()).map(({ id }) => id)).toEqual(Object.keys(SOLUTIONS));
});
