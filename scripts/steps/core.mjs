import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { linkedCrates } from "./crates.mjs";
import { ask, run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";
import { findRust, WASM } from "./toolchain.mjs";

const OUT = "www/generated";
const CORE = `${OUT}/core_bg.wasm`;
const INPUTS = [
  "src",
  "engine",
  "Cargo.toml",
  "Cargo.lock",
  ".cargo",
  "scripts/bindgen",
  "scripts/link",
  "scripts/steps/core.mjs",
];

/**
 * A second round finds more. Functions that stay apart, and lie beside their namesakes, resemble each other and so
 * compress better. The first kilobyte of memory is the far end of Rust's stack, so no pointer leads there, and small
 * offsets can move into the loads and stores.
 */
const SHRINK = [
  "-Os",
  "-Os",
  "--low-memory-unused",
  "--zero-filled-memory",
  "--one-caller-inline-max-function-size=0",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
  "--strip-target-features",
];

/** The element and the API each get the core without the exports that only the others call. */
const UNUSED = {
  element: "constants*,methodType*,complete*,evaluate*,score*,repeat*,*coremodel*",
  api: "constants*,methodType*,corelab*,easel*",
};

/** QUICK=1 leaves out the slow optimisations, for work on the page. */
const profile = process.env.QUICK ? "quick" : "release";

const tool = (name, ...args) =>
  run("cargo", "run", "--locked", "--quiet", "--package", "bindgen", "--bin", name, "--", ...args);

/** Compiles the Rust core into `www/generated`: the wasm, its glue, its types and its constants. */
export function buildCore() {
  return unlessCurrent(`${OUT}/.stamp`, INPUTS, compile, profile);
}

async function compile() {
  findRust();
  say("Compiling the Rust core (a few minutes the first time)");
  // Cargo optimises across crates only if a cdylib is all that it builds.
  const target = ["--package", "link", "--lib", "--crate-type", "cdylib", "--target", WASM];
  run("cargo", "rustc", "--locked", "--profile", profile, "--config", withoutLocalPaths(), ...target);
  const compiled = join(process.env.CARGO_TARGET_DIR ?? "target", WASM, profile, "link.wasm");
  tool("bindgen", compiled, OUT);
  for (const [name, unused] of Object.entries(UNUSED)) writeInlined(name, unused);
  await writeCatalogue();
  await writeGlueFactory();
}

function writeInlined(name, unused) {
  const wasm = profile === "release" ? `${OUT}/${name}.wasm` : CORE;
  if (profile === "release") {
    run(
      process.execPath,
      "node_modules/binaryen/bin/wasm-opt",
      `--remove-exports=${unused}`,
      ...SHRINK,
      CORE,
      "-o",
      wasm,
    );
  }
  // Base64 hides repeats from a server's gzip, so the wasm is compressed before it is inlined.
  tool("gzip", wasm, `${wasm}.gz`);
  writeFileSync(
    `${OUT}/${name}-wasm.ts`,
    `export const gzippedWasm: string = "${readFileSync(`${wasm}.gz`, "base64")}";\n`,
  );
}

/** A panic's message names its source file, and must not name the folders of whoever built it. */
export function remappings(crates) {
  const folders = new Set([ask("rustc", "--print", "sysroot"), ...crates.map(({ folder }) => dirname(folder))]);
  return [...folders].map((folder) => `--remap-path-prefix=${folder}=`);
}

const withoutLocalPaths = () => `target.${WASM}.rustflags=${JSON.stringify(remappings(linkedCrates()))}`;

async function writeCatalogue() {
  const core = await import(pathToFileURL(`${OUT}/core.js`));
  core.initSync({ module: readFileSync(CORE) });
  const constant = ([name, value]) => `export const ${name} = ${JSON.stringify(value)} as const;\n`;
  writeFileSync(`${OUT}/constants.ts`, core.constants().map(constant).join(""));
  appendFileSync(`${OUT}/core.d.ts`, core.methodType());
}

/** The glue holds one instance of the wasm. The API needs several, so it gets the glue inside a function. */
async function writeGlueFactory() {
  const { transform } = await import("esbuild");
  const { code } = await transform(readFileSync(`${OUT}/core.js`), { format: "iife", globalName: "glue" });
  const signature = 'export function newGlue(): typeof import("./core.js")';
  writeFileSync(`${OUT}/glue.ts`, `// @ts-nocheck\n${signature} {\n${code}return glue;\n}\n`);
}
