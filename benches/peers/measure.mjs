// A peer is { name, load, efforts?, most? }. `load(sample, method)` gives two functions of an effort:
// `once` returns { outputs, time }, and `best` the least time of several runs. Times are in milliseconds.

/** How long each contestant is run for. */
export const BUDGET = 150;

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

/** A function of an effort, as the two that a peer's `load` gives. */
export function runsOf(run) {
  return { once: (effort) => once(() => run(effort)), best: (effort) => bestTime(() => run(effort)) };
}

/** A browser library as a peer. Putting the points into the form that it takes is not timed. */
export function inNode(library) {
  return { ...library, load: (sample, method) => runsOf(library.prepare(sample, method)) };
}

/**
 * The outputs and the time of the fewest iterations that agree, which no user could know beforehand.
 * The time is infinite if none do. The search ends early once it is far behind a `rival` time.
 */
export async function leastEffort({ efforts = [0] }, runs, agrees = () => true, rival = Infinity) {
  for (const effort of efforts) {
    const { outputs, time } = await runs.once(effort);
    if (agrees(outputs)) return { outputs, time: time > 2 * BUDGET ? time : Math.min(time, await runs.best(effort)) };
    if (time > 20 * BUDGET || time > Math.max(BUDGET, 2 * rival)) break;
  }
  return { time: Infinity };
}
