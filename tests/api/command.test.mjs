import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { serve } from "../../bin/serve.mjs";

const COMMAND = "bin/posterior-lab.mjs";
const run = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8" });

test("the command serves the site on loopback, on another port if its own is taken", async () => {
  const other = await serve("bin");
  const child = spawn(process.execPath, [COMMAND, "--port", new URL(other.url).port]);
  try {
    const [url] = String(await once(child.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
    expect(url).not.toBe(other.url);
    expect(await (await fetch(`${url}index.js`)).text()).toBe(readFileSync("dist/index.js", "utf8"));
    expect((await fetch(`${url}missing.js`)).status).toBe(404);
  } finally {
    child.kill();
    await other.close();
  }
});

test("copy leaves out the types, keeps other files, and can be run again", () => {
  const folder = test.info().outputPath("course");
  mkdirSync(folder);
  writeFileSync(join(folder, "notes.txt"), "mine");
  expect([run("copy", folder).status, run("copy", folder).status]).toEqual([0, 0]);
  const names = readdirSync(folder);
  expect(names).toEqual(expect.arrayContaining(["index.js", "notes.txt"]));
  expect(names.filter((name) => /^\.|^types$|\.d\.ts$/.test(name))).toEqual([]);
});

test("copy changes nothing when a file is in its way", () => {
  const folder = test.info().outputPath("course");
  mkdirSync(folder);
  writeFileSync(join(folder, "index.js"), "mine");
  expect(run("copy", folder)).toMatchObject({ status: 1, stderr: expect.stringContaining("its own index.js") });
  expect(readdirSync(folder)).toEqual(["index.js"]);
  expect(readFileSync(join(folder, "index.js"), "utf8")).toBe("mine");
});

test("a mistyped command says what it takes", () => {
  expect(run("copy")).toMatchObject({ status: 1, stderr: expect.stringContaining("copy FOLDER") });
  expect(run("--port", "http")).toMatchObject({ status: 1, stderr: expect.stringContaining("--port must be") });
});
