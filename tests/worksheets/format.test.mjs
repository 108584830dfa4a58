// The format of docs/worksheet-format.md: what is read, what is refused, and what a student's copy holds.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { check, measure, offlinePage, readWorksheet, render } from "../../dist/command.js";
import { importSource } from "../../scripts/steps/source.mjs";
import { block, CHALLENGE, CHOICE, FIGURE, HOMEWORK, MARKED, NUMBER, sheetOf, TASKS } from "./sheets.mjs";

const { copyOf, editionOf } = await importSource("worksheet/copy.ts");
const { numbersFor, plainName, readRange } = await importSource("worksheet/vary.ts");
const { changed, changesBetween } = await importSource("worksheet/changes.ts");

const mistakesIn = async (text) => (await check(readWorksheet(text), measure)).mistakes;
const told = async (text) => (await mistakesIn(text)).map(({ line, message }) => `${line}: ${message}`);
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split("\n").length;

test("the examples, and the one in the docs, have no mistake", async () => {
  const [, inDocs] = /^````markdown\n(.*?)^````/ms.exec(readFileSync("docs/worksheet-format.md", "utf8"));
  const examples = ["lecture", "homework"].map((name) => readFileSync(`examples/${name}.md`, "utf8"));
  for (const text of [...examples, inDocs, HOMEWORK, "# Words alone"]) expect(await told(text)).toEqual([]);
});

test("a byte-order mark, CRLF and the case of a fence change nothing", () => {
  const [clean, saved] = [
    HOMEWORK,
    `\uFEFF\uFEFF${HOMEWORK.replaceAll("\n", "\r\n").replaceAll("```question", "```Question")}`,
  ].map(readWorksheet);
  expect([saved.marked, editionOf(saved), render(saved).html]).toEqual([true, editionOf(clean), render(clean).html]);
});

test("each mistake is told on its own line", async () => {
  for (const [right, wrong, message] of [
    ["marked: true", "markd: true", /has no "markd"/],
    ["marked: true", "marked: yes", /true or false/],
    ["within: 0.01", "within: 0,01", /a number from 0 up/],
    ["points: 3", "points: -3", /a number from 0 up/],
    ["answer: classes.1.density.0.mean / 2", "answer: classes.7.prior", /no number called "classes.7.prior"/],
    [
      "answer: classes.1.density.0.mean / 2",
      "answer: 1 / (classes.1.density.0.mean - 4)",
      /may get .* = 4\. .* does not come to a number/,
    ],
    ["answer: classes.1.density.0.mean / 2", "answer:", /Give the answer/],
    ["answer: Class 1", "answer: Class 2", /none of the choices/],
    ["choices: [Class 0, Class 1]", "choices: [Class 1, Class 1]", /different texts/],
    ["vary: { classes.1.density.0.mean: [1, 4] }", "vary: { classes.1.density.0.mean: [4, 1] }", /lower number first/],
    ["vary: { classes.1.density.0.mean: [1, 4] }", "vary: { classes.1.density.0.sd: [0, 1] }", /may get .*sd = 0\./],
    ["vary: { classes.1.density.0.mean: [1, 4] }", "vary: { __proto__.polluted: [0, 1] }", /leads nowhere/],
    ["caption: Two classes.", "within: 2", /is for a sketch/],
    ["ask: Why there?", "ask: Why: there?", /in quotes/],
    ["ask: Why there?", "ask: Is it $5?", /For the sign itself/],
    ["ask: Why there?", "ask: $\\def\\a#1{\\a{#1#1}}\\a{x}$", /macro/],
    ["ask: Why there?", "ask: $\\frac{1}$", /^The mathematics "\\frac\{1\}" cannot be read\. Unexpected end/],
    ["ask: Why there?", "ask: $x^\\color{red}$", /^The mathematics .* cannot be read/],
    ["ask: Why there?", "ask: $\\sqrt$", /^The mathematics .* cannot be read/],
    ["points: 3", "points: 1e308", /at most 1,000,000/],
    ["```question\nask: Why there?", "```question\nask: *Why*", /alias.*in quotes/],
    ["```question\nask: Why there?", "```question\nask: <!-- To do -->", /students’ copy.*needs its "ask"/],
    ["```question\nask: Why", "```questoin\nask: Why", /not "questoin"/],
  ]) {
    const text = HOMEWORK.replace(right, () => wrong);
    const [first] = await mistakesIn(text);
    expect([first?.line, first?.message], wrong).toEqual([lineOf(text, wrong), expect.stringMatching(message)]);
  }
  expect({}.polluted).toBeUndefined();
});

test("what would show the answers to students as text is refused", async () => {
  for (const [text, message] of [
    [sheetOf("# A", `<details>\n${CHOICE}\n</details>`), /shown as text/],
    [sheetOf("# A", CHOICE.replace(/^/gm, "    ")), /shown as text/],
    [sheetOf("# A", "<!-- to do", CHOICE), /comment is not closed/],
    [sheetOf("# A", CHOICE.slice(0, -3)), /not closed/],
    [`# A\n\n${CHOICE.slice(0, -4)}`, /not closed/],
    [sheetOf("# A", MARKED, CHOICE), /very top/],
    [sheetOf("---\nversion: 2\n---", "# A"), /reads version 1/],
    [sheetOf("---\nversion: { toString: 1 }\n---", "# A"), /reads version 1/],
  ]) {
    expect((await told(text)).join(), text).toMatch(message);
  }
});

test("a worksheet past a limit is refused at once", async () => {
  const laughs = Array.from({ length: 30 }, (_, i) => `k${i + 1}: &k${i + 1} [*k${i}, *k${i}]`).join(", ");
  const figure = (scene) => block("figure", `scene: ${scene}`);
  const keys = Array.from({ length: 50_000 }, (_, i) => `k${i}: 1`).join(", ");
  for (const [body, message] of [
    ["x".repeat(4_000_001), /4,000,000 characters/],
    ["word ".repeat(50_000), /200,000 characters of text/],
    ["a\n".repeat(20_001), /20,000 lines/],
    [`${CHOICE}\n`.repeat(201), /at most 200/],
    ["$x$ ".repeat(3001), /3,000 formulas/],
    ["<div>".repeat(5000), /32 levels/],
    [`$${"\\left(".repeat(200)}${"\\right)".repeat(200)}$`, /32 levels/],
    [`<div ${"a=' ".repeat(40_000)}>`, /2,000 characters/],
    [`[i]: data:image/png;base64,${"A".repeat(3e6)}\n\n${"![a][i] ".repeat(2000)}`, /page too large/],
    ["<!--".repeat(40_000), /not closed/],
    [`$${"{".repeat(50_000)}$`, /not closed/],
    [figure("[".repeat(500_000)), /32 levels/],
    [figure("&a { view: *a }"), /32 levels/],
    [figure(`{ k0: &k0 [1], ${laughs} }`), /alias|values/],
    [figure(`{ ${keys} }`), /5,000 keys/],
    [figure(`{ data: { x: [${"1, ".repeat(300_000)}] } }`), /100,000 values/],
    [figure("{ n: 1e9 }"), /100,?000/],
    [block("question", `ask: A\nanswer: ${"(".repeat(9000)}`), /500 characters/],
  ]) {
    expect((await told(sheetOf("# A", body))).join(), body.slice(0, 30)).toMatch(message);
  }
});

test("the students' copy of marked work holds no answer, goal, moral or comment, wherever its blocks stand", async () => {
  const secret = block("question", "ask: A?\n# Private note\nanswer: 1234.5\nwithin: 0.0789\nmoral: Private moral");
  const nested = `1. First\n\n${secret.replace(/^/gm, "   ")}\n\n${secret.replace(/^/gm, "> ")}`;
  const sheet = readWorksheet(sheetOf(HOMEWORK, "<!-- Private\nremark -->", nested, `<!--\n${secret}\n-->`));
  expect((await check(sheet, measure)).mistakes).toEqual([]);
  const page = offlinePage(sheet, { script: "", style: "" });
  expect(page).not.toMatch(/Private|1234|0\.0789|mean \/ 2|0\.07\b|Neither wide|answer\\*":\\*"/);

  const copy = readWorksheet(copyOf(sheet, "student").text);
  expect(copy.mistakes).toEqual([]);
  const shown = (sheet) => render(sheet, { student: "student 1" }).html.replace(/\s+/g, " ");
  expect(shown(copy)).toBe(shown(sheet));
});

test("a copy for practice keeps each choice as it was typed", () => {
  const sheet = readWorksheet(
    sheetOf("# A", block("question", "ask: 1.0\nchoices: [0.50, 1e3, true, (c)]\nanswer: 0.50")),
  );
  const copy = readWorksheet(copyOf(sheet, "student").text);
  expect(copy.blocks[0]).toMatchObject({ ask: "1.0", choices: ["0.50", "1e3", "true", "(c)"], answer: "0.50" });
  expect(render(copy).html).toContain("<span>(c)</span>");
});

test("an image may stand in a reference at the foot, as word processors export it", () => {
  const address = `data:image/png;base64,${"A".repeat(500_000)}`;
  const { html, mistakes } = render(readWorksheet(sheetOf("# A", "![A plot][image1]", `[image1]: <${address}>`)));
  expect([mistakes, html.includes(`<img src="${address}" alt="A plot">`)]).toEqual([[], true]);
});

test("hiding the scores takes them from figures, and leaves them to challenges", () => {
  const { blocks } = readWorksheet(sheetOf("---\nscores: false\n---", "# A", FIGURE, CHALLENGE));
  expect(blocks.map(({ scene }) => scene.view.panels)).toEqual([
    ["world", "posterior"],
    ["posterior", "scores"],
  ]);
});

test("an edition changes with what students are asked, and not with how it is marked", () => {
  const edition = (from, to) => editionOf(readWorksheet(HOMEWORK.replace(from, to)));
  const own = edition("", "");
  for (const [from, to] of [
    ["/ 2", "/ 3"],
    ["points: 3", "points: 5"],
    ["< 0.07", "< 0.08"],
    [NUMBER, `More words.\n\n${NUMBER}`],
  ]) {
    expect(edition(from, to), to).toBe(own);
  }
  for (const [from, to] of [
    ["[1, 4]", "[1, 5]"],
    ["mean: 0", "mean: -1"],
    ["Why there", "Why not"],
    [TASKS[3], ""],
  ]) {
    expect(edition(from, to), to).not.toBe(own);
  }
});

test("a student's numbers are round, in range, and the same however the name is spelt", () => {
  const tenths = fc.integer({ min: -500, max: 500 });
  const holds = (start, length, scale, name) => {
    const [low, high] = [start, start + length].map((value) => Number(`${value}e${scale}`));
    const pick = (student) => numbersFor(plainName(student), "figure-1", { w: readRange("w", [low, high]) }).w;
    const value = pick(name);
    expect(value).toBeGreaterThanOrEqual(low);
    expect(value).toBeLessThanOrEqual(high);
    expect(Number(value.toFixed(Math.max(0, 1 - scale)))).toBe(value);
    expect(pick(`  ${name.toUpperCase().normalize("NFD").replaceAll(" ", "  ")} `)).toBe(value);
  };
  const names = fc.stringMatching(/^[a-zéö ]{1,12}$/);
  fc.assert(fc.property(tenths, fc.integer({ min: 1, max: 300 }), fc.integer({ min: -4, max: 2 }), names, holds), {
    seed: 1,
  });
});

test("a class's numbers cover the range evenly, and counts are whole", () => {
  const drawn = (path, range) =>
    Array.from(
      { length: 3100 },
      (_, i) => numbersFor(`student ${i}`, "figure-1", { [path]: readRange(path, range) })[path],
    );
  const means = drawn("mean", [1, 4]);
  const counts = [...new Set(means)].map((value) => means.filter((mean) => mean === value).length);
  expect(counts).toHaveLength(31);
  // Each count is about 100, with a standard deviation of 10.
  expect(counts.filter((count) => Math.abs(count - 100) > 40)).toEqual([]);
  expect(new Set(drawn("fits.0.degree", [1, 4]))).toEqual(new Set([1, 2, 3, 4]));
  expect(new Set(drawn("mean", [0.25, 1, 0.25]))).toEqual(new Set([0.25, 0.5, 0.75, 1]));
});

test("the changes between two scenes turn the one into the other", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.nat(2),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("a", "b"), tie("value"), { noNullPrototype: true }),
    ),
  }));
  const scene = fc.dictionary(fc.constantFrom("n", "fits", "view"), value, { noNullPrototype: true });
  const arrives = (before, after) => {
    const copy = structuredClone(before);
    expect(changed(before, changesBetween(before, after))).toEqual(after);
    expect(before).toEqual(copy);
  };
  fc.assert(fc.property(scene, scene, arrives), { seed: 1 });
});
