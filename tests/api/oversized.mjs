// Inputs far past each limit, for capped.test.mjs. Prints what each one is told, and whether the core still works.

import { deflateSync } from "node:zlib";
import { evaluate, fit, readTable, repeat } from "../../dist/index.js";
import { importSource } from "../../scripts/steps/source.mjs";

const { fromFragment } = await importSource("page/link.ts");
const { readSceneFile } = await importSource("page/scene-file.ts");

const method = { method: "logistic" };
const few = { x: [0, 1, 2, 3], y: [0, 1, 0, 1] };
const numbers = new Float64Array(1e8);
const text = "x".repeat(4e7);
const sparse = (first) => Object.assign(new Array(4e9), [first]);
const link = (json) => `v1-${deflateSync(json).toString("base64url")}z`;
const branching = (depth) => (depth === 0 ? 1 : new Array(50).fill(branching(depth - 1)));

const INPUTS = {
  x: () => fit({ x: numbers, y: numbers }, method),
  y: () => fit({ ...few, y: numbers }, method),
  weight: () => fit({ ...few, weight: numbers }, method),
  pairs: () => fit({ x: sparse([0, 0]), y: [] }, method),
  predict: () => fit(few, method).predict(numbers),
  evaluate: () => evaluate({}, { x1: numbers, x2: numbers }),
  repeat: () => repeat({}, 1e9),
  n: () => evaluate({ n: 1e12 }),
  points: () => evaluate({ points: sparse({ x: 0 }) }),
  fits: () => evaluate({ fits: new Array(5e4).fill(method) }),
  centers: () => evaluate({ fits: [{ method: "kernels", centers: numbers }] }),
  layers: () => fit(few, { method: "network", hidden: [1e9] }),
  branches: () => evaluate({ points: branching(11) }),
  caption: () => evaluate({ view: { caption: text } }),
  key: () => evaluate({ [text]: 1 }),
  texts: () => evaluate({ points: new Array(9e5).fill(text) }),
  rows: () => readTable("1,a\n".repeat(1e7)),
  cells: () => readTable(",".repeat(4e7)),
  longLink: () => fromFragment(text),
  expandingLink: () => fromFragment(link(Buffer.alloc(5e7, " "))),
  nestedLink: async () => evaluate(await fromFragment(link(`${"[".repeat(4e5)}${"]".repeat(4e5)}`))),
  largeFile: () => readSceneFile(new Blob([text])),
  nestedFile: () => readSceneFile(new Blob(["[".repeat(1e7)])),
};

const answers = {};
for (const [name, attempt] of Object.entries(INPUTS)) {
  try {
    await attempt();
    answers[name] = "accepted";
  } catch ({ message }) {
    answers[name] = message;
  }
}
console.log(JSON.stringify({ answers, works: fit(few, method).converged }));
