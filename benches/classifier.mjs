// `npm run bench:classifier`: what it costs to score and draw someone else's classifier, through each interface.

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { serve } from "../bin/serve.mjs";
import { installBrowser, launchOptions } from "../scripts/steps/browser.mjs";
import { installWheel, PYTHON } from "../scripts/steps/python.mjs";

const WORLDS = {
  line: [0, 2],
  plane: [
    [0, 0],
    [2, 1],
  ],
};

/** Runs in the page. The classifier is our own tree, and its time is taken apart from the rest. */
async function measure(element, [site, scene]) {
  const { evaluate, fit, score } = await import(`${site}index.js`);
  let inside = 0;
  const tree = (data, at) => {
    const start = performance.now();
    const outputs = fit(data, { method: "tree" }).predict(at);
    inside += performance.now() - start;
    return outputs;
  };
  const outside = async (work) => {
    inside = 0;
    const start = performance.now();
    await work();
    return `${Math.round(performance.now() - start - inside)} ms`;
  };
  const refit = async (fit) => {
    element.scene = { ...scene, fits: [fit] };
    await element.settled();
    return outside(() => {
      element.edit({ ...element.scene, seed: 2 });
      return element.settled();
    });
  };
  element.provide("Mine", tree);
  const { data } = evaluate({ ...scene, fits: [] });
  return [
    await outside(() => score(scene, (at) => tree(data, at))),
    await refit({ method: "external", name: "Mine" }),
    await refit({ method: "tree" }),
  ];
}

installBrowser();
const site = await serve("dist");
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage();
await page.goto(site.url);
console.log(
  "| World | Points | `score` | An external fit settles | Our own tree settles |\n| --- | --- | --- | --- | --- |",
);
for (const [name, means] of Object.entries(WORLDS)) {
  for (const n of [200, 100_000]) {
    const scene = { classes: means.map((mean) => ({ density: [{ mean }] })), n };
    const times = await page.locator("posterior-lab").evaluate(measure, [site.url, scene]);
    console.log(`| ${[name, n.toLocaleString("en"), ...times].join(" | ")} |`);
  }
}
await browser.close();
await site.close();

await installWheel();
execFileSync(PYTHON, ["benches/classifier.py"], { stdio: "inherit" });
