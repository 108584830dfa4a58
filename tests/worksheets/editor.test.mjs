// The teacher's page: writing, and marking.

import { readFileSync } from "node:fs";
import { measure, readWorksheet } from "../../dist/command.js";
import { importSource } from "../../scripts/steps/source.mjs";
import { allViolations } from "../browser/axe.mjs";
import { button, expect, Lab } from "../browser/lab.mjs";
import { dialogIn, SCREENING, share } from "../browser/page.mjs";
import { answerFile, classFiles, meanOf } from "./files.mjs";
import { block, COLUMNS, downloaded, FIGURE, HOMEWORK, sheetOf, Teacher, browserTest as test } from "./sheets.mjs";

const { changed } = await importSource("worksheet/changes.ts");

const blocksOf = async (teacher) => readWorksheet(await teacher.text()).blocks;
const previewLab = ({ page, preview }, i = 0) => new Lab(page, preview.locator("posterior-lab").nth(i));
const inFull = async (scene) => (await measure(scene)).scene;

async function choose(page, act, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), act()]);
  await chooser.setFiles(file);
}

async function fromFileMenu(page, name) {
  await button(page, "File").click();
  await button(page, name).click();
}

test("the preview follows the text, and a mistake is marked on its line and blanks nothing", async ({
  page,
  teacher,
}) => {
  await teacher.write(sheetOf("# Week 1", FIGURE));
  const lab = previewLab(teacher);
  await lab.drag("Mean of class 1", 40);
  const dragged = await lab.scene();
  await teacher.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("\nThe error is {{truth.bayesErrors %}}.");
  const line = (await teacher.text()).split("\n").length;
  await expect(teacher.mistakes.getByRole("button")).toContainText(`Line ${line} This figure has no number called`);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("The error is {{truth.bayesErrors %}}.");
  await button(page, "Give out").click();
  await expect(dialogIn(page).getByRole("alert")).toContainText(`Mend the worksheet first. Line ${line}`);
  await page.keyboard.press("Escape");

  await teacher.mistakes.getByRole("button").click();
  for (const key of [...Array(5).fill("ArrowLeft"), "Backspace"]) await page.keyboard.press(key);
  await expect(teacher.mistakes).toContainText("No mistakes");
  await expect(teacher.preview).toContainText(
    `The error is ${(100 * (await lab.report()).truth.bayesError).toFixed(1)}%.`,
  );
  expect(await lab.scene()).toEqual(dragged);
});

test("the draft outlives a reload, is saved and opened, and starts from any lesson", async ({ page, teacher }) => {
  await button(page, "Example lecture").click();
  await page.reload();
  const title = teacher.preview.locator("h1");
  await expect(title).toHaveText("What a classifier learns");
  const saved = await downloaded(page, () => fromFileMenu(page, "Save"));
  expect([saved.name, String(saved.buffer)]).toEqual([
    "what-a-classifier-learns.md",
    readFileSync("examples/lecture.md", "utf8"),
  ]);

  await fromFileMenu(page, "New…");
  await dialogIn(page).getByText("A lesson").click();
  await button(dialogIn(page), "Outliers").click();
  await expect(title).toHaveText("Outliers");
  await button(page, "Undo").click();
  await expect(title).toHaveText("What a classifier learns");

  const open = (buffer) =>
    choose(page, () => fromFileMenu(page, "Open…"), { name: "a.md", mimeType: "text/markdown", buffer });
  await open(Buffer.from("# Caf\xe9", "latin1"));
  await expect(page.locator("#toast")).toContainText("not text in UTF-8");
  await open(Buffer.from("\uFEFF# Café\r\n\r\nWords.\r\n"));
  await expect.poll(() => teacher.text()).toBe("# Café\n\nWords.\n");
  const dot = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
  await choose(page, () => button(page, "+ Image").click(), {
    name: "dot.svg",
    mimeType: "image/svg+xml",
    buffer: dot,
  });
  await expect(teacher.editor).toBeFocused();
  await page.keyboard.type("A dot");
  await expect(teacher.preview.getByRole("img", { name: "A dot" })).toHaveJSProperty("naturalWidth", 9);
});

test("two tabs share the draft, and a draft that the browser cannot keep says so", async ({
  page,
  teacher,
  context,
}) => {
  const other = new Teacher(await context.newPage());
  await other.page.goto(page.url());
  await teacher.write("# ");
  await page.keyboard.type("Typed in the first tab");
  for (const { preview } of [other, teacher]) await expect(preview.locator("h1")).toHaveText("Typed in the first tab");

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await page.keyboard.type("!");
  await expect(teacher.mistakes).toContainText("not keeping the draft");
});

test("figures come from the lab as they were, go back to be changed, and gain steps", async ({ page, course }) => {
  await page.goto(course.lab);
  const added = [];
  for (const scene of [{ n: 40, fits: [{ method: "polynomial" }] }, SCREENING]) {
    await new Lab(page).set(scene);
    added.push(await new Lab(page).scene());
    await share(page, "Add to worksheet");
  }
  await page.getByRole("link", { name: "Worksheets" }).click();
  const teacher = new Teacher(page);
  for (const [i, scene] of added.entries()) {
    expect(await previewLab(teacher, i).scene()).toEqual({ ...scene, view: { ...scene.view, controls: [] } });
  }
  expect(await teacher.text()).not.toMatch(/correlation|visible|sketch/);

  await button(page, "Change in the lab").first().click();
  const lab = new Lab(page, dialogIn(page).locator("posterior-lab"));
  await lab.open("Sample");
  await lab.type("Points", 75);
  await button(dialogIn(page), "Keep the changes").click();
  await expect.poll(async () => (await previewLab(teacher).scene()).n).toBe(75);

  await button(page, "Keep as a step").first().click();
  await expect(page.locator("#toast")).toContainText("Change something in it first");
  const states = [];
  for (const label of ["Apart", "Further"]) {
    await previewLab(teacher).plot.scrollIntoViewIfNeeded();
    await previewLab(teacher).handle("Mean of class 1").press("Shift+ArrowRight");
    if (label === "Further") await previewLab(teacher).plot.press("Enter");
    states.push(await previewLab(teacher).scene());
    await button(page, "Keep as a step").first().click();
    await expect(teacher.editor).toBeFocused();
    await page.keyboard.type(label);
    await expect(teacher.preview.locator(".worksheet > p .phrase").last()).toHaveText(label);
  }
  const [{ scene, phrases }] = await blocksOf(teacher);
  expect(await Promise.all(Object.values(phrases).map((changes) => inFull(changed(scene, changes))))).toEqual(states);
  await page.getByRole("banner").getByRole("button", { name: "Present" }).click();
  for (const state of states) {
    await page.keyboard.press("PageDown");
    await expect.poll(() => previewLab(teacher).scene()).toEqual(state);
  }
});

test("a step can change the world, and what a scene leaves to its defaults", async () => {
  const { briefStep } = await importSource("editor/brief.ts");
  const core = await import("../../www/generated/core.js");
  core.initSync({ module: readFileSync("www/generated/core_bg.wasm") });
  const { complete } = core;
  const [{ scene }] = readWorksheet(
    sheetOf("# A", block("figure", "scene: { classes: [{}, { density: [{ mean: 2 }] }] }")),
  ).blocks;
  const far = { classes: [0, 500].map((mean) => ({ density: [{ mean, sd: 100 }] })), fits: complete(scene).fits };
  for (const wanted of [SCREENING, far, { pair: { w: [1, 2], centered: [{ mean: [0, 0] }] } }].map(complete)) {
    expect(complete(changed(scene, briefStep(complete, scene, wanted)))).toEqual(wanted);
  }
});

test("a homework is made with the forms alone, and a form refuses what would be a mistake", async ({
  page,
  teacher,
}) => {
  const dialog = dialogIn(page);
  const fill = async (values) => {
    for (const [label, value] of Object.entries(values)) {
      const control = dialog.getByLabel(label, { exact: true });
      await ((await control.evaluate(({ localName }) => localName)) === "select"
        ? control.selectOption(value)
        : control.fill(value));
    }
    await button(dialog, "Add").click();
  };
  const ask = async (kind, values) => {
    await button(page, "+ Question").click();
    await fill({ "Students give": kind, ...values });
  };
  await button(page, "+ Figure").click();
  await dialog.getByText("What students get").click();
  await button(dialog, "Exercise").click();
  expect(await allViolations(dialog)).toEqual([]);
  await button(dialog, "Add the figure").click();
  await button(page, "Vary a number").click();
  await fill({ Number: "The mean of class 1", From: "1", To: "2,5" });
  await expect(teacher.editor).toBeFocused();
  await ask("A number", { Question: "Hard: how many errors?", Answer: "2 *" });
  await expect(dialog.getByRole("alert")).toContainText("needs a number or a name");
  expect(await allViolations(dialog)).toEqual([]);
  await fill({ "Insert a number from the figure above…": "The Bayes error", Within: "1%", Points: "2" });
  await ask("A choice", {
    Question: "Which?",
    "Choices, one on each line": "Yes: this\n\n0.50",
    "The right one": "0.50",
  });
  await ask("Free text", { Question: "Why?" });
  await ask("A solved challenge", { Question: "Tune it.", "To under": "0.05" });
  await ask("A sketch", { Question: "Draw it." });
  for (const name of ["Marked work", "Hide the scores"]) await page.getByLabel(name).check();

  await expect(teacher.mistakes).toContainText("No mistakes");
  expect(readWorksheet(await teacher.text())).toMatchObject({
    marked: true,
    scores: false,
    blocks: [
      {
        written: { vary: { "classes.1.density.0.mean": [1, 2.5] }, scene: { view: { locked: ["means", "spreads"] } } },
      },
      { ask: "Hard: how many errors?", answer: "2 *truth.bayesError", within: 0.01, points: 2 },
      { choices: ["Yes: this", "0.50"], answer: "0.50" },
      { form: "text" },
      { goals: { "The distance of fit 1 (histogram) is under 0.05": "fits.0.distance < 0.05" } },
      { asksForSketch: true, points: 1, within: 0.1 },
    ],
  });
  await expect(teacher.preview.getByText("Answer: 0.3173")).toBeVisible();
  expect(await allViolations(page.locator("html"))).toEqual([]);
  await button(page, "Give out").click();
  await dialog.getByText("QR code").click();
  expect(await allViolations(dialog)).toEqual([]);
});

test("dropped files give a table whose cells open each student's figure, and free text is marked there", async ({
  page,
  teacher,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await teacher.write(HOMEWORK);
  const hostile = answerFile(HOMEWORK, "Student 3 <img src=probe>", { "question-3": "<img src=probe>" });
  const files = [...classFiles(2), hostile, { name: "cut.json", buffer: "{" }];
  const drop = async () => {
    const dataTransfer = await page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const [name, text] of files) transfer.items.add(new File([text], name));
        return transfer;
      },
      files.map(({ name, buffer }) => [name, String(buffer)]),
    );
    await page.locator("main").dispatchEvent("drop", { dataTransfer });
  };
  await drop();
  await expect(page.getByRole("region", { name: "1 file is not in the table" })).toContainText(
    "cut.json: It is damaged",
  );
  const cell = (row, column) => page.locator("tbody tr").nth(row).getByRole("button").nth(column);
  const dialog = dialogIn(page);
  await cell(1, 0).click();
  await expect(dialog).toContainText(`0 of 3. The right answer: ${meanOf("Student 2") / 2}`);
  expect((await new Lab(page, dialog.locator("posterior-lab")).scene()).classes[1].density[0].mean).toBe(
    meanOf("Student 2"),
  );
  await page.keyboard.press("Escape");

  await cell(0, 2).click();
  const marks = dialog.getByLabel("Marks", { exact: true });
  await marks.fill("3");
  await expect(dialog.getByRole("alert").first()).toHaveText("Give a mark from 0 to 2.");
  expect(await allViolations(dialog)).toEqual([]);
  for (const [text, points] of [
    ["Reason 1", "1,5"],
    ["Reason 2", "0"],
    ["<img src=probe>", "2"],
  ]) {
    await expect(dialog.locator(".written")).toHaveText(text);
    await marks.fill(points);
    await marks.press("Enter");
  }
  await button(page, "All sketches").click();
  await expect(dialog.locator("polyline.sketch")).toHaveText(["Student 1", "Student 2"]);
  await expect(dialog.locator("polyline.exact")).toHaveCount(1);
  expect(await allViolations(dialog)).toEqual([]);
  await page.keyboard.press("Escape");
  expect(await allViolations(page.locator("html"))).toEqual([]);

  await page.reload();
  await drop();
  const table = await teacher.csv();
  expect(table.map((row) => row[3])).toEqual([COLUMNS[3], "1.5", "0", "2"]);
  expect(table.at(-1)).toEqual([hostile.name.slice(0, -5), "0", "0", "2", "0", "0", "2"]);
});

test("a choice's mathematics is set for the teacher too, and namesakes are pointed out", async ({ page, teacher }) => {
  const text = sheetOf("# A", block("question", "ask: Which?\nchoices: [$x^2$, $x^3$]\nanswer: $x^3$"));
  await teacher.write(text);
  await expect(teacher.preview.locator(".teacher math")).toHaveText("x3");
  const chose = (choice, browser) => answerFile(text, "Student 1", { "question-1": choice }, { browser });
  await teacher.mark([chose("$x^2$", "a"), { ...chose("<b>$x$</b>", "b"), name: "Z.json" }]);
  await expect(page.locator("#mark .problem")).toContainText('"Student 1" has 2 rows');
  await page.locator("tbody button").first().click();
  await expect(dialogIn(page).locator("math")).toHaveText(["x2", "x3"]);
  await button(dialogIn(page), "Next student").click();
  await expect(dialogIn(page).locator(".written")).toHaveText("<b>$x$</b>");
});

test("500 files are marked with progress, and the tab keeps answering", async ({ page, teacher }) => {
  await teacher.write(HOMEWORK);
  await expect(teacher.preview.getByText("Answer: 1")).toBeVisible();
  await button(page, "Mark").click();
  const files = classFiles(500).map(({ name, buffer }) => [name, String(buffer)]);
  const stepsSeen = await page.evaluate(async (files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
    const values = new Set();
    while (!document.querySelector(".marks")) {
      await new Promise(requestAnimationFrame);
      values.add(document.querySelector("progress")?.value);
    }
    return values.size;
  }, files);
  expect(stepsSeen).toBeGreaterThan(10);
  const rows = (await teacher.csv()).slice(1);
  expect(rows.map(([name, points]) => [name, points])).toEqual(
    files.map((_, i) => [`Student ${i + 1}`, i % 2 ? "0" : "3"]),
  );
});

test("the keyboard keeps its place when its button or slide goes away", async ({ page, teacher }) => {
  await button(page, "Example lecture").press("Enter");
  await expect(teacher.editor).toBeFocused();
  await page.getByRole("banner").getByRole("button", { name: "Present" }).press("Enter");
  await page.keyboard.press("Escape");
  await expect(teacher.preview.locator(".display").first()).toBeFocused();
  await teacher.mark([answerFile(await teacher.text(), "Student 1", {})]);
  await button(page, "Clear").press("Enter");
  await expect(button(page, "Choose files…")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 320, height: 640 } });

  test("the examples are in sight, the lab fits its dialog, and names stay as the marks scroll", async ({
    page,
    teacher,
  }) => {
    await expect(button(page, "Example homework")).toBeInViewport({ ratio: 1 });
    await expect(teacher.editor).toHaveCSS("font-size", "16px");
    await button(page, "+ Figure").tap();
    await new Lab(page, dialogIn(page).locator("posterior-lab")).settled();
    expect(await dialogIn(page).evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    await button(page, "Close").tap();
    await teacher.write(HOMEWORK);
    await teacher.mark(classFiles(1));
    await page.locator("tbody td").last().scrollIntoViewIfNeeded();
    await expect(page.getByRole("rowheader", { name: "Student 1" })).toBeInViewport({ ratio: 0.9 });
  });
});
