// What the worksheets' tests share: small worksheets, and the teacher's and the student's hands.

import { readFileSync, writeFileSync } from "node:fs";
import Papa from "papaparse";
import { importSource } from "../../scripts/steps/source.mjs";
import { button, expect, Lab } from "../browser/lab.mjs";
import { dialogIn, test } from "../browser/page.mjs";

export const block = (kind, yaml) => `\`\`\`${kind}\n${yaml}\n\`\`\``;

export const MARKED = "---\nmarked: true\n---";

export const FIGURE = block(
  "figure",
  `caption: Two classes.
scene: { classes: [{ density: [{ mean: 0 }] }, { density: [{ mean: 2 }] }], fits: [], view: { panels: [world, posterior, scores] } }
vary: { classes.1.density.0.mean: [1, 4] }`,
);
export const NUMBER = block(
  "question",
  "ask: Where is the boundary?\nanswer: classes.1.density.0.mean / 2\nwithin: 0.01\npoints: 3",
);
export const CHOICE = block(
  "question",
  "ask: Which class is on the right?\nchoices: [Class 0, Class 1]\nanswer: Class 1",
);
export const FREE = block("question", "ask: Why there?\npoints: 2");
export const SKETCH = block(
  "figure",
  `caption: Sketch the posterior.
scene: { n: 0, fits: [], view: { axes: [[-3, 5]], predictFirst: true } }
points: 2`,
);
export const CHALLENGE = block(
  "challenge",
  `task: Find a good width.
scene: { n: 500, fits: [{ method: histogram, width: 4 }], view: { selected: 0, controls: [settings] } }
goals: { Close: fits.0.distance < 0.07 }
moral: Neither wide nor narrow.
points: 2`,
);

export const sheetOf = (...parts) => `${parts.join("\n\n")}\n`;

/** Ten points, of which the teacher gives two. */
export const TASKS = ["# Week 3", FIGURE, NUMBER, CHOICE, FREE, SKETCH, CHALLENGE];
export const HOMEWORK = sheetOf(MARKED, ...TASKS);
export const COLUMNS = ["name", "question 1", "question 2", "question 3", "figure 2", "challenge 1", "total"];

export const rowsOf = (csv) => Papa.parse(csv.replace(/^\uFEFF/, ""), { skipEmptyLines: true }).data;

/** The file that an action makes the browser save. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), mimeType: "text/plain", buffer: readFileSync(await download.path()) };
}

export function onDisk({ name, buffer }) {
  const path = test.info().outputPath(name);
  writeFileSync(path, buffer);
  return path;
}

export class Teacher {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "The worksheet, in Markdown" });
    this.preview = page.getByRole("region", { name: "Preview" });
    this.mistakes = page.locator("#mistakes");
  }

  async write(text) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** The editor holds only the lines in sight, so this asks the browser's storage. */
  text() {
    return this.page.evaluate(() => localStorage.getItem("posterior-lab:worksheet:draft"));
  }

  async giveOut(route) {
    await button(this.page, "Give out").click();
    const dialog = dialogIn(this.page);
    await dialog.getByRole("radio", { name: new RegExp(`^${route}`) }).check();
    const given = ["Link", "Frame"].includes(route)
      ? await dialog.getByRole("textbox", { name: /^(Link|Code to paste)$/ }).inputValue()
      : await downloaded(this.page, () => button(dialog, /^Download/).click());
    await button(dialog, "Close").click();
    return given;
  }

  async mark(files) {
    await button(this.page, "Mark").click();
    await this.page.locator("#mark input[type=file]").setInputFiles(files);
    await expect(this.page.locator("#mark").getByRole("status")).toContainText("student");
  }

  async csv() {
    return rowsOf(String((await downloaded(this.page, () => button(this.page, "Download CSV").click())).buffer));
  }
}

export class Student {
  /** `within` is the page, or the frame that the worksheet is in. */
  constructor(page, within = page) {
    this.page = page;
    this.within = within;
    this.name = within.getByLabel("Your name");
  }

  lab(key) {
    return new Lab(this.page, this.within.locator(`[data-key=${key}] posterior-lab`));
  }

  field(ask) {
    return this.within.getByLabel(ask, { exact: true });
  }

  async signIn(name) {
    await this.name.fill(name);
    await this.name.press("Tab");
  }

  async mean() {
    return (await this.lab("figure-1").scene()).classes[1].density[0].mean;
  }

  /** A stroke through those places of the plot: by default, close to the posterior of the lecture's classes. */
  async draw(places = [0.02, 0.87, 0.35, 0.84, 0.65, 0.16, 0.98, 0.13]) {
    const lab = this.lab("figure-2");
    await lab.settled();
    await lab.element.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
    for (let i = 0; i < places.length; i += 2) {
      await this.page.mouse.move(...(await lab.inPlot(places[i], places[i + 1])), { steps: 4 });
      if (i === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Gets all of `TASKS` right. */
  async answerAll(why = "The densities cross there.") {
    await this.field("Where is the boundary?").fill(String((await this.mean()) / 2));
    await this.within.getByRole("radio", { name: "Class 1" }).check();
    await this.field("Why there?").fill(why);
    await this.draw();
    await this.lab("figure-2").button("Reveal").click();
    await this.lab("challenge-1").type("Bin width", 0.5);
  }

  handIn() {
    return downloaded(this.page, () => button(this.within, "Hand in").click());
  }
}

export const browserTest = test.extend({
  contextOptions: { reducedMotion: "reduce" },

  teacher: async ({ page, course }, use) => {
    await page.goto(`${course.lab}worksheets.html`);
    await use(new Teacher(page));
  },

  /** Opens a worksheet by its link, as it would be given out. */
  open: async ({ page, course }, use) => {
    const [{ copyOf }, { readWorksheet }, { toFragment }] = await Promise.all(
      ["worksheet/copy.ts", "worksheet/read.ts", "page/link.ts"].map(importSource),
    );
    await use(async (text) => {
      await page.goto(`${course.lab}sheet.html#${await toFragment(copyOf(readWorksheet(text), "student"))}`);
      await expect(page.locator("h1")).toBeVisible();
      return new Student(page);
    });
  },
});
