// Whatever is read, the outcome is a sound result or a message that names the cause.
// Playwright's `expect` records each call, which thousands of runs cannot afford.
// For a longer run on other input: FUZZ_SEED=2 FUZZ_RUNS=20000 npx playwright test fuzz --timeout=0

import assert from "node:assert/strict";
import { test } from "@playwright/test";
import fc from "fast-check";
import { zipSync } from "fflate";
import { check, errorsIn, measure, readWorksheet, render } from "../../dist/command.js";
import { importSource } from "../../scripts/steps/source.mjs";
import { EVERY_TASK, oddAnswerFile, oddBytes, oddWorksheet } from "./damage.mjs";
import { answerFile, classFiles, mark } from "./files.mjs";

const { copyOf } = await importSource("worksheet/copy.ts");

const OPTIONS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 250) };

/** The words of JavaScript's own errors, and of a panic in the core. */
const RAW =
  /Cannot (read|set|convert|use|destructure)|is not (a function|iterable|defined)|call stack|Invalid (array|string|typed)|\[object \w+\]|undefined|unreachable|panicked/;

function assertClear(message) {
  assert.doesNotMatch(message, RAW);
  assert.match(message, /^\S.{8,600}[.?]$/su);
}

/** Each mark is a number or waits for the teacher, and no cell would run in a spreadsheet, even once it is tidied. */
function assertSound([headings, ...rows]) {
  for (const [name, ...marks] of rows) {
    assert.equal(marks.length, headings.length - 1);
    assert.match(marks.join(" "), /^[\d. ]+$/);
    assert.doesNotMatch(name, /^$|[\p{Cc}\u202a-\u202e]|(^|;)[\s"]*[-+=@＝](?!\d+$)/u);
  }
}

/** The elements that could run or make a request, as the browser parses each of the pages. */
function activeIn(pages) {
  const isActive = (element) =>
    element.matches("script, style, iframe, object, [src]:not([src^='data:image/']), [href^='javascript:' i]") ||
    element.matches(".question:not([data-key])") ||
    element.getAttributeNames().some((name) => name.startsWith("on"));
  return pages.flatMap((innerHTML) => {
    const { content } = Object.assign(document.createElement("template"), { innerHTML });
    return [...content.querySelectorAll("*")].filter(isActive).map(({ outerHTML }) => outerHTML);
  });
}

const shown = (sheet) => render(sheet, { student: "student 1" });

test("no worksheet becomes active HTML", async ({ page }) => {
  const texts = fc.sample(oddWorksheet, OPTIONS);
  while (texts.length > 0) {
    const pages = texts.splice(0, 250).map((text) => shown(readWorksheet(text)));
    assert.deepEqual(
      await page.evaluate(
        activeIn,
        pages.map(({ title, html }) => title + html),
      ),
      [],
    );
  }
});

test("a worksheet has its mistakes told, or opens for students as it did for the teacher", async () => {
  const holds = async (text) => {
    const sheet = readWorksheet(text);
    const { mistakes } = await check(sheet, measure);
    for (const { line, message } of mistakes) {
      assert.ok(line >= 1 && line <= sheet.text.split("\n").length, `line ${line}`);
      assertClear(message);
    }
    if (errorsIn(mistakes).length > 0) return;

    const copy = readWorksheet(copyOf(sheet, "student").text);
    assert.deepEqual(errorsIn([...copy.mistakes, ...shown(copy).mistakes]), []);
    const outline = ({ marked, blocks }) => [marked, ...blocks.map(({ key, points }) => [key, points])];
    assert.deepEqual(outline(copy), outline(sheet));
    const { table, refused } = await mark(text, answerFile(text, "Student 1", {}));
    assert.deepEqual(refused, {});
    assertSound(table);
  };
  await fc.assert(fc.asyncProperty(oddWorksheet, holds), OPTIONS);
});

const { answers } = JSON.parse(classFiles(1)[0].buffer);
const { scene } = await measure(readWorksheet(EVERY_TASK).blocks.at(-1).scene);
const attempts = [
  { texts: ["-2"], scene },
  { texts: ["1/2"], scene: { n: 40 } },
];
const FULL = answerFile(EVERY_TASK, "Student 1", { ...answers, "challenge-2": attempts });
const BYSTANDER = answerFile(EVERY_TASK, "Bystander", { "question-2": "Class 1" });

/** Marks a file beside a good one, and returns how many rows and refusals it gave. */
async function outcomesOf(file) {
  const { table, refused } = await mark(EVERY_TASK, file, BYSTANDER);
  Object.values(refused).forEach(assertClear);
  assertSound(table);
  assert.ok(table.some((row) => row.join() === "Bystander,0,1,0,0,0,0,1"));
  return table.length - 2 + Object.keys(refused).length;
}

test("an answer file is marked or refused with its reason, and harms no other", async () => {
  const holds = async (buffer) => assert.deepEqual(await outcomesOf({ name: "odd.json", buffer }), 1);
  await fc.assert(fc.asyncProperty(oddAnswerFile(JSON.parse(FULL.buffer)), holds), OPTIONS);
});

test("a damaged zip never goes unmentioned, and harms no other file", async () => {
  const files = ["Student 1", "Student 2"].map((name) => [`${name}.json`, answerFile(EVERY_TASK, name, {}).buffer]);
  const zip = zipSync(Object.fromEntries(files), { mtime: "2026-01-01T12:00" });
  const holds = async (buffer) => assert.notEqual(await outcomesOf({ name: "class.zip", buffer }), 0);
  await fc.assert(fc.asyncProperty(oddBytes(zip), holds), OPTIONS);
});
