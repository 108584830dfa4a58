// Times each method beside browser libraries and NumPy or scikit-learn: a fit and 1,000 predictions, on a world drawn
// afresh for each row. Prints a Markdown table. Arguments narrow it to some methods, spaces or sizes:
//
//   npm run bench:peers -- svm logistic plane 2000

import { cpus } from "node:os";
import { fail } from "../scripts/steps/run.mjs";
import { browserPeers } from "./peers/browser.mjs";
import { JOBS } from "./peers/jobs.mjs";
import { inNode, leastEffort, rootMeanSquare, runsOf } from "./peers/measure.mjs";
import { startPython } from "./peers/python.mjs";
import { drawSample, inColumns } from "./peers/worlds.mjs";

const CHOICES = [
  [...new Set(JOBS.map((job) => job.method(1).method))],
  ["line", "plane"],
  ["200", "2000", "20000", "200000"],
];
const words = process.argv.slice(2);
const unknown = words.find((word) => !CHOICES.flat().includes(word));
if (unknown) fail(`There is no filter "${unknown}". The filters are ${CHOICES.flat().join(", ")}.`);
const [methods, spaces, sizes] = CHOICES.map((all) => {
  const named = all.filter((choice) => words.includes(choice));
  return named.length > 0 ? named : all;
});

await import("../scripts/build.mjs");
const lab = await import("../dist/index.js");
const libraries = await browserPeers();
const python = await startPython();

const shown = (number) => number.toLocaleString("en", { maximumSignificantDigits: number < 100 ? 2 : 3 });

/** The fastest of the peers that reach our answer. */
async function fastest(peers, sample, method, agrees, rival) {
  let best = { time: Infinity, text: "" };
  for (const peer of peers.filter(({ most = Infinity }) => sample.y.length <= most)) {
    const runs = await peer.load(sample, method);
    const { time } = await leastEffort(peer, runs, (theirs) => agrees(theirs, peer), Math.min(rival, best.time));
    if (time < best.time) best = { time, text: `${peer.name} ${shown(time)}` };
    best.text ||= `${peer.name} did not agree in time`;
  }
  return best;
}

/** Our outputs and our time. Like the peers, we are given the points in the form that suits us. */
function ours(sample, method, efforts, agrees) {
  const at = inColumns(sample.at);
  const data = { x: inColumns(sample.x), y: Float64Array.from(sample.y) };
  const run = (passes) => lab.fit(data, passes ? { ...method, passes } : method).predict(at)[1];
  return leastEffort({ efforts }, runsOf(run), agrees);
}

async function printRows(job, space, n) {
  const sample = drawSample(lab, space === "line" ? 1 : 2, n, job.humps);
  const method = job.method(sample.features);
  if (n > job.most) return;
  const { outputs, time } = await ours(sample, method);
  const agrees = (theirs, peer) => {
    if (peer?.decidesOnly) return outputs.filter((output, i) => Number(output > 0.5) !== theirs[i]).length <= 5;
    if (job.tolerance) return rootMeanSquare(theirs, outputs) <= job.tolerance;
    return rootMeanSquare(theirs, sample.posterior) <= 1.1 * rootMeanSquare(outputs, sample.posterior);
  };
  const inBrowser = (libraries[job.name] ?? []).filter((peer) => space === "line" || !peer.lineOnly).map(inNode);
  const native = await fastest(python.peers(job.name), sample, method, agrees, Infinity);
  const browser = await fastest(inBrowser, sample, method, agrees, native.time);
  const best = Math.min(native.time, browser.time);
  const print = (name, time) => {
    const ratio = best < Infinity ? `${shown(best / time)}×` : "";
    console.log(
      `| ${[name, space, n.toLocaleString("en"), shown(time), browser.text, native.text, ratio].join(" | ")} |`,
    );
  };
  print(job.name, time);
  if (job.passes) print(`${job.name}, stopped as early`, (await ours(sample, method, job.passes, agrees)).time);
}

// V8 optimises only code that has run for a while, which would count against the first rows.
for (const features of [1, 2]) await ours(drawSample(lab, features, 200), JOBS[0].method(features));

console.log(`Milliseconds on ${cpus()[0].model.trim()}, with Node ${process.versions.node}, ${python.versions}.\n`);
console.log("| Fit | Space | Points | Ours | Fastest browser library | Fastest in Python | Ratio |");
console.log("| --- | --- | ---: | ---: | --- | --- | ---: |");
for (const job of JOBS.filter((job) => methods.includes(job.method(1).method))) {
  for (const space of spaces) {
    for (const n of sizes) await printRows(job, space, Number(n));
  }
}
python.stop();
