import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { bundle, cssAsText, FONT_INSIDE, writeOfflineParts } from "./bundle.mjs";
import { listCrates } from "./crates.mjs";
import { licences } from "./licences.mjs";
import { PAGES, writePage } from "./pages.mjs";
import { run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";
import { buildWorksheets } from "./worksheets.mjs";

const INPUTS = ["www", ...PAGES, "lessons", "examples", "scripts", "LICENSE", "package-lock.json", "tsconfig.json"];

/** A server that renders pages imports the element's script too, and has no elements to define. */
const ONLY_IN_BROWSERS = { banner: { js: "if(globalThis.customElements)(()=>{" }, footer: { js: "})();" } };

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
    writeOfflineParts("offline.js", "offline.js", "embed.css");
    writePage("embed.html");
    writePage("index.html");
    cpSync("www/page/icon.svg", "dist/icon.svg");
    await buildWorksheets(add);
    writeFileSync("dist/licences.txt", licences(sources));
    writeTypes();
  });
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
