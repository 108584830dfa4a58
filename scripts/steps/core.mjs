import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fail, run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";
import { findRust, WASM } from "./toolchain.mjs";

const OUT = "www/generated";
const WHOLE = `${OUT}/core_bg.wasm`;
const INPUTS = ["src", "Cargo.toml", "Cargo.lock", ".cargo", "scripts/bindgen", "scripts/steps/core.mjs"];

/** A panic ends in a trap, and its message goes nowhere. Trapping at once drops the code that builds the messages. */
const PANICS = [
  "::panicking::",
  "core::option::expect_failed",
  "core::option::unwrap_failed",
  "core::result::unwrap_failed",
  "core::slice::index::slice_index_fail",
  "core::str::slice_error_fail",
  "core::cell::panic_",
  "::assert_failed",
  "::len_mismatch_fail",
  "::capacity_overflow",
  "alloc::raw_vec::handle_error",
  "alloc::alloc::handle_alloc_error",
];

/** js-sys brings its callbacks' shims along, though the core hands JavaScript no callback. */
const CALLBACKS = "wasm_bindgen::convert::closures::";

/** Each script holds a build of its own, without what only the other calls. Both give the same numbers. */
const SCRIPTS = {
  api: {
    // No page loads this one, so it is built for speed.
    rustc: ["-Copt-level=2"],
    unused: ["corelab_", "easel_", "methodTypes"],
  },
  element: {
    // Far below LLVM's own thresholds. That saves a twentieth of the download, and costs the fits about as much time.
    rustc: ["-Cllvm-args=-inline-threshold=15", "-Cllvm-args=-inlinehint-threshold=40"],
    unused: ["coremodel_", "evaluate", "repeat", "methodTypes", "model::thaw", "Freeze>::freeze"],
  },
};

/** Functions that stay apart, and lie beside their namesakes, resemble each other and so pack better. */
const SHRINK = ["-Os", "--one-caller-inline-max-function-size=0", "--reorder-functions-by-name", "--strip-debug"];

/** QUICK=1 leaves out the slow optimisations, for work on the page. */
const profile = process.env.QUICK ? "quick" : "release";

const tool = (name, ...args) =>
  run("cargo", "run", "--locked", "--quiet", "--package", "bindgen", "--bin", name, "--", ...args);

/** Compiles the Rust core into `www/generated`: the wasm, its glue and its types. */
export function buildCore() {
  return unlessCurrent(`${OUT}/.stamp`, INPUTS, compile, profile);
}

async function compile() {
  findRust();
  const glues = new Set();
  for (const [script, { rustc, unused }] of Object.entries(SCRIPTS)) {
    say(`Compiling the Rust core for the ${script} (a few minutes the first time)`);
    // Cargo optimises across crates only if a cdylib is all that it builds.
    const target = ["--crate-type", "cdylib", "--lib", "--profile", profile, "--target", WASM];
    run("cargo", "rustc", "--locked", ...target, "--", ...(profile === "release" ? rustc : []));
    tool("bindgen", join(process.env.CARGO_TARGET_DIR ?? "target", WASM, profile, "posterior_lab.wasm"), OUT);
    glues.add(readFileSync(`${OUT}/core.js`, "utf8"));
    pack(script, unused);
  }
  if (glues.size > 1) fail("The two builds of the core share their glue, but came out with different ones.");

  const core = await import(pathToFileURL(`${OUT}/core.js`));
  core.initSync({ module: readFileSync(WHOLE) });
  writeFileSync(`${OUT}/methods.ts`, core.methodTypes());
}

function pack(script, unused) {
  const wasm = `${OUT}/${script}.wasm`;
  tool("trim", WHOLE, wasm, ...PANICS, CALLBACKS, ...unused);
  if (profile === "release") run(process.execPath, "node_modules/binaryen/bin/wasm-opt", ...SHRINK, wasm, "-o", wasm);
  // Base64 hides repeats from a server's gzip, so the wasm is packed before it is inlined.
  tool("pack", wasm, `${wasm}.lzma`);
  const packed = readFileSync(`${wasm}.lzma`, "base64");
  writeFileSync(`${OUT}/${script}-wasm.ts`, `export const packedWasm: string = "${packed}";\n`);
}
