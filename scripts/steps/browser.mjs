import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, say } from "./run.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

function findChrome() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [process.env.CHROME, ...onPath, ...PLACES].find((path) => path && existsSync(path));
}

/** Playwright's options for a Chrome that is here. Without a path, it uses the one that it installed. */
export function launchOptions() {
  return { executablePath: findChrome() };
}

export function installBrowser() {
  if (findChrome()) return;
  say("Installing Chromium");
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-qqy", "chromium");
  } else {
    run("npx", "playwright", "install", "chromium");
  }
}
