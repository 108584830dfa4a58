// Each layer uses only those before it, and no files import each other in a circle.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "@playwright/test";

/** What `www` holds, from the lowest layer up. */
const WWW = [
  "generated",
  "words",
  "core",
  "element",
  "notebook",
  "table",
  "api",
  "export",
  "worksheet",
  "page",
  "reader",
  "editor",
  "command.ts",
  "index.ts",
];

/** The pairs `[importer, imported]` within a project's `www`, as the compiler finds them. So types count too. */
function importsIn(project) {
  const tsc = [resolve("node_modules/typescript/bin/tsc"), "--explainFiles", "--noCheck", "--noEmit"];
  const explanation = execFileSync(process.execPath, tsc, { cwd: project, encoding: "utf8" });
  // Each file has a line of its own, and under it an indented line for each reason to include it.
  return explanation.split(/\n(?=\S)/).flatMap((entry) => {
    const imported = /^www\/(\S+)/.exec(entry)?.[1];
    return imported ? [...entry.matchAll(/from file 'www\/(.+?)'/g)].map(([, importer]) => [importer, imported]) : [];
  });
}

/** The circles that a depth-first search closes. */
function circles(imports) {
  const seen = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file].join(" → ")];
    if (seen.has(file)) return [];
    seen.add(file);
    return imports.filter(([importer]) => importer === file).flatMap(([, next]) => visit(next, [...path, file]));
  };
  return imports.toSorted().flatMap(([importer]) => visit(importer, []));
}

/** The imports from a higher layer, and those to or from a folder that is in no layer. */
function importsAgainstOrder(imports) {
  const layer = (file) => WWW.indexOf(file.split("/")[0]);
  const isAllowed = ([importer, imported]) => layer(imported) >= 0 && layer(imported) <= layer(importer);
  return imports.filter((pair) => !isAllowed(pair)).map((pair) => pair.join(" → "));
}

/** The first name of each path that follows `crate::`, whether alone or in braces. */
function modulesUsedBy(source) {
  const code = source.replace(/\/\/.*/g, "");
  return [...code.matchAll(/\bcrate::(?:(\w+)|\{([^;]*))/g)].flatMap(([, single, group]) => {
    return single ?? [...group.matchAll(/(?:^|,)\s*(\w+)/g)].filter(isOutermost(group)).map(([, name]) => name);
  });
}

const isOutermost = (group) => (match) => {
  const before = group.slice(0, match.index);
  return before.split("{").length === before.split("}").length;
};

/** The files of a crate that use a top-level module listed below their own in `lib.rs`. */
function usesAgainstOrder(folder) {
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const order = [...read("lib.rs").matchAll(/^(?:pub(?:\(crate\))? )?mod (\w+);/gm)].map(([, name]) => name);
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".rs") && file !== "lib.rs");
  return files.toSorted().flatMap((file) => {
    const own = order.indexOf(/^\w+/.exec(file)[0]);
    const later = modulesUsedBy(read(file)).filter((name) => order.indexOf(name) > own);
    return later.map((name) => `${file} → ${name}`);
  });
}

function folderWith(files) {
  const folder = test.info().outputPath("project");
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  return folder;
}

test("the TypeScript is in layers, with no circle", () => {
  const imports = importsIn(".");
  expect(imports).toContainEqual(["element/index.ts", "element/element.ts"]);
  expect(circles(imports)).toEqual([]);
  expect(importsAgainstOrder(imports)).toEqual([]);
});

for (const crate of ["engine/src", "src"]) {
  test(`each module of ${crate} uses only those above it in lib.rs`, () => {
    expect(usesAgainstOrder(crate)).toEqual([]);
  });
}

test("a circle of types, an import from a higher layer and a folder in no layer are found", () => {
  const project = folderWith({
    "tsconfig.json": '{ "include": ["www"] }',
    "www/core/a.ts": 'import type { B } from "./b.js"; export type A = B[];',
    "www/core/b.ts": 'export type B = { a: import("./a.js").A };',
    "www/element/c.ts": 'export type { D } from "../page/d.js";',
    "www/page/d.ts": 'import "../core/a.js"; import "../other/e.js"; export type D = 1;',
    "www/other/e.ts": "export {};",
  });
  const imports = importsIn(project);
  expect(circles(imports)).toEqual(["core/a.ts → core/b.ts → core/a.ts"]);
  expect(importsAgainstOrder(imports).sort()).toEqual(["element/c.ts → page/d.ts", "page/d.ts → other/e.ts"]);
});

test("a Rust module that uses a later one is found, however it names it", () => {
  const crate = folderWith({
    "lib.rs": "pub mod low;\npub mod middle;\nmod high;\n",
    "low.rs": "fn f() { crate::middle::g() }\n// crate::high is only mentioned.",
    "middle/mod.rs": "use crate::{low::{f, high}, middle};",
    "middle/inner.rs": "use crate::{\n    low::{f, h},\n    high::H,\n};",
    "high.rs": "use crate::{low, middle};",
  });
  expect(usesAgainstOrder(crate)).toEqual(["low.rs → middle", `${join("middle", "inner.rs")} → high`]);
});
