import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { parse } from "yaml";

test("Git with the settings of Windows checks the files out unchanged", () => {
  const folder = test.info().outputPath("repository");
  const files = ["biome.json", "docs/lab.webp"];
  mkdirSync(folder);
  for (const file of [".gitattributes", ...files]) cpSync(file, join(folder, file));
  const git = (...args) => execFileSync("git", ["-c", "core.autocrlf=true", ...args], { cwd: folder, stdio: "pipe" });
  git("init");
  git("add", ".");
  git("checkout-index", "--all", "--prefix=windows/");
  for (const file of files) expect(readFileSync(join(folder, "windows", file)).equals(readFileSync(file))).toBe(true);
});

test("the Pages workflow can be run by hand, and uses no action that needs Node 20", () => {
  const firstOnNode24 = { checkout: 5, "setup-node": 5, "upload-pages-artifact": 5, "deploy-pages": 5 };
  const { on, jobs } = parse(readFileSync(".github/workflows/pages.yml", "utf8"));
  expect(on).toHaveProperty("workflow_dispatch");
  const actions = Object.values(jobs).flatMap(({ steps }) => steps.flatMap(({ uses }) => uses ?? []));
  expect(actions).toHaveLength(4);
  for (const action of actions) {
    const [, name, major] = /^actions\/(.+)@v(\d+)/.exec(action);
    expect(Number(major), action).toBeGreaterThanOrEqual(firstOnNode24[name]);
  }
});
