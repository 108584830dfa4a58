// A peer is { name, load, efforts?, most? }. `load(sample, method)` gives two functions of an effort:
// `once` returns { outputs, time }, and `best` the least time of several runs. Times are in milliseconds.

/** How long each contestant is run for. */
export const BUDGET = 200;

export function rootMeanSquare(a, b) {
  return Math.sqrt(b.reduce((sum, value, i) => sum + (value - a[i]) ** 2, 0) / b.length);
}

function once(run) {
  const start = performance.now();
  const outputs = run();
  return { outputs, time: performance.now() - start };
}

/** The least of many times, which is the one that other work on the machine has spoilt least. */
export function bestTime(run) {
  const end = performance.now() + BUDGET;
  let best = Infinity;
  while (performance.now() < end) best = Math.min(best, once(run).time);
  return best;
}

/** A browser library as a peer. Putting the points into the form that it takes is not timed. */
export function inNode(library) {
  const load = (sample, method) => {
    const run = library.prepare(sample, method);
    return { once: (effort) => once(() => run(effort)), best: (effort) => bestTime(() => run(effort)) };
  };
  return { ...library, load };
}

/** A peer's time with the fewest iterations that agree, which it could not know beforehand. Infinity if none do. */
export async function leastEffort(peer, runs, agrees) {
  for (const effort of peer.efforts ?? [0]) {
    const { outputs, time } = await runs.once(effort);
    if (agrees(outputs, peer)) return time > 5 * BUDGET ? time : Math.min(time, await runs.best(effort));
    if (time > 15 * BUDGET) break;
  }
  return Infinity;
}
