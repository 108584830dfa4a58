// The element is a good guest in someone else's page.

import { expect, Lab } from "./lab.mjs";
import { expectToDrag, test } from "./page.mjs";

const figure = (scene = {}, attributes = "") =>
  `<posterior-lab ${attributes} scene='${JSON.stringify(scene)}'></posterior-lab>`;
const SMALL = { fits: [{ method: "logistic" }], view: { panels: ["world", "posterior"], controls: [] } };
const nth = (page, i) => new Lab(page, page.locator("posterior-lab").nth(i));

/** Counts wasm instances, frames and timers asked for, and the canvases that text was painted on. */
function spy() {
  window.seen = { instances: 0, wakes: 0, painted: new Set() };
  const wrap = (owner, name, note) => {
    owner[name] = new Proxy(owner[name], {
      apply(original, that, parts) {
        note(that);
        return Reflect.apply(original, that, parts);
      },
    });
  };
  window.pause = (
    (wait) => (time) =>
      new Promise((resolve) => wait(resolve, time))
  )(setTimeout);
  wrap(WebAssembly, "instantiate", () => seen.instances++);
  for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) wrap(window, name, () => seen.wakes++);
  wrap(CanvasRenderingContext2D.prototype, "fillText", (context) => seen.painted.add(context.canvas));
}

async function wakesInAWhile() {
  const before = seen.wakes;
  await pause(300);
  return seen.wakes - before;
}

/** The colour of the canvas's corner, how many pixels it has to one on screen, and whether anything is drawn. */
const canvasOf = (lab) =>
  lab.element.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return {
      paper: [...data.slice(0, 3)],
      density: Number((canvas.width / canvas.getBoundingClientRect().width).toFixed(2)),
      isDrawn: new Set(new Uint32Array(data.buffer)).size > 50,
    };
  });
const expectCanvas = (lab, more) =>
  expect.poll(() => canvasOf(lab)).toMatchObject({ density: 1, isDrawn: true, ...more });

test("twenty share one wasm instance, and do no work off screen or at rest", async ({ page, visit, script }) => {
  await page.addInitScript(spy);
  await visit(script + figure().repeat(20) + script);
  await expectCanvas(nth(page, 0));
  await expect.poll(() => page.evaluate(wakesInAWhile)).toBe(0);
  const fitted = () => [...document.querySelectorAll("posterior-lab")].filter((lab) => lab.report).length;
  expect(await page.evaluate(fitted)).toBeLessThanOrEqual(2);
  expect(await page.evaluate(() => seen.painted.size)).toBeLessThanOrEqual(2);
  await nth(page, 19).element.scrollIntoViewIfNeeded();
  await expectCanvas(nth(page, 19));
  expect(await page.evaluate(() => seen.instances)).toBe(1);
});

test("removal stops a slow fit, and leaves no listener and no element behind", async ({ page, visit, script }) => {
  await page.addInitScript(spy);
  await visit(script);
  const devtools = await page.context().newCDPSession(page);
  const listeners = async (expression) => {
    const { result } = await devtools.send("Runtime.evaluate", { expression });
    return (await devtools.send("DOMDebugger.getEventListeners", { objectId: result.objectId })).listeners.length;
  };
  const count = () => Promise.all(["window", "document", "document.fonts"].map(listeners));
  const before = await count();
  await page.evaluate(async () => {
    const lab = document.body.appendChild(document.createElement("posterior-lab"));
    lab.scene = { n: 50_000, fits: [{ method: "network", hidden: [32, 32] }] };
    while (seen.painted.size === 0) await pause(20);
    lab.remove();
    seen.painted.clear();
    window.removed = new WeakRef(lab);
    await pause(100);
  });
  expect(await page.evaluate(wakesInAWhile)).toBe(0);
  expect(await count()).toEqual(before);
  const isKept = () => page.requestGC().then(() => page.evaluate(() => !!removed.deref()));
  await expect.poll(isKept).toBe(false);
});

test("it keeps its history when moved, and its scene when put back later", async ({ page, visit, script }) => {
  await visit(`${script}${figure()}<div id="other"></div>`);
  const lab = new Lab(page);
  const home = await lab.scene();
  await expectToDrag(lab);
  await lab.element.evaluate((element) => document.getElementById("other").append(element));
  await lab.button("Undo").click();
  expect(await lab.scene()).toEqual(home);
  await expectToDrag(lab);
  const edited = await lab.scene();
  await lab.element.evaluate(async (element) => {
    element.remove();
    await new Promise((resolve) => setTimeout(resolve, 50));
    document.body.append(element);
  });
  expect(await lab.scene()).toEqual(edited);
  await expectCanvas(lab);
  await lab.button("Reset").click();
  expect(await lab.scene()).toEqual(home);
});

test("hidden at first, resized and scaled, it stays sharp and under the pointer", async ({ page, visit, script }) => {
  await visit(`${script}<div id="box" hidden style="transform-origin: 0 0">${figure(SMALL)}</div>`);
  const lab = new Lab(page);
  expect((await lab.report()).fits).toHaveLength(1);
  for (const change of ["box.hidden = false", "box.style.width = '500px'", "box.style.transform = 'scale(1.3)'"]) {
    await page.evaluate(change);
    await lab.settled();
    await expectCanvas(lab);
    await expectToDrag(lab);
  }
});

test("a scene may be set before the script runs", async ({ page, visit, script }) => {
  await visit(`${figure({ n: 5 })}<script>document.querySelector("posterior-lab").scene = { n: 12 }</script>${script}`);
  expect((await new Lab(page).report()).data.y).toHaveLength(12);
});

test("it leaves the host's address, markup, styles and keys alone", async ({ page, visit, script }) => {
  await visit(`<p>Text</p><input aria-label="Answer">${script}${figure()}`);
  const host = () => [
    location.href,
    history.length,
    localStorage.length,
    document.querySelectorAll("*").length,
    document.styleSheets.length + document.adoptedStyleSheets.length,
  ];
  await page.evaluate(() => {
    window.heard = [];
    addEventListener("keydown", (event) => event.defaultPrevented || heard.push(event.key));
  });
  const lab = new Lab(page);
  await expectToDrag(lab);
  const scene = await lab.scene();
  for (const key of ["ArrowLeft", "ArrowRight", "n", "Escape"]) await page.keyboard.press(key);
  await page.getByRole("textbox", { name: "Answer" }).pressSequentially("a");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.getByRole("textbox", { name: "Answer" })).toHaveValue("");
  expect(await lab.scene()).toEqual(scene);
  expect((await page.evaluate(() => heard)).slice(0, 3)).toEqual(["n", "Escape", "a"]);
  // html, head, meta, title, link, body, p, input, script and the figure.
  expect(await page.evaluate(host)).toEqual([page.url().split("#")[0], 2, 0, 10, 0]);
});

test("a vertical swipe over the plot scrolls the host", async ({ page, visit, script }) => {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  await visit(`${script}${figure(SMALL)}<div style="height: 3000px"></div>`);
  const lab = new Lab(page);
  const before = await lab.scene();
  const [x, y] = await lab.inPlot(0.3, 0.8);
  const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (let up = 20; up <= 200; up += 20) await touch("touchMove", { x, y: y - up });
  await touch("touchEnd");
  await page.waitForFunction(() => scrollY > 100);
  expect(await lab.scene()).toEqual(before);
});

test("undo acts only on the figure in use", async ({ page, visit, script }) => {
  await visit(`${script}<div style="display: flex">${figure(SMALL).repeat(2)}</div>`);
  const first = nth(page, 0);
  const second = nth(page, 1);
  const home = await second.scene();
  await expectToDrag(first);
  const edited = await first.scene();
  await expectToDrag(second);
  for (let i = 0; i < 2; i++) await page.keyboard.press("ControlOrMeta+z");
  expect([await first.scene(), await second.scene()]).toEqual([edited, home]);
});

test("it follows the host's scheme and custom properties, and prints on white", async ({ page, visit, script }) => {
  const WHITE = [255, 255, 255];
  const DARK = [0x14, 0x17, 0x1c];
  await page.emulateMedia({ colorScheme: "dark" });
  await visit(script + figure());
  const lab = new Lab(page);
  await expectCanvas(lab, { paper: WHITE });
  await page.evaluate("document.body.style = 'background: #000; color: #eee'");
  await expectCanvas(lab, { paper: DARK });

  await page.evaluate("dispatchEvent(new Event('beforeprint'))");
  await page.emulateMedia({ media: "print" });
  await expectCanvas(lab, { paper: WHITE, density: 2.5 });
  await expect(lab.button("Reset")).toBeHidden();
  await page.emulateMedia({ media: "screen" });
  await page.evaluate("dispatchEvent(new Event('afterprint'))");
  await expectCanvas(lab, { paper: DARK });

  await page.evaluate("document.body.style.setProperty('--lab-paper', 'rgb(10 20 30)')");
  await expectCanvas(lab, { paper: [10, 20, 30] });
  await page.evaluate("document.body.style.setProperty('--lab-font', 'monospace')");
  await expect
    .poll(() => lab.element.locator("canvas").evaluate((canvas) => canvas.getContext("2d").font))
    .toContain("monospace");
});

test("a figure that was never on screen is fitted for print", async ({ page, visit, script }) => {
  await visit(`${script}<div style="height: 3000px"></div>${figure({ n: 500, fits: [{ method: "network" }] })}`);
  const lab = new Lab(page);
  await expect(lab.plot).toBeAttached();
  const print = (element) => dispatchEvent(new Event("beforeprint")) && element.report?.fits.length;
  expect(await lab.element.evaluate(print)).toBe(1);
  await expectCanvas(lab, { density: 2.5 });
});

test("a bad scene shows its error in place, and harms no neighbour", async ({ page, visit, script }) => {
  await visit(`${script}${figure({ n: -1 })}<posterior-lab scene="{n: 1}"></posterior-lab>${figure(SMALL)}`);
  await expect(nth(page, 0).element.getByRole("alert")).toContainText("n must be a whole number");
  await expect(nth(page, 1).element.getByRole("alert")).toContainText("not valid JSON");
  await expect(nth(page, 0).settled()).rejects.toThrow("n must be");
  await expectToDrag(nth(page, 2));
  await nth(page, 0).set(SMALL);
  await expectCanvas(nth(page, 0));
});

test("a browser without SIMD gets a sentence", async ({ page, visit, script }) => {
  await page.addInitScript(() => {
    WebAssembly.instantiate = () => Promise.reject(new WebAssembly.CompileError("invalid value type 's128'"));
  });
  await visit(script + figure());
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly with SIMD");
});
