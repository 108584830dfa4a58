// `npm run bench` runs every part; `npm run bench -- drags upkeep` only those.
// The parts are drags, upkeep, experiments, data, interfaces, growth and peers.

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { serve } from "../bin/serve.mjs";
import { installBrowser, launchOptions } from "../scripts/steps/browser.mjs";
import { drags, upkeep } from "./drag.mjs";
import { experiments } from "./experiments.mjs";
import { growth } from "./growth.mjs";
import { interfaces } from "./interfaces.mjs";
import { importAndExport } from "./page.mjs";

const PARTS = { drags, upkeep, experiments, data: importAndExport, interfaces };
const asked = process.argv.slice(2);
const isAsked = (name) => asked.length === 0 || asked.includes(name);

installBrowser();
const site = await serve("dist");
const browser = await chromium.launch(launchOptions());
for (const [name, part] of Object.entries(PARTS)) {
  if (!isAsked(name)) continue;
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  console.log(`${await part(page, site.url)}\n`);
  await page.close();
}
await browser.close();
await site.close();
if (isAsked("growth")) console.log(`${growth()}\n`);
if (isAsked("peers")) execFileSync(process.execPath, ["benches/peers.mjs"], { stdio: "inherit" });
