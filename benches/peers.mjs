// Times each method beside browser libraries and NumPy or scikit-learn: a fit and 1,000 predictions, on a world drawn
// afresh for each row. Prints a Markdown table. Arguments narrow it to some methods, spaces or sizes:
//
//   npm run bench:peers -- svm logistic plane 2000

import { cpus } from "node:os";
import { fail } from "../scripts/steps/run.mjs";
import { browserPeers } from "./peers/browser.mjs";
import { JOBS } from "./peers/jobs.mjs";
import { bestTime, inNode, leastEffort, rootMeanSquare } from "./peers/measure.mjs";
import { startPython } from "./peers/python.mjs";
import { drawSample } from "./peers/worlds.mjs";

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
async function fastest(peers, sample, method, agrees) {
  const results = [];
  for (const peer of peers.filter(({ most = Infinity }) => sample.y.length <= most)) {
    results.push({ name: peer.name, time: await leastEffort(peer, await peer.load(sample, method), agrees) });
  }
  const [best] = results.sort((a, b) => a.time - b.time);
  if (!best) return { time: Infinity, text: "" };
  return { time: best.time, text: `${best.name} ${best.time < Infinity ? shown(best.time) : "does not agree"}` };
}

async function row(job, space, n) {
  const sample = drawSample(lab, space === "line" ? 1 : 2, n, job.humps);
  const method = job.method(sample.features);
  const data = { x: sample.features === 1 ? Float64Array.from(sample.x) : sample.x, y: Uint8Array.from(sample.y) };
  const run = () => lab.fit(data, method).predict(sample.at)[1];
  const [outputs, time] = [run(), bestTime(run)];
  const agrees = (theirs, peer) => {
    if (peer.decidesOnly) return outputs.filter((output, i) => Number(output > 0.5) !== theirs[i]).length <= 5;
    if (job.tolerance) return rootMeanSquare(theirs, outputs) <= job.tolerance;
    return rootMeanSquare(theirs, sample.posterior) <= 1.1 * rootMeanSquare(outputs, sample.posterior);
  };
  const inBrowser = (libraries[job.name] ?? []).filter((peer) => space === "line" || !peer.lineOnly).map(inNode);
  const peers = [
    await fastest(inBrowser, sample, method, agrees),
    await fastest(python.peers(job.name), sample, method, agrees),
  ];
  const best = Math.min(...peers.map((peer) => peer.time));
  const ratio = best < Infinity ? `${shown(best / time)}×` : "";
  return [job.name, space, n.toLocaleString("en"), shown(time), ...peers.map((peer) => peer.text), ratio];
}

console.log(`Milliseconds on ${cpus()[0].model.trim()}, with Node ${process.versions.node}, ${python.versions}.\n`);
console.log("| Fit | Space | Points | Ours | Fastest browser library | Fastest in Python | Ratio |");
console.log("| --- | --- | ---: | ---: | --- | --- | ---: |");
for (const job of JOBS.filter((job) => methods.includes(job.method(1).method))) {
  for (const space of spaces) {
    for (const n of sizes) console.log(`| ${(await row(job, space, Number(n))).join(" | ")} |`);
  }
}
python.stop();
