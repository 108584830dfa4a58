// Marks, as they are worked out from a worksheet and the files that were handed in.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { zipSync } from "fflate";
import { measure, readWorksheet } from "../../dist/command.js";
import { importSource } from "../../scripts/steps/source.mjs";
import { answerFile, mark, meanOf } from "./files.mjs";
import { block, COLUMNS, HOMEWORK, MARKED, sheetOf } from "./sheets.mjs";

/** The marks of one student who gave those answers. */
const marksFor = async (text, answers) =>
  (await mark(text, answerFile(text, "Student 1", answers))).table[1].slice(1, -1);

test("a number is right within its tolerance, as people type it", async () => {
  const right = async (yaml, typed) =>
    (await marksFor(sheetOf("# A", block("question", `ask: A\n${yaml}`)), { "question-1": typed }))[0];
  for (const [yaml, yes, no] of [
    ["answer: -4.5", ["-4,5", "−9/2", " -4.545 ", "-4.455"], ["-4.55", "4.5", "", "minus four", "NaN"]],
    ["answer: 0.3\nwithin: 0.1", ["0.2", "0.4", "30%"], ["0.41", "0.19"]],
    ["answer: 0.1 + 0.2 - 0.3", ["0"], ["0.001"]],
    ["answer: 1e-8\nwithin: 0", ["1e-8"], ["0"]],
  ]) {
    for (const typed of yes) expect(await right(yaml, typed), typed).toBe("1");
    for (const typed of no) expect(await right(yaml, typed), typed).toBe("0");
  }
});

test("each student is marked on their own numbers, by the teacher's copy as it now is", async () => {
  const names = ["Student 1", "Student 2"];
  const [first, second] = names.map(meanOf);
  expect(first).not.toBe(second);
  const files = names.map((name) =>
    answerFile(HOMEWORK, name, { "question-1": String(first / 2) }, { total: 10, marks: [3] }),
  );
  expect((await mark(HOMEWORK, ...files)).table).toEqual([
    COLUMNS,
    ["Student 1", "3", "0", "0", "0", "0", "3"],
    ["Student 2", "0", "0", "0", "0", "0", "0"],
  ]);
  const mended = HOMEWORK.replace("within: 0.01\npoints: 3", "within: 2\npoints: 5");
  expect((await mark(mended, ...files)).table.map((row) => row.at(-1))).toEqual(["total", "5", "5"]);
});

test("a challenge counts only the changes that its figure allows", async () => {
  const challenge = (view) =>
    sheetOf(
      MARKED,
      "# A",
      block(
        "challenge",
        `task: A\nscene: { n: 10, fits: [{ method: logistic }], view: ${view} }\ngoals: { A: fits.0.distance < 0.01 }`,
      ),
    );
  const apart = {
    classes: [-20, 20].map((mean) => ({ prior: 0.5, density: [{ mean, sd: 1, weight: 1, correlation: 0 }] })),
  };
  for (const [view, scene, points] of [
    ["{ controls: [sample] }", { n: "infinite" }, "1"],
    ["{ controls: [settings] }", { n: "infinite" }, "0"],
    ["{ controls: [] }", { n: "infinite", view: { controls: ["sample"] } }, "0"],
    ["{ panels: [world, posterior] }", apart, "1"],
    ["{ panels: [world, posterior], locked: [means] }", apart, "0"],
    ["{ panels: [posterior] }", apart, "0"],
  ]) {
    expect(await marksFor(challenge(view), { "challenge-1": [{ texts: [], scene }] }), view).toEqual([points]);
  }
});

test("a challenge's typed numbers are drawn again, and each round earns its share", async () => {
  const lesson = readFileSync("lessons/01-posterior.md", "utf8");
  const rounds = (...texts) => ({ "challenge-1": texts.map((texts) => ({ texts, scene: {} })) });
  expect(await marksFor(lesson, rounds(["2", "-2"], ["3", "-9/2"], ["-1", "-0,5"]))).toEqual(["1"]);
  expect(await marksFor(lesson, rounds(["2", "-2"], ["3", "-4"]))).toEqual(["0.33"]);
});

test("each bad file is named with its reason, and stops no other", async () => {
  const good = answerFile(HOMEWORK, "Student 1", { "question-2": "Class 1" });
  const named = (name, text) => ({ name, buffer: Buffer.from(text) });
  const other = (name, ...rest) => ({ ...answerFile(...rest), name });
  const bad = {
    damaged: [
      named("empty", ""),
      named("cut", String(good.buffer).slice(0, 90)),
      named("broken.zip", "PK"),
      other("shape", HOMEWORK, "Student 2", { "figure-2": "a line" }),
      other("key", HOMEWORK, "Student 2", JSON.parse('{"__proto__": "x"}')),
      other("nameless", HOMEWORK, " ", {}),
      other("timeless", HOMEWORK, "Student 1", {}, { time: "zzz" }),
      other("versionless", HOMEWORK, "Student 2", {}, { version: null }),
    ],
    "not a file that": [named("scene", '{"n": 5}'), named("null", "null")],
    "no files in it": [{ name: "empty.zip", buffer: zipSync({}) }],
    "levels deep": [named("deep", "[".repeat(1e6))],
    "larger than": [named("huge", " ".repeat(4e6 + 1))],
    "newer release": [other("newer", HOMEWORK, "Student 3", {}, { version: 2 })],
    "another version": [other("old", HOMEWORK.replace("[1, 4]", "[1, 3]"), "Student 4", {})],
    "another worksheet": [other("week 4", HOMEWORK.replace("Week 3", "Week 4"), "Student 4", {})],
    "cannot be marked": [other("knots", HOMEWORK, "Student 5", { "figure-2": { sketch: [[0, 7]], revealed: true } })],
    duplicate: [other("earlier", HOMEWORK, " student  1", {}, { time: "2020-01-01T00:00:00.000Z" })],
  };
  const withMark = { name: good.name, buffer: Buffer.from(`\uFEFF${good.buffer}`) };
  const { table, refused } = await mark(HOMEWORK, ...Object.values(bad).flat(), withMark);
  expect(table.slice(1)).toEqual([["Student 1", "0", "1", "0", "0", "0", "1"]]);
  const reasons = Object.entries(bad).flatMap(([reason, files]) =>
    files.map(({ name }) => [name, expect.stringContaining(reason)]),
  );
  expect(refused).toEqual(Object.fromEntries(reasons));
});

test("a zip of files is marked, and one that would swell is refused unopened", async () => {
  const [first, second] = ["Student 10", "Student 9"].map((name) => answerFile(HOMEWORK, name, {}).buffer);
  const zip = zipSync({
    "a/x.json": first,
    "b/x.json": second,
    "__MACOSX/a/._x.json": first,
    "big.json": new Uint8Array(5e6),
  });
  const { table, refused } = await mark(HOMEWORK, { name: "class.ZIP", buffer: zip });
  expect(table.map(([name]) => name)).toEqual(["name", "Student 9", "Student 10"]);
  expect(refused).toEqual({ "big.json": expect.stringContaining("larger than 4 MB") });
});

test("no name is a formula in the CSV, and namesakes are told apart by their ids", async () => {
  const names = ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "a;=1", 'b,"=1"\n=2', "\x01=3", "＝4"];
  const files = names.map((name) => answerFile(HOMEWORK, name, {}));
  const twins = ["s1", "s2"].map((id) => answerFile(HOMEWORK, "Student 1", {}, { id }));
  const { table } = await mark(HOMEWORK, ...files, ...twins);
  expect(table.map((row) => row.length)).toEqual(Array(12).fill(COLUMNS.length));
  expect(table.flat().filter((cell) => /(^|;)[\s\p{Cc}]*[-+=@＝]/u.test(cell))).toEqual([]);
  expect(table.slice(-2).map(([name]) => name)).toEqual(["Student 1 (s1)", "Student 1 (s2)"]);
});

test("namesakes each have a row, and only a student's own earlier file gives way", async () => {
  const file = (name, choice, browser, hour = 12) => {
    const time = `2026-01-01T${hour}:00:00.000Z`;
    return { ...answerFile(HOMEWORK, "Student 1", { "question-2": choice }, { browser, time }), name };
  };
  const totals = ({ table }) => Object.fromEntries(table.slice(1).map((row) => [row[0], row.at(-1)]));
  const marked = await mark(HOMEWORK, file("a", "Class 1", "x", 13), file("b", "Class 0", "y"), file("c", "", "x"));
  expect(totals(marked)).toEqual({ "Student 1 (a)": "1", "Student 1 (b)": "0" });
  expect(marked.refused).toEqual({ c: expect.stringContaining("also handed in a") });
  expect(marked.doubts).toEqual([expect.stringContaining('"Student 1" has 2 rows')]);

  // These name no browser, and have one file name too.
  const unnamed = await mark(HOMEWORK, file("a", "Class 1"), file("a", "Class 0"), file("a", "Class 1"));
  expect(totals(unnamed)).toEqual({ "Student 1 (a) (1)": "1", "Student 1 (a) (2)": "0" });
});

test("two files of one name in a zip are both marked, and a damaged one is named", async () => {
  const [first, second, third] = [1, 2, 3].map((n) => answerFile(HOMEWORK, `Student ${n}`, {}).buffer);
  const zip = Buffer.from(zipSync({ "bad.json": third, "one.json": first, "two.json": second }));
  const buffer = Buffer.from(zip.toString("latin1").replaceAll("two.json", "one.json"), "latin1");
  buffer[buffer.indexOf("bad.json") + "bad.json".length] = 255;
  const { table, refused } = await mark(HOMEWORK, { name: "class.zip", buffer });
  expect(table.map(([name]) => name)).toEqual(["name", "Student 1", "Student 2"]);
  expect(refused).toEqual({ "bad.json": expect.stringContaining("damaged") });
});

test("a challenge's axes are checked before its curve is drawn along them", async () => {
  const lesson = readFileSync("lessons/01-posterior.md", "utf8");
  const { view } = (await measure(readWorksheet(lesson).blocks.find(({ curve }) => curve).scene)).scene;
  const attempt = { texts: ["2", "-2"], scene: { view: { ...view, axes: [{}] } } };
  const { refused } = await mark(lesson, answerFile(lesson, "Student 1", { "challenge-1": [attempt] }));
  expect(Object.values(refused)).toEqual([expect.stringContaining("view.axes[0] must be a list")]);
});

test("a title may be longer than an answer", async () => {
  const text = sheetOf(`# ${"Long ".repeat(3000)}`, block("question", "ask: A\nanswer: 1"));
  expect(await marksFor(text, { "question-1": "1" })).toEqual(["1"]);
});

// If this fails, mend the code and leave the files alone: they stand for what teachers and students have saved.
test("a worksheet and answers of version 1 get the marks that they always have", async () => {
  const read = (name) => ({ name, buffer: readFileSync(`tests/format/${name}`) });
  const { table, refused } = await mark(String(read("worksheet-1.md").buffer), read("answers-1.json"));
  expect(refused).toEqual({});
  expect(table).toEqual([COLUMNS, ["Student 1", "3", "1", "", "2", "2", "8"]]);
});

test("selecting a kernel, or letting go of one, is a change that any challenge allows", async () => {
  const { changesBetween } = await importSource("worksheet/changes.ts");
  const { isAllowed } = await importSource("worksheet/allowed.ts");
  const [none, fifth] = [{}, { kernel: 4 }].map((kernel) => ({ view: { controls: [], locked: [], ...kernel } }));
  expect(changesBetween(none, fifth)).toEqual({ "view.kernel": 4 });
  expect(changesBetween(fifth, none)).toEqual({ "view.kernel": null });
  expect(isAllowed("view.kernel", none)).toBe(true);
});
