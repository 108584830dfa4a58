import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { bundle, cssAsText } from "./bundle.mjs";
import { listCrates } from "./crates.mjs";
import { buildLessons } from "./lessons.mjs";
import { licences } from "./licences.mjs";
import { run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";

const INPUTS = [
  "www",
  "index.html",
  "embed.html",
  "lessons.html",
  "lessons",
  "scripts",
  "LICENSE",
  "package-lock.json",
  "tsconfig.json",
];

/** A server that renders pages imports the element's script too, and has no elements to define. */
const ONLY_IN_BROWSERS = { banner: { js: "if(globalThis.customElements)(()=>{" }, footer: { js: "})();" } };

/** The font is inside, because a sandboxed frame may not fetch one, and the offline file has nowhere to. */
const FONT_INSIDE = { loader: { ".woff2": "dataurl" } };

/** Bundles `www` into `dist`. */
export async function buildSite() {
  await listCrates();
  await unlessCurrent("dist/.stamp", INPUTS, async () => {
    say("Bundling the site");
    const sources = [];
    const add = async (entryPoints, options) => sources.push(...(await bundle(entryPoints, options)));

    rmSync("dist", { recursive: true, force: true });
    await add({ index: "www/index.ts" }, { format: "esm" });
    await add({ "posterior-lab": "www/element/index.ts" }, { plugins: [cssAsText], ...ONLY_IN_BROWSERS });
    // Classic scripts, because `file://` allows no modules.
    await add({ page: "www/page/main.ts" });
    await add({ page: "www/page/page.css" }, FONT_INSIDE);
    await add({ embed: "www/page/embed.ts" });
    await add({ embed: "www/page/embed.css" }, FONT_INSIDE);
    await add({ offline: "www/page/offline.ts" });
    writeOfflineParts();
    cpSync("embed.html", "dist/embed.html");
    cpSync("index.html", "dist/index.html");
    cpSync("www/page/icon.svg", "dist/icon.svg");
    await buildLessons(add);
    writeFileSync("dist/licences.txt", licences(sources));
    writeTypes();
  });
}

/** What an offline HTML file holds, as a script: under `file://` that is the only kind of file that a page can read. */
function writeOfflineParts() {
  const read = (name) => readFileSync(`dist/${name}`, "utf8");
  const script = read("posterior-lab.js") + read("offline.js");
  const style = read("embed.css");
  writeFileSync("dist/offline.js", `document.currentScript.parts = ${JSON.stringify({ script, style })};\n`);
}

function writeTypes() {
  run(
    "npx",
    "tsc",
    "--noEmit",
    "false",
    "--noCheck",
    "--declaration",
    "--emitDeclarationOnly",
    "--outDir",
    "dist/types",
  );
  // A user's own `lib` may lack Symbol.dispose and the DOM. The glue's loader is no part of the API.
  const glue = readFileSync("www/generated/core.d.ts", "utf8").replace(
    /^export type InitInput\b.*(?=^export type Method)/ms,
    "",
  );
  writeFileSync("dist/types/generated/core.d.ts", `/// <reference lib="esnext.disposable" />\n${glue}`);
  // Inner modules name these. An empty interface merges with the DOM's own, where there is one.
  const stubs = ["AbortSignal", "HTMLCanvasElement"].map((name) => `  interface ${name} {}\n`).join("");
  writeFileSync("dist/index.d.ts", `export * from "./types/index.js";\n\ndeclare global {\n${stubs}}\n`);
}
