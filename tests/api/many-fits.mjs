// Fits thousands of models without once yielding, and prints what that cost. It runs in a process of its own.

import { evaluate, fit } from "../../dist/index.js";

const FITS = 20_000;
const KEEP_EVERY = 4000;
const AT = [-1, 0.5, 2];

let instances = 1;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    if (process.argv[2] === "refuse") throw new RangeError("WebAssembly.Instance is disallowed on the main thread");
    instances++;
    return new Instance(...args);
  },
});

const { data } = evaluate({ n: 2000, fits: [] });
const fits = process.argv[2] === "refuse" ? FITS / 10 : FITS;
const start = process.memoryUsage.rss();
const kept = [];
let most = start;
for (let i = 0; i < fits; i++) {
  const model = fit(data, { method: "parzen", sigma: 0.2 + i / FITS });
  if (i % KEEP_EVERY === 0) kept.push({ model, outputs: model.predict(AT) });
  most = Math.max(most, process.memoryUsage.rss());
}
const before = kept.map(({ outputs }) => outputs);
const after = kept.map(({ model }) => model.predict(AT));
console.log(JSON.stringify({ megabytes: (most - start) / 1e6, instances, before, after }));
