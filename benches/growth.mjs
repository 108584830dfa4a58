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
      const factors = (field) => runs.slice(1).map((run, i) => `${(run[field] / runs[i][field]).toFixed(1)}×`);
      const cells = [...factors("time"), ...factors("bytes"), Math.round(runs.at(-1).bytes / 1e6)];
      lines.push(`| ${name} | ${features === 1 ? "line" : "plane"} | ${cells.join(" | ")} |`);
    }
  }
  return lines.join("\n");
}

/** The API keeps its memory to itself, so it is caught on its way in. */
async function importWithMemory() {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...parts) => {
    WebAssembly.instantiate = instantiate;
    const made = await instantiate(...parts);
    memory = made.instance.exports.memory;
    return made;
  };
  return { lab: await import("../dist/index.js"), memory };
}

async function measure({ job, features }) {
  const { lab, memory } = await importWithMemory();
  // A second copy of the core draws the sample, and so leaves no mark on the first one's memory.
  const sample = drawSample(await import("../dist/index.js?sampler"), features, SIZES.at(-1), JOBS[job].humps);
  return SIZES.map((n) => {
    const thinned = (list) => list.filter((_, i) => i % (list.length / n) === 0);
    const data = { x: inColumns(thinned(sample.x)), y: Float64Array.from(thinned(sample.y)) };
    const run = () => lab.fit(data, JOBS[job].method(features));
    // The first run pays once for growing the memory.
    run();
    const time = bestTime(run);
    return { time, bytes: memory.buffer.byteLength };
  });
}

if (process.argv[1] === SELF) console.log(JSON.stringify(await measure(JSON.parse(process.argv[2]))));
