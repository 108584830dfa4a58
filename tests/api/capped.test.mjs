import { execFileSync } from "node:child_process";
import { expect, test } from "@playwright/test";

const REFUSALS = {
  x: "x must have at most 1,000,000 points",
  y: "y must have at most 1,000,000 points",
  weight: "weight must have at most 1,000,000 points",
  pairs: "x must have at most 1,000,000 points",
  predict: "at must have at most 10,000,000 points",
  evaluate: "at.x1 must have at most 1,000,000 points",
  repeat: "from 1 to 10,000",
  n: "n must be a whole number from 0 to 100,000",
  points: "too large",
  fits: "fits must be a list of at most 16",
  centers: "too large",
  layers: "hidden[0] must be a whole number from 1 to 32",
  branches: "too large",
  caption: "view.caption must be text of at most 2000 characters",
  key: 'has no field "xxx',
  texts: "too large",
  rows: "more than 100,000 rows",
  cells: "more than a million characters",
  longLink: "too long",
  expandingLink: "expands to more than 2 MB",
  nestedLink: "nested more than 12 levels",
  largeFile: "20 MB",
  nestedFile: "16 levels",
};

test("input far past each limit is refused within 256 MB of heap and 64 MB of wasm memory", () => {
  const caps = ["--max-old-space-size=256", "--wasm-max-mem-pages=1024"];
  const { answers, works } = JSON.parse(execFileSync(process.execPath, [...caps, "tests/api/oversized.mjs"]));
  expect(Object.keys(answers)).toEqual(Object.keys(REFUSALS));
  for (const [name, refusal] of Object.entries(REFUSALS)) expect.soft(answers[name], name).toContain(refusal);
  expect(works).toBe(true);
});
