import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";
import { findRust, WASM } from "./toolchain.mjs";

const OUT = "www/generated";
const WHOLE = `${OUT}/core_bg.wasm`;
const INPUTS = ["src", "Cargo.toml", "Cargo.lock", ".cargo", "scripts/bindgen", "scripts/steps/core.mjs"];

/** A panic ends in a trap, and its message goes nowhere. Trapping at once drops the code that builds the messages. */
const PANICS = [
  "core::panicking::",
  "core::option::expect_failed",
  "core::option::unwrap_failed",
  "core::result::unwrap_failed",
  "core::slice::index::slice_index_fail",
  "core::str::slice_error_fail",
  "alloc::raw_vec::handle_error",
  "alloc::alloc::handle_alloc_error",
];

/** Each script holds its own copy of the core, without what only the other calls. */
const UNUSED_BY = {
  api: ["corelab_", "easel_", "methodTypes"],
  element: ["coremodel_", "evaluate", "repeat", "methodTypes", "model::thaw", "Freeze>::freeze"],
};

/** Far below LLVM's own thresholds. That saves a twentieth of the download, and costs the fits about as much time. */
const INLINING = ["-Cllvm-args=-inline-threshold=15", "-Cllvm-args=-inlinehint-threshold=40"];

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
  say("Compiling the Rust core (a few minutes the first time)");
  // Cargo optimises across crates only if a cdylib is all that it builds.
  run(
    "cargo",
    "rustc",
    "--locked",
    "--crate-type",
    "cdylib",
    "--lib",
    "--profile",
    profile,
    "--target",
    WASM,
    "--",
    ...INLINING,
  );
  tool("bindgen", join(process.env.CARGO_TARGET_DIR ?? "target", WASM, profile, "posterior_lab.wasm"), OUT);

  const core = await import(pathToFileURL(`${OUT}/core.js`));
  core.initSync({ module: readFileSync(WHOLE) });
  writeFileSync(`${OUT}/methods.ts`, core.methodTypes());

  for (const [script, unused] of Object.entries(UNUSED_BY)) {
    say(`Packing the ${script}'s WebAssembly`);
    const wasm = `${OUT}/${script}.wasm`;
    tool("trim", WHOLE, wasm, ...PANICS, ...unused);
    if (profile === "release") run(process.execPath, "node_modules/binaryen/bin/wasm-opt", ...SHRINK, wasm, "-o", wasm);
    // Base64 hides repeats from a server's gzip, so the wasm is packed before it is inlined.
    tool("pack", wasm, `${wasm}.lzma`);
    const packed = readFileSync(`${wasm}.lzma`, "base64");
    writeFileSync(`${OUT}/${script}-wasm.ts`, `export const packedWasm: string = "${packed}";\n`);
  }
}
