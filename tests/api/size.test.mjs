import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";

test("the element's script is at most 450 kB gzipped", () => {
  expect(gzipSync(readFileSync("dist/posterior-lab.js")).length).toBeLessThanOrEqual(450_000);
});

test("the core names no folder of whoever built it", () => {
  const core = readFileSync("www/generated/core_bg.wasm", "latin1");
  expect(core).toContain("engine/src/");
  for (const path of [homedir(), process.cwd(), "registry"]) expect(core).not.toContain(`${path}/`);
});
