// The little language of docs/writing-lessons.md.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { readLesson, readLessons } from "../../scripts/lessons.mjs";
import { partsOf } from "../../scripts/parts.mjs";
import { importSource } from "../../scripts/steps/source.mjs";

const { calculate } = await importSource("worksheet/formula.ts");
const { print } = await importSource("worksheet/print.ts");

const [, EXAMPLE] = /````markdown\n(.*?)````/s.exec(readFileSync("docs/writing-lessons.md", "utf8"));
const read = (text, file = "11-priors.md") => readLesson(file, text, 11);

test("the manual's example is a lesson, however the editor ends its lines", async () => {
  const { id, html } = await read(EXAMPLE);
  expect(id).toBe("priors");
  expect(html).toContain("<math");
  // Φ(−1), the Bayes error of unit Gaussians 2 apart.
  expect(html).toContain(">15.9%</span>");
  expect((await read(`\uFEFF${EXAMPLE.replaceAll("\n", "\r\n")}`)).html).toBe(html);
});

const MISTAKES = [
  ["# Rare classes", "Rare classes", /line 1: A worksheet starts with its title/],
  ["do:rare", "do:rear", /line 3: There is no phrase "rear". This worksheet has: rare/],
  ["color:class-1", "color:orange", /no colour "orange"/],
  ["truth.bayesError", "truth.error", /no number called "truth.error"/],
  ["truth.bayesError %}}", "truth.bayesError %", /is not closed/],
  ["P(1)$", "P(1)", /is not closed/],
  ["P(1)$", "\\nope$", /nope/],
  ["```figure", "```figur", /line 6: A fenced block is a figure, a challenge or a question/],
  ["caption:", "captain:", /A figure has no "captain"/],
  ["caption: ", "caption: [", /line [78]: .*in quotes/s],
  ["method: logistic", "method: logistics", /line 8: .*fits\[0\]\.method/],
  ["classes.1.prior", "classes.2.prior", /"classes.2.prior" leads nowhere/],
  ["classes.1.prior", "classes.1.prio", /prio/],
  ["phrases:", "print: common\nphrases:", /"print" must name one of this figure's phrases/],
  [/^task: .*\n/m, "", /needs its "task"/],
  ["# Rare", "---\nmarked: true\n---\n# Rare", /cannot be marked/],
  ["is mostly", "<script>is mostly", /line 4: The tag "script" is not allowed/],
  ["distance < 0.02", "distance < 2", /solved before the student/],
  ["distance < 0.02", "distance", /must compare two things/],
  ["distance < 0.02", "distance <= 0.02", /has "=" where it needs a number or a name/],
  [/^goals:\n.*\n/m, "goals: none\n", /"goals" must be lines/],
  [/^> /m, "", /ends with its takeaway/],
];

for (const [right, wrong, message] of MISTAKES) {
  test(`the build refuses "${wrong}" for "${right}"`, async () => {
    await expect(read(EXAMPLE.replace(right, () => wrong))).rejects.toThrow(message);
  });
}

test("the build refuses a file name that gives no anchor", async () => {
  await expect(read(EXAMPLE, "My Lesson.md")).rejects.toThrow(/My Lesson.md.*a name like 05-outliers.md/);
});

test("the parts hold every lesson, each fits a sitting, and the manual has their times", async () => {
  const lessons = await readLessons();
  const parts = partsOf(lessons);
  expect(parts.flatMap((part) => part.lessons)).toEqual(lessons);
  const rows = readFileSync("docs/teaching.md", "utf8").matchAll(/^\| (\d\. .*?) +\|.*\| (\d+) +\|$/gm);
  expect([...rows].map(([, title, minutes]) => [`Part ${title}`, Number(minutes)])).toEqual(
    parts.map(({ title, minutes }) => [title, minutes]),
  );
  for (const { minutes } of parts) expect(minutes).toBeLessThanOrEqual(50);
  expect(() => partsOf(lessons, { posterior: "One", lost: "Two" })).toThrow(/No lesson is named "lost"/);
  expect(() => partsOf(lessons, { kernels: "One" })).toThrow(/"posterior", must start a part/);
});

test("formulas follow the usual order of operations", () => {
  const number = fc.double({ min: 0.1, max: 9, noNaN: true });
  const agrees = (a, b, c) => {
    const value = (formula) => calculate(formula, (name) => ({ a, "b.0": b, c })[name]);
    expect(value("a - b.0 - c / a * 2.5")).toBe(a - b - (c / a) * 2.5);
    expect(value("-a ^ 2 / 2")).toBe(-(a ** 2) / 2);
    expect(value("1 / (1 + e ^ -(a * b.0 + c))")).toBeCloseTo(1 / (1 + Math.exp(-(a * b + c))), 12);
    expect(value("ln(a / c) − sqrt(abs(-b.0)) * exp(1e-1) + .5")).toBe(
      Math.log(a / c) - Math.sqrt(b) * Math.exp(0.1) + 0.5,
    );
    expect(value("a + b.0 > c")).toBe(Number(a + b > c));
  };
  fc.assert(fc.property(number, number, number, agrees), { seed: 1 });
});

test("numbers are printed for reading", () => {
  const printed = ["0.1", "0.1587 %", "-2.14", "1987.1", "3", "unknown"].map((formula) => print(formula, () => NaN));
  expect(printed).toEqual(["0.100", "15.9%", "−2.1", "1,987", "3", "?"]);
});
