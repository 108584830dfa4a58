// Acts on the dialogs of the lab's page, and builds pages that host a figure.

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serve } from "../../bin/serve.mjs";
import { test as base, button, expect, Lab } from "./lab.mjs";

export { button };

/** A figure in Decide, with names, losses, and training that differs from the world. */
export const SCREENING = {
  classes: [
    { name: "healthy", prior: 0.9, density: [{ mean: 0 }] },
    { name: "ill", prior: 0.1, density: [{ mean: 2 }] },
  ],
  training: { priors: [0.5, 0.5], flip: 0.05 },
  decision: {
    loss: [
      [0, 1],
      [5, 0],
    ],
    reject: 0.6,
  },
  fits: [{ method: "logistic", name: "Mine", adjust: true }],
  view: { mode: "decide", curve: "precision-recall", overlays: ["class-conditional"] },
};

export const dialogIn = (page) => page.locator("dialog[open]").last();

const IN_SHARE_MENU = ["Copy link", "Embed", "Export"];

export async function share(page, name) {
  await button(page, "Share").click();
  await button(page, name).click();
}

export async function openDialog(page, name) {
  if (name === "Use my data…") await new Lab(page).open("World");
  if (IN_SHARE_MENU.includes(name)) await share(page, name);
  else await button(page, name).click();
  return dialogIn(page);
}

/** The Embed dialog, with all its choices unfolded. */
export async function openChoices(page) {
  const dialog = await openDialog(page, "Embed");
  await dialog.getByText("More choices").click();
  return dialog;
}

export async function chooseFile(dialog, name, content) {
  await dialog
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function importTable(page, text) {
  const dialog = await openDialog(page, "Use my data…");
  await chooseFile(dialog, "table.csv", text);
  await button(dialog, /^Use \d/).click();
}

export const snippetIn = (page) => page.getByRole("textbox", { name: "Code to paste" });

/** The code for that route, from the Embed dialog of the lab's page. */
export async function snippetFor(page, route) {
  const dialog = await openDialog(page, "Embed");
  await dialog.getByRole("radio", { name: new RegExp(`^${route}`) }).check();
  const snippet = await snippetIn(page).inputValue();
  await button(dialog, "Close").click();
  return snippet;
}

/** Saves the offline file from the open Embed dialog, and returns its address. */
export async function offlineFile(page, name = "figure.html") {
  await dialogIn(page)
    .getByRole("radio", { name: /^Offline file/ })
    .check();
  const file = base.info().outputPath(name);
  writeFileSync(file, await saved(page, "Download HTML file"));
  return pathToFileURL(file).href;
}

export const labInFrame = (page, i = 0) =>
  new Lab(page, page.locator("iframe").nth(i).contentFrame().locator("posterior-lab"));

/** The bytes that a button in the open dialog saves. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(dialogIn(page), name).click()]);
  return readFileSync(await download.path());
}

/** Two overlapping classes, in digits too varied to compress. */
export function longTable(rows) {
  const row = (_, i) => `${((Math.sin(i * i) + Math.sin(i) + (i % 2)) * 10).toFixed(6)},${i % 2 ? "yes" : "no"}`;
  return ["dose,cured", ...Array.from({ length: rows }, row)].join("\n");
}

export async function expectToDrag(lab) {
  const mean = async () => (await lab.scene()).classes[1].density[0].mean;
  const before = await mean();
  const handle = lab.handle("Mean of class 1");
  await handle.scrollIntoViewIfNeeded();
  const [from] = await lab.center(handle);
  await lab.drag("Mean of class 1", 40);
  expect(await mean()).toBeGreaterThan(before);
  // It stays under the pointer, to within the step that its value is rounded to.
  expect(Math.abs((await lab.center(handle))[0] - from - 40)).toBeLessThan(5);
}

export const test = base.extend({
  /** Someone's course site, with the lab under a sub-path. */
  course: [
    async ({ browserName: _ }, use) => {
      const folder = mkdtempSync(join(tmpdir(), "posterior-lab-"));
      cpSync("dist", join(folder, "term 1/lab"), { recursive: true });
      cpSync("node_modules/reveal.js/dist", join(folder, "reveal"), { recursive: true });
      cpSync("node_modules/requirejs/require.js", join(folder, "require.js"));
      cpSync("node_modules/tinymce", join(folder, "tinymce"), { recursive: true });
      const { url, close } = await serve(folder);
      await use({ folder, url, lab: `${url}term%201/lab/` });
      await close();
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  /** Opens a page of the course site with that body. */
  visit: async ({ page, course }, use) => {
    await use(async (body, head = "") => {
      const start = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Course</title>';
      const name = `${crypto.randomUUID()}.html`;
      writeFileSync(
        join(course.folder, name),
        `${start}<link rel="icon" href="${course.lab}icon.svg">${head}<body>${body}`,
      );
      await page.goto(course.url + name);
    });
  },

  /** The tag that loads the element. */
  script: ({ course }, use) => use(`<script src="${course.lab}posterior-lab.js"></script>`),
});
