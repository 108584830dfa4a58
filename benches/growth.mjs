// How time and memory grow with the points, up to the API's limit. The core's memory never shrinks, so each method gets a
// process of its own: this file again, with the job as its argument.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { JOBS } from "./peers/jobs.mjs";
import { bestTime } from "./peers/measure.mjs";
import { drawSample, inColumns } from "./peers/worlds.mjs";

const SIZES = [10_000, 100_000, 1_000_000];
const SELF = fileURLToPath(import.meta.url);

/** Returns a Markdown table of the factors by which ten times the points raise the time and the memory. */
export function growth() {
  const steps = SIZES.slice(1).map((n) => `to ${n.toLocaleString("en")}`);
  const lines = [
    `| Fit | Space | ${["Time", "Memory"].flatMap((what) => steps.map((to) => `${what}, ${to}`)).join(" | ")} | Most MB |`,
  ];
  lines.push("| --- | --- | ---: | ---: | ---: | ---: | ---: |");
  for (const [job, { name }] of JOBS.entries()) {
    for (const features of [1, 2]) {
      const runs = JSON.parse(execFileSync(process.execPath, [SELF, JSON.stringify({ job, features })]));
      const factors = (field) =>
        steps.map((_, i) => (runs[i + 1] ? `${(runs[i + 1][field] / runs[i][field]).toFixed(1)}×` : "–"));
      const cells = [...factors("time"), ...factors("bytes"), Math.round(runs.at(-1).bytes / 1e6)];
      lines.push(`| ${name} | ${features === 1 ? "line" : "plane"} | ${cells.join(" | ")} |`);
    }
  }
  return lines.join("\n");
}

/** The memory of a new copy of the core after one fit. The API keeps that memory to itself, so it is caught on its way in. */
async function bytesAfter(data, method) {
  const { instantiate } = WebAssembly;
  let instance;
  WebAssembly.instantiate = async (module, imports) => {
    WebAssembly.instantiate = instantiate;
    instance = await instantiate(module, imports);
    return instance;
  };
  const lab = await import(`../dist/index.js?points=${data.y.length}`);
  lab.fit(data, method);
  return instance.exports.memory.buffer.byteLength;
}

/** Only typed arrays are kept. Each time a large core grows, V8 collects the whole heap, and a million pairs are slow to trace. */
function dataSets(lab, features, { humps, most }) {
  const sample = drawSample(lab, features, SIZES.at(-1), humps);
  return SIZES.filter((n) => !(n > most)).map((n) => {
    const thinned = (list) => list.filter((_, i) => i % (list.length / n) === 0);
    return { x: inColumns(thinned(sample.x)), y: Float64Array.from(thinned(sample.y)) };
  });
}

async function measure({ job, features }) {
  const lab = await import("../dist/index.js");
  const runs = [];
  for (const data of dataSets(lab, features, JOBS[job])) {
    const method = JOBS[job].method(features);
    const run = () => lab.fit(data, method);
    // The first run pays for growing the memory, and the second for a new instance of the core, if that filled it.
    run();
    run();
    runs.push({ time: bestTime(run), bytes: await bytesAfter(data, method) });
  }
  return runs;
}

if (process.argv[1] === SELF) console.log(JSON.stringify(await measure(JSON.parse(process.argv[2]))));
