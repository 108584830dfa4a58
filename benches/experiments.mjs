// How fast each experiment runs on the lecture's scene, in the page itself.

const VIEWS = ["error-split", "many-samples", "learning-curves", "race"];
const RUNS = 5;

/** Runs in the page: chooses an experiment, and watches the frames until it ends. */
async function watch(element, experiment) {
  element.scene = {};
  await element.settled();

  // A message that posts itself again runs between any two tasks, so the longest wait for it is the longest task.
  const { port1, port2 } = new MessageChannel();
  const start = performance.now();
  let last = start;
  let longest = 0;
  let first;
  port1.onmessage = () => {
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
    if (element.shadowRoot.querySelector(".findings td")) first ??= now - start;
    port2.postMessage(0);
  };
  port2.postMessage(0);
  element.scene = { view: { experiment } };
  await element.settled();
  const end = performance.now() - start;
  port1.close();
  return { first: first ?? end, end, longest, refits: element.report.experiment.refits };
}

/** A Markdown table of medians over a few runs. `page` is a Playwright page, and `siteUrl` the address of dist/. */
export async function experiments(page, siteUrl) {
  await page.goto(siteUrl);
  await page.evaluate(() => customElements.whenDefined("posterior-lab"));
  const lines = [
    "| Experiment | Refits | Refits per second | First picture, ms | End, ms | Longest task, ms |",
    "| --- | ---: | ---: | ---: | ---: | ---: |",
  ];
  for (const view of VIEWS) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await page.locator("posterior-lab").evaluate(watch, view));
    const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[Math.floor(RUNS / 2)];
    const [refits, first, end, longest] = ["refits", "first", "end", "longest"].map(median);
    const numbers = [refits, (1000 * refits) / end, first, end, longest];
    lines.push(`| ${view} | ${numbers.map((number) => Math.round(number).toLocaleString("en")).join(" | ")} |`);
  }
  return lines.join("\n");
}
