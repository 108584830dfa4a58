// Firefox and WebKit behind one small interface: open a page, run a function in it, and use the mouse and the keys.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { ask } from "../steps/run.mjs";

const SIZE = { width: 1280, height: 800 };
/** WebDriver writes each key as a character for private use. */
const KEYS = { Enter: "\uE007", Escape: "\uE00C", PageDown: "\uE00F", ArrowRight: "\uE014", ArrowDown: "\uE015" };

export async function firefox() {
  const executablePath = process.env.FIREFOX ?? ask("which", "firefox-esr") ?? ask("which", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: SIZE });
  const page = await browser.newPage();
  return {
    name: await browser.version(),
    open: (url) => page.goto(url),
    run: (script, ...args) => page.evaluate(script, ...args),
    async drag([x, y], [toX, toY] = [x, y]) {
      await page.mouse.move(Math.round(x), Math.round(y));
      await page.mouse.down();
      await page.mouse.move(Math.round(toX), Math.round(toY));
      await page.mouse.up();
    },
    key: (name) => page.keyboard.press(name),
    type: (text) => page.keyboard.type(text),
    screenshot: () => page.screenshot({ encoding: "base64" }),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK, by the WebDriver protocol, on a display of its own. */
export async function webkit() {
  const port = await freePort();
  const display = ["-a", "-s", "-screen 0 1400x1000x24"];
  const server = spawn("xvfb-run", [...display, "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  for (let tries = 0; tries < 100 && !(await call("/status").catch(() => false)); tries++) await sleep(200);

  const { sessionId, capabilities } = await call("/session", { capabilities: {} });
  const send = (path, ...rest) => call(`/session/${sessionId}${path}`, ...rest);
  const act = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });
  const moveTo = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  const stroke = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
  await send("/window/rect", { width: SIZE.width, height: SIZE.height + 60 });
  await send("/timeouts", { script: 120_000 });
  return {
    name: `WebKitGTK ${capabilities.browserVersion}`,
    open: (url) => send("/url", { url }),
    run: (script, ...args) => send("/execute/sync", { script: `return (${script})(...arguments)`, args }),
    drag: (from, to = from) =>
      act("pointer", [moveTo(from), { type: "pointerDown", button: 0 }, moveTo(to), { type: "pointerUp", button: 0 }]),
    key: (name) => act("key", stroke(KEYS[name])),
    type: (text) => act("key", [...text].flatMap(stroke)),
    screenshot: () => send("/screenshot"),
    async close() {
      await send("", undefined, "DELETE");
      process.kill(-server.pid);
    },
  };
}
