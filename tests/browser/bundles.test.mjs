// The built files work beside a host's own scripts, in its charset, and in the oldest browsers that we name.

import { readdirSync, readFileSync } from "node:fs";
import { expect, Lab } from "./lab.mjs";
import { test } from "./page.mjs";

test("beside RequireJS, readTable reads and the host's next require works", async ({ page, visit, course, script }) => {
  await visit(`<script src="require.js"></script>${script}<posterior-lab></posterior-lab>`);
  await new Lab(page).settled();
  const found = await page.evaluate(async (module) => {
    const { readTable } = await import(module);
    const { classes } = readTable("age,ill\n23,no\n35,yes\n41,no", { features: ["age"], label: "ill" });
    define("course", [], () => "loaded");
    return [classes, await new Promise((resolve, reject) => require(["course"], resolve, reject))];
  }, `${course.lab}index.js`);
  expect(found).toEqual([["no", "yes"], "loaded"]);
});

test("the scripts' code is ASCII, which reads the same in any charset", () => {
  for (const file of ["posterior-lab.js", "index.js", "page.js"]) {
    const [code] = readFileSync(`dist/${file}`, "utf8").split("/*!\nPosterior Lab\n");
    expect(code.match(/.{0,20}\P{ASCII}/gu), file).toBe(null);
  }
});

test("no style sheet nests its rules, which Safari 16.4 cannot read", async ({ lab }) => {
  const sheets = readdirSync("dist").filter((name) => name.endsWith(".css"));
  expect(sheets).toContain("lessons.css");
  const nesting = await lab.element.evaluate(
    (element, texts) => {
      const nested = ({ cssRules = [], selectorText }) =>
        selectorText && cssRules.length > 0 ? [selectorText] : [...cssRules].flatMap(nested);
      return Promise.all(texts.map((text) => new CSSStyleSheet().replace(text))).then((parsed) =>
        [...parsed, ...element.shadowRoot.adoptedStyleSheets].flatMap(nested),
      );
    },
    sheets.map((name) => readFileSync(`dist/${name}`, "utf8")),
  );
  expect(nesting).toEqual([]);
});

test("the lab has its font in a sandboxed frame", async ({ page, visit, course }) => {
  await visit(`<iframe title="Lab" sandbox="allow-scripts" width="1200" height="700" src="${course.lab}"></iframe>`);
  const lab = new Lab(page, page.frameLocator("iframe").locator("posterior-lab"));
  await lab.settled();
  const loaded = async () => (await document.fonts.load("14px Inter")).map(({ status }) => status);
  expect(await lab.element.evaluate(loaded)).toEqual(["loaded"]);
});
