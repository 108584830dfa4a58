import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildLessons } from "./lessons.mjs";
import { run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";

const INPUTS = [
  "www",
  "index.html",
  "embed.html",
  "lessons.html",
  "lessons",
  "scripts",
  "package-lock.json",
  "tsconfig.json",
];

/** Bundles `www` into `dist`. */
export function buildSite() {
  return unlessCurrent("dist/.stamp", INPUTS, async () => {
    say("Bundling the site");
    const { build } = await import("esbuild");
    const bundle = (entryPoints, options) =>
      build({ entryPoints, outdir: "dist", bundle: true, minify: true, target: "es2022", ...options });

    rmSync("dist", { recursive: true, force: true });
    await bundle({ index: "www/index.ts" }, { format: "esm" });
    await bundle({ "posterior-lab": "www/element/index.ts" }, { plugins: [cssAsText(build)] });
    // Classic scripts, because `file://` allows no modules.
    await bundle({ page: "www/page/main.ts" });
    await bundle({ page: "www/page/page.css" }, { loader: { ".woff2": "file" } });
    await bundle({ embed: "www/page/embed.ts" });
    // The font is inside, because a sandboxed frame may not fetch one, and the offline file has nowhere to.
    await bundle({ embed: "www/page/embed.css" }, { loader: { ".woff2": "dataurl" } });
    writeOfflineParts();
    cpSync("embed.html", "dist/embed.html");
    cpSync("index.html", "dist/index.html");
    cpSync("www/page/icon.svg", "dist/icon.svg");
    await buildLessons(bundle);
    writeLicences();
    writeTypes();
  });
}

/** Lets a script import a style sheet as its minified text. */
function cssAsText(build) {
  const load = async ({ path }) => {
    const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
    return { contents: outputFiles[0].text, loader: "text" };
  };
  return { name: "css-as-text", setup: (plugin) => plugin.onLoad({ filter: /\.css$/ }, load) };
}

/** What an offline HTML file holds, as a script: under `file://` that is the only kind of file that a page can read. */
function writeOfflineParts() {
  const [script, style] = ["posterior-lab.js", "embed.css"].map((name) => readFileSync(`dist/${name}`, "utf8"));
  writeFileSync("dist/offline.js", `document.currentScript.parts = ${JSON.stringify({ script, style })};\n`);
}

/** The site carries these packages' fonts and code, so it carries their terms. */
function writeLicences() {
  const fonts = ["@fontsource-variable/inter", "@fontsource-variable/stix-two-text", "@fontsource/stix-two-math"];
  const theirs = [...fonts, "lit", "papaparse", "temml", "uqr"].map(
    (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`,
  );
  writeFileSync(
    "dist/licences.txt",
    [`Posterior Lab\n\n${readFileSync("LICENSE", "utf8")}`, ...theirs].join("\n\n----\n\n"),
  );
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
  // The glue's types name Symbol.dispose, which a user's own `lib` may lack.
  const glue = readFileSync("www/generated/core.d.ts", "utf8");
  writeFileSync("dist/types/generated/core.d.ts", `/// <reference lib="esnext.disposable" />\n${glue}`);
  writeFileSync("dist/index.d.ts", 'export * from "./types/index.js";\n');
}
