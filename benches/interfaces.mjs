// Each feature through JavaScript, the element and the page, on worlds and sizes that nothing else here uses.

import { deflateSync } from "node:zlib";
import { evaluate } from "../dist/index.js";

const SIZES = [137, 37_000];

const part = (mean, sd, more) => ({ mean, sd, ...more });
const WORLDS = {
  line: [
    { prior: 0.5, density: [part(41, 6), part(70, 3, { weight: 0.3 })] },
    { prior: 0.2, density: [part(55, 4)] },
    { prior: 0.3, density: [part(63, 11)] },
  ],
  plane: [
    { prior: 0.7, density: [part([3, 40], [1, 9], { correlation: 0.6 }), part([7, 20], [0.7, 5])] },
    { prior: 0.3, density: [part([5, 35], [1.5, 6], { correlation: -0.3 })] },
  ],
};

const only = (method, settings) => ({ fits: [{ method, ...settings }] });
const FEATURES = {
  "The lecture's four": {},
  Decide: { decision: { reject: 0.15 }, view: { mode: "decide" } },
  Calibrate: { view: { mode: "calibrate" } },
  "Flipped labels": { training: { flip: 0.1 } },
  "Parzen, isotonic": only("parzen", { calibrate: "isotonic" }),
  Network: only("network"),
  "Network, SGD": only("network", { optimiser: "sgd", passes: 20 }),
  SVM: only("svm"),
  "Mixtures of 3": only("mixture", { components: 3 }),
  "Implicit pair": only("implicit-pair"),
  Neighbors: only("neighbors"),
  Tree: only("tree"),
  Forest: only("forest"),
  Boosting: only("boosting"),
};

async function millisecondsOf(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start).toLocaleString("en");
}

const settled = (page, scene) =>
  page.evaluate(async (scene) => {
    await customElements.whenDefined("posterior-lab");
    await Object.assign(document.querySelector("posterior-lab"), scene && { scene }).settled();
  }, scene);

/** A Markdown table. A cell has the milliseconds of `evaluate`, of setting an element's scene, and of opening its link. */
export async function interfaces(page, siteUrl) {
  const columns = Object.keys(WORLDS).flatMap((world) => SIZES.map((n) => ({ world, n })));
  const heads = columns.map(({ world, n }) => `The ${world}, ${n.toLocaleString("en")}`);
  const lines = [`| Feature | ${heads.join(" | ")} |`, `| --- |${" --- |".repeat(columns.length)}`];
  for (const [name, feature] of Object.entries(FEATURES)) {
    const cells = [];
    for (const { world, n } of columns) {
      const scene = { version: 1, classes: WORLDS[world], n, seed: 77, ...feature };
      const api = await millisecondsOf(() => evaluate(scene));
      await page.goto("about:blank");
      const link = await millisecondsOf(async () => {
        await page.goto(`${siteUrl}#v1-${deflateSync(JSON.stringify(scene)).toString("base64url")}z`);
        await settled(page);
      });
      await settled(page, { fits: [] });
      cells.push([api, await millisecondsOf(() => settled(page, scene)), link].join(" / "));
    }
    lines.push(`| ${name} | ${cells.join(" | ")} |`);
  }
  return lines.join("\n");
}
