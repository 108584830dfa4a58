import { installBrowser } from "./steps/browser.mjs";
import { rustfmt } from "./steps/format.mjs";
import { run, say } from "./steps/run.mjs";
import { findRust, WASM } from "./steps/toolchain.mjs";

await import("./build.mjs");
findRust();
installBrowser();

say("Checking the format, the lints and the types");
rustfmt("--check");
// The Python crate needs Python, so `npm run test:python` lints it.
const crates = ["--workspace", "--exclude", "posterior-lab-python"];
run("cargo", "clippy", "--locked", ...crates, "--all-targets", "--", "--deny", "warnings");
run("cargo", "clippy", "--locked", "--target", WASM, "--", "--deny", "warnings");
run("npx", "biome", "ci", "--error-on-warnings");
run("npx", "tsc");

say("Running the Rust tests");
run("cargo", "test", "--locked");

say("Running the API and browser tests");
run("npx", "playwright", "test");
