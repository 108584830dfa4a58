// The page with the largest table that it takes: how long each step lasts, and how long it holds the main thread.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ROWS = 100_000;
const EXPORTS = ["SVG", "PNG", "Sample CSV", "Curves CSV", "Python script", "Save scene"];

function table() {
  const row = (_, i) => `${((Math.sin(i * i) + Math.sin(i) + (i % 2)) * 10).toFixed(6)},${i % 2 ? "yes" : "no"}`;
  return ["dose,cured", ...Array.from({ length: ROWS }, row)].join("\n");
}

/** Chromium reports only tasks of 50 ms or more. */
function watchTasks() {
  window.longest = 0;
  new PerformanceObserver((list) => {
    window.longest = Math.max(window.longest, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
}

/** Returns a Markdown table. `page` is Playwright's, in Chromium. */
export async function importAndExport(page, siteUrl) {
  const folder = mkdtempSync(join(tmpdir(), "posterior-lab-"));
  const file = join(folder, "table.csv");
  writeFileSync(file, table());
  const button = (name) => page.locator("button", { hasText: name });
  const settled = () => page.evaluate(() => document.querySelector("posterior-lab").settled());

  const lines = [`| ${ROWS.toLocaleString("en")} rows | Time (ms) | Longest task (ms) |`, "| --- | ---: | ---: |"];
  const measure = async (name, step) => {
    await page.evaluate("longest = 0");
    const start = performance.now();
    await step();
    const time = performance.now() - start;
    await page.waitForTimeout(300);
    lines.push(`| ${name} | ${Math.round(time)} | ${Math.round(await page.evaluate("longest")) || "under 50"} |`);
  };

  try {
    await page.goto(siteUrl);
    await settled();
    await page.evaluate(watchTasks);
    await button("Use my data").click();
    await measure("Read the file and preview it", async () => {
      await page.locator("dialog[open] input[type=file]").setInputFiles(file);
      await page.waitForFunction(() => document.querySelector("dialog[open] .primary:enabled"));
    });
    await measure("Load it, and fit and cross-validate four methods", async () => {
      await button(/^Use \d/).click();
      await settled();
    });
    await button("Share").click();
    await button("Export").click();
    for (const name of EXPORTS) {
      await measure(name, () => Promise.all([page.waitForEvent("download"), button(name).click()]));
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return lines.join("\n");
}
