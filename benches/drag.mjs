// What a drag costs in Chromium, frame by frame.

import { METHODS } from "../scripts/steps/methods.mjs";

const FRAMES = 180;

const fits = (names) => names.map((method) => ({ method }));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const DECIDE = { n: 20_000, view: { mode: "decide" } };

const DRAGS = [
  { name: "Four methods, 200 points", scene: {} },
  { name: "Four methods, 200 points, CPU slowed 4×", scene: {}, slowdown: 4 },
  { name: "Four methods, 20,000 points", scene: { n: 20_000 } },
  { name: "Every method, 200 points", scene: { fits: fits(METHODS) } },
  { name: "Every method, 20,000 points", scene: { n: 20_000, fits: fits(METHODS) } },
  { name: "Four methods, infinite data", scene: { n: "infinite" } },
  { name: "The plane, four methods, 2,000 points", scene: { n: 2000 }, preset: "Different covariances" },
  { name: "The plane, five classes, 500 points", scene: {}, preset: "Five classes" },
  { name: "Six maps with a forest, 500 points", scene: { n: 500 }, preset: "Three classes" },
  { name: "Calibrate, four methods, 200 points", scene: { view: { mode: "calibrate" } } },
  { name: "Decide, four methods, 20,000 points", scene: DECIDE },
  { name: "Decide, four methods, 20,000 points: the threshold", scene: DECIDE, handle: "Threshold" },
];

/** Runs in the page, with the pointer down. Moves it once in each frame, and notes what the frame before it showed. */
async function sweep([frames, x, y, isVertical]) {
  const lab = document.querySelector("posterior-lab");
  const surface = lab.shadowRoot.querySelector(".surface");
  const nextFrame = () => new Promise(requestAnimationFrame);
  const afterFrame = () => nextFrame().then(() => new Promise((resolve) => setTimeout(resolve)));
  const framesPerSecond = async (count, each) => {
    const start = await nextFrame();
    let end = start;
    for (let i = 0; i < count; i++) {
      each(i);
      end = await nextFrame();
    }
    return (1000 * count) / (end - start);
  };

  const idle = await framesPerSecond(30, () => {});
  const seen = [];
  const rate = await framesPerSecond(frames, async (i) => {
    // After this frame's own callback, so that the next one meets the move, as it would a real pointer's.
    await new Promise((resolve) => setTimeout(resolve));
    const rows = [...lab.shadowRoot.querySelectorAll(".fit > .line")];
    if (i > 0) seen.push({ ...lab.timing, isCurrent: rows.slice(0, 4).every((row) => row.ariaBusy === "false") });
    const offset = 2 + 60 * Math.abs(((i / 30) % 2) - 1);
    const [clientX, clientY] = isVertical ? [x, y + offset] : [x + offset, y];
    surface.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
  });
  await afterFrame();
  return { idle, rate, seen };
}

async function drag(page, name, frames) {
  const handle = page.getByRole("slider", { name });
  const isVertical = (await handle.getAttribute("aria-orientation")) === "vertical";
  const box = await handle.boundingBox();
  const x = box.x + box.width / 2;
  const y = box.y + box.height / 2;
  await page.mouse.move(x, y);
  await page.mouse.down();
  const result = await page.evaluate(sweep, [frames, x, y, isVertical]);
  await page.mouse.up();
  await settled(page);
  return result;
}

const settled = (page) => page.locator("posterior-lab").evaluate((lab) => lab.settled());

export async function drags(page, site) {
  const devtools = await page.context().newCDPSession(page);
  const rows = [];
  for (const { name, scene, preset, handle = "Mean of class 1", slowdown = 1 } of DRAGS) {
    await page.goto(site);
    await settled(page);
    await page.evaluate(() => {
      window.longest = 0;
      const note = (tasks) =>
        Object.assign(window, { longest: Math.max(longest, ...tasks.getEntries().map((task) => task.duration)) });
      new PerformanceObserver(note).observe({ type: "longtask" });
    });
    await page.locator("posterior-lab").evaluate((lab, scene) => lab.edit(scene), scene);
    if (preset) await page.getByLabel("Preset world").selectOption(preset);
    await settled(page);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    const { idle, rate, seen } = await drag(page, handle, FRAMES);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });

    const times = ["fit", "score", "draw"].map((part) => median(seen.map((frame) => frame[part])).toFixed(1));
    const shares = [rate / idle, seen.filter((frame) => frame.isCurrent).length / seen.length];
    const longest = await page.evaluate(() => (longest ? `${longest} ms` : "none"));
    rows.push([name, ...times, ...shares.map((share) => `${Math.round(100 * share)}%`), longest]);
  }
  const head = [
    "Dragging a mean",
    "Fit, ms",
    "Score, ms",
    "Draw, ms",
    "Of the idle frame rate",
    "First four fits current",
    "Longest task over 50 ms",
  ];
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Bytes in the JavaScript heap. V8 keeps its compiled code there too, which grows as functions turn hot. */
async function heapSizes(devtools) {
  const chunks = [];
  const keep = ({ chunk }) => chunks.push(chunk);
  devtools.on("HeapProfiler.addHeapSnapshotChunk", keep);
  await devtools.send("HeapProfiler.takeHeapSnapshot");
  devtools.off("HeapProfiler.addHeapSnapshotChunk", keep);

  const { snapshot, nodes } = JSON.parse(chunks.join(""));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const typeAt = fields.indexOf("type");
  const sizeAt = fields.indexOf("self_size");
  const sizes = { objects: 0, code: 0 };
  for (let node = 0; node < nodes.length; node += fields.length) {
    const type = types[typeAt][nodes[node + typeAt]];
    // Native nodes stand for the browser's own memory, outside the heap.
    if (type !== "native") sizes[type === "code" ? "code" : "objects"] += nodes[node + sizeAt];
  }
  return sizes;
}

/** The time to the first figure, the cost of doing nothing, and the memory that a long drag leaves behind. */
export async function upkeep(page, site) {
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...args) => {
      const result = await instantiate(...args);
      window.memory = (result.instance ?? result).exports.memory;
      return result;
    };
    customElements.whenDefined("posterior-lab").then(async () => {
      await document.querySelector("posterior-lab")?.settled();
      window.firstFigure = performance.now();
    });
  });
  const firstFigures = [];
  for (let i = 0; i < 5; i++) {
    await page.goto(site);
    firstFigures.push(await (await page.waitForFunction(() => window.firstFigure)).jsonValue());
  }

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const metric = async (wanted) =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === wanted).value;
  await page.waitForTimeout(500);
  const scriptBefore = await metric("ScriptDuration");
  await page.waitForTimeout(2000);
  const idleScript = (await metric("ScriptDuration")) - scriptBefore;

  const kilobytes = async () => {
    const { objects, code } = await heapSizes(devtools);
    return [await page.evaluate(() => memory.buffer.byteLength), objects, code].map((bytes) =>
      Math.round(bytes / 1000),
    );
  };
  // Frames as fast as they can be made, as 10,000 at the display's rate would take three minutes.
  const longDrag = async (frames) => {
    const box = await page.getByRole("slider", { name: "Mean of class 1" }).boundingBox();
    await page.mouse.move(box.x + 13, box.y + 13);
    await page.mouse.down();
    await page.evaluate(
      async ([frames, x]) => {
        const lab = document.querySelector("posterior-lab");
        for (let i = 0; i < frames; i++) {
          lab.shadowRoot
            .querySelector(".surface")
            .dispatchEvent(new PointerEvent("pointermove", { clientX: x + (i % 90), isPrimary: true }));
          // The end of printing is one event that makes a figure draw at once.
          dispatchEvent(new Event("afterprint"));
          await (i % 20 ? lab.updateComplete : new Promise(requestAnimationFrame));
        }
      },
      [frames, box.x],
    );
    await page.mouse.up();
  };
  await longDrag(1000);
  const before = await kilobytes();
  await longDrag(10_000);
  const [wasm, objects, code] = (await kilobytes()).map((size, i) => `${before[i]} → ${size} kB`);
  return [
    "| Upkeep | |\n| --- | --- |",
    `| From navigation to the first figure, median of five | ${Math.round(median(firstFigures))} ms |`,
    `| Script time in two idle seconds | ${(1000 * idleScript).toFixed(1)} ms |`,
    `| wasm memory over 10,000 frames of a drag | ${wasm} |`,
    `| JavaScript objects over the same | ${objects} |`,
    `| Code that V8 compiled over the same | ${code} |`,
  ].join("\n");
}
