// Pastes the Embed dialog's snippets into a Quarto page and a Quarto deck, renders both, and drags in each figure.
// It needs `quarto` on the PATH, so it is no part of `npm test`. The documents and screenshots stay in target/quarto.

import { mkdirSync, writeFileSync } from "node:fs";
import { chromium, expect } from "@playwright/test";
import { serve } from "../bin/serve.mjs";
import { Lab } from "../tests/browser/lab.mjs";
import { expectToDrag, labInFrame, snippetFor } from "../tests/browser/page.mjs";
import { launchOptions } from "./steps/browser.mjs";
import { ask, fail, run } from "./steps/run.mjs";

const OUT = "target/quarto";
const CAPTION = "Déplacez μ: *not* $markdown$ & <b>not</b> HTML";
const ROUTES = ["Script", "Frame"];

const version = ask("quarto", "--version") ?? fail("This check needs Quarto on the PATH. conda-forge has it.");
mkdirSync(OUT, { recursive: true });
const site = await serve("dist");
const course = await serve(OUT);
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });

async function sections() {
  await page.goto(site.url);
  const lab = new Lab(page);
  await lab.settled();
  await lab.set({ view: { caption: CAPTION } });
  let markdown = "";
  for (const route of ROUTES) markdown += `## ${route}\n\n\`\`\`{=html}\n${await snippetFor(page, route)}\n\`\`\`\n\n`;
  return markdown;
}

async function check(format, route) {
  await page.goto("about:blank");
  await page.goto(`${course.url}${format}.html#${route.toLowerCase()}`);
  const lab = route === "Frame" ? labInFrame(page) : new Lab(page);
  await expect(lab.element.getByText(CAPTION)).toBeVisible({ timeout: 20_000 });
  await lab.settled();
  await page.screenshot({ path: `${OUT}/${format}-${route.toLowerCase()}.png` });
  const overflow =
    format === "revealjs"
      ? page.evaluate(() => Reveal.getCurrentSlide().scrollHeight - Reveal.getConfig().height)
      : lab.element.evaluate(() => (window === top ? 0 : document.documentElement.scrollHeight - innerHeight));
  expect(await overflow, "pixels that do not fit").toBeLessThanOrEqual(0);
  await expectToDrag(lab);
}

const body = await sections();
for (const format of ["html", "revealjs"]) {
  // The default for a deck loads MathJax from another site.
  writeFileSync(
    `${OUT}/${format}.qmd`,
    `---\ntitle: Course\nformat: ${format}\nhtml-math-method: plain\n---\n\n${body}`,
  );
  run("quarto", "render", `${OUT}/${format}.qmd`, "--quiet");
  for (const route of ROUTES) {
    const failure = await check(format, route).catch((error) => error);
    console.log(
      `${failure ? "FAILED" : "ok"}  Quarto ${version}, ${format}: ${route}${failure ? `\n${failure.message}` : ""}`,
    );
    if (failure) process.exitCode = 1;
  }
}
await Promise.all([browser.close(), site.close(), course.close()]);
