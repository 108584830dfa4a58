import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";

const INPUTS = ["www", "index.html", "scripts", "package-lock.json", "tsconfig.json"];

/** Bundles `www` into `dist`. */
export function buildSite() {
  return unlessCurrent("dist/.stamp", INPUTS, async () => {
    say("Bundling the site");
    const { build } = await import("esbuild");
    const bundle = (entryPoints, options) =>
      build({ entryPoints, outdir: "dist", bundle: true, minify: true, target: "es2022", charset: "utf8", ...options });

    rmSync("dist", { recursive: true, force: true });
    await bundle({ index: "www/index.ts" }, { format: "esm" });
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
  // The glue's types name Symbol.dispose, which a user's own `lib` may lack.
  const glue = readFileSync("www/generated/core.d.ts", "utf8");
  writeFileSync("dist/types/generated/core.d.ts", `/// <reference lib="esnext.disposable" />\n${glue}`);
  writeFileSync("dist/index.d.ts", 'export * from "./types/index.js";\n');
}
