import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";
import { findRust, WASM } from "./toolchain.mjs";

const OUT = "www/generated";
const INPUTS = ["src", "Cargo.toml", "Cargo.lock", ".cargo", "scripts/bindgen", "scripts/steps/core.mjs"];

const tool = (name, ...args) =>
  run("cargo", "run", "--locked", "--quiet", "--package", "bindgen", "--bin", name, "--", ...args);

/** Compiles the Rust core into `www/generated`: the wasm, its glue and its types. */
export function buildCore() {
  // QUICK=1 leaves out the slow optimisations, for work on the page.
  const quick = Boolean(process.env.QUICK);
  return unlessCurrent(`${OUT}/.stamp`, quick ? INPUTS : [...INPUTS, "scripts/steps/stamp.mjs"], async () => {
    findRust();
    say("Compiling the Rust core (a few minutes the first time)");
    const profile = quick ? "quick" : "release";
    run("cargo", "build", "--locked", "--lib", "--profile", profile, "--target", WASM);
    const compiled = join(process.env.CARGO_TARGET_DIR ?? "target", WASM, profile, "posterior_lab.wasm");
    tool("bindgen", compiled, OUT);

    const wasm = `${OUT}/core_bg.wasm`;
    if (!quick) {
      say("Optimising the WebAssembly");
      // Functions that stay apart resemble each other, and pack better than when inlined.
      const flags = ["-Os", "--strip-debug", "--one-caller-inline-max-function-size=0"];
      run(process.execPath, "node_modules/binaryen/bin/wasm-opt", ...flags, wasm, "-o", wasm);
    }
    // Base64 hides repeats from a server's gzip, so the wasm is packed before it is inlined.
    tool("pack", wasm, `${wasm}.lzma`);
    writeFileSync(`${OUT}/wasm.ts`, `export const packedWasm: string = "${readFileSync(`${wasm}.lzma`, "base64")}";\n`);

    const core = await import(pathToFileURL(`${OUT}/core.js`));
    core.initSync({ module: readFileSync(wasm) });
    writeFileSync(`${OUT}/methods.ts`, core.methodTypes());
  });
}
