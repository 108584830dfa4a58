import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { termsOf } from "../../scripts/steps/licences.mjs";
import { findRust, WASM } from "../../scripts/steps/toolchain.mjs";

const read = (path) => readFileSync(path, "utf8");
const words = (text) => text.replace(/\s+/g, " ").trim();

/** How many of the notices at a file's end are that licence. A notice is names, an empty line, and a text. */
function copies(file, licence) {
  const notices = read(`dist/${file}`)
    .split("/*!\n")
    .at(-1)
    .replace(/\*\/\n$/, "")
    .split("\n----\n\n");
  return notices.filter((notice) => words(notice.slice(notice.indexOf("\n\n"))) === words(read(licence))).length;
}

const FONTS = ["@fontsource-variable/inter", "@fontsource-variable/stix-two-text", "@fontsource/stix-two-math"];
const OF_WORKSHEETS = ["markdown-it", "temml", "xss", "yaml"];
const PACKAGES = {
  "posterior-lab.js": ["lit"],
  "index.js": ["papaparse"],
  "page.js": ["lit", "papaparse", "uqr"],
  "page.css": [FONTS[0]],
  "embed.css": [FONTS[0]],
  "lessons.css": [...FONTS, "temml"],
  "sheet.js": ["lit", ...OF_WORKSHEETS],
  "command.js": ["fflate", "papaparse", ...OF_WORKSHEETS],
  "worksheets.js": ["@codemirror/view", "fflate", ...OF_WORKSHEETS],
  "licences.txt": [...FONTS, ...OF_WORKSHEETS, "@codemirror/view", "fflate", "lit", "papaparse", "uqr"],
};

test("every script and style sheet carries our licence", () => {
  // The offline scripts hold their parts as strings. The tests of the offline files read those.
  const bundles = readdirSync("dist").filter((name) => /\.(js|css)$/.test(name) && !name.startsWith("offline"));
  expect(bundles).toContain("posterior-lab.js");
  for (const file of bundles) expect(copies(file, "LICENSE"), file).toBe(1);
});

test("each file carries the licences of its packages, once", () => {
  for (const [file, names] of Object.entries(PACKAGES)) {
    for (const name of names) expect(copies(file, `node_modules/${name}/LICENSE`), `${name} in ${file}`).toBe(1);
  }
});

test("the files with the core name every crate that is linked into it", () => {
  findRust();
  const args = ["tree", "--locked", "-p", "posterior-lab", "--target", WASM, "-e", "normal,no-proc-macro"];
  // Our own crates have their path after the version.
  const crates = [...execFileSync("cargo", args, { encoding: "utf8" }).matchAll(/([\w-]+) v(\S+)$/gm)];
  expect(crates.length).toBeGreaterThan(10);
  const names = ["The Rust standard library", ...crates.map(([, name, version]) => `${name} ${version}`)];
  for (const file of ["licences.txt", "posterior-lab.js", "index.js"]) {
    const lines = read(`dist/${file}`).split("\n");
    expect(names.filter((name) => !lines.includes(name))).toEqual([]);
  }
});

test("MIT is taken where there is a choice, and every other licence is kept", () => {
  const folder = test.info().outputPath();
  for (const id of ["APACHE", "MIT", "UNICODE"]) writeFileSync(`${folder}/LICENSE-${id}`, `${id} `.repeat(100));
  const kept = (license) => termsOf({ name: "a", license, folder }).map(({ text }) => text.split(" ")[0]);
  expect(kept("(MIT OR Apache-2.0) AND Unicode-3.0")).toEqual(["MIT", "UNICODE"]);
  expect(kept("MIT AND Apache-2.0 AND Unicode-3.0")).toEqual(["APACHE", "MIT", "UNICODE"]);
});

test("a crate that left out its MIT licence gets one in its authors' name", () => {
  const folder = test.info().outputPath();
  writeFileSync(`${folder}/LICENSE`, "../LICENSE");
  const [{ text }] = termsOf({ name: "a", license: "MIT", authors: ["Ann <ann@example.org>"], folder });
  expect(text).toMatch(/^Copyright \(c\) Ann\n\nPermission is hereby granted/m);
});
