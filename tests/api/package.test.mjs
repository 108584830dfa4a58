// The package, as someone else's project uses it.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test as base, expect } from "@playwright/test";

const test = base.extend({
  /** Writes files into a project that has the package, and runs Node there. */
  node: async ({ browserName: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "posterior-lab-"));
    const installed = join(folder, "node_modules/posterior-lab");
    mkdirSync(installed, { recursive: true });
    for (const name of ["package.json", "dist"]) cpSync(name, join(installed, name), { recursive: true });
    // Without this, Node would take any package.json in a folder above for the project's.
    writeFileSync(join(folder, "package.json"), "{}");
    symlinkSync(resolve("node_modules/lit"), join(folder, "node_modules/lit"), "junction");
    await use((files, ...args) => {
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
      const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
      return { status, output: (stdout + stderr).trim().slice(-1500) };
    });
    rmSync(folder, { recursive: true });
  },
});

function compile(node, lib, code) {
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [], lib };
  const files = { "main.mts": code, "tsconfig.json": JSON.stringify({ compilerOptions, files: ["main.mts"] }) };
  return node(files, resolve("node_modules/typescript/bin/tsc"));
}

test("importing the element in Node does nothing", ({ node }) => {
  const code = `const before = Reflect.ownKeys(globalThis);
    await import("posterior-lab/element");
    console.log(Reflect.ownKeys(globalThis).filter((name) => !before.includes(name)));`;
  expect(node({ "main.mjs": code }, "main.mjs")).toEqual({ status: 0, output: "[]" });
});

test("the functions' types compile without the DOM library, and still catch a mistake", ({ node }) => {
  const code = `import { evaluate, fit, readTable, repeat } from "posterior-lab";
    const outputs: number[][] = fit(readTable("x,y"), { method: "logistic" }).predict([0]);
    const converged: boolean = evaluate({ n: 10 }).fits[0].converged;
    // @ts-expect-error
    repeat({}, 2).fitted;
    // @ts-expect-error
    evaluate({ view: { panels: ["none"] } });`;
  expect(compile(node, ["es2022"], code)).toEqual({ status: 0, output: "" });
});

test("the element's types compile with the DOM library", ({ node }) => {
  const code = `import "posterior-lab/element";
    const seed: number = document.createElement("posterior-lab").scene.seed;`;
  expect(compile(node, ["es2022", "dom"], code)).toEqual({ status: 0, output: "" });
});
