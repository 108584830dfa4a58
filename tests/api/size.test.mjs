import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { importSource } from "../../scripts/steps/source.mjs";

test("the element's script is at most 450 kB gzipped", () => {
  expect(gzipSync(readFileSync("dist/posterior-lab.js")).length).toBeLessThanOrEqual(450_000);
});

test("our LZMA reader gives back what an independent writer packed", async () => {
  const { unpack } = await importSource("core/lzma.ts");
  for (const wasm of ["api", "element"].map((name) => `www/generated/${name}.wasm`)) {
    expect(readFileSync(wasm).equals(unpack(readFileSync(`${wasm}.lzma`, "latin1")))).toBe(true);
  }
});
