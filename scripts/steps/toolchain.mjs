import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { ask, fail, run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";

export const WASM = "wasm32-unknown-unknown";
const RUST = "1.96.0";
/** For what the build installs outside the checkout. */
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "posterior-lab");

export function installPackages() {
  // When npm itself runs the build, as `prepare`, it has just installed them.
  if (process.env.npm_lifecycle_event === "prepare" && existsSync("node_modules/esbuild")) return;
  return unlessCurrent("node_modules/.stamp", ["package-lock.json"], () => {
    say("Installing the JavaScript packages");
    // Without --ignore-scripts, npm would run `prepare` and so start this build again.
    run("npm", "ci", "--ignore-scripts", "--include=dev");
  });
}

function rustIsRecent() {
  const minor = (text, pattern) => Number(text?.match(pattern)?.[1]);
  return (
    minor(ask("rustc", "-V"), / 1\.(\d+)/) >= minor(readFileSync("Cargo.toml", "utf8"), /rust-version = "1\.(\d+)/)
  );
}

function rustIsReady() {
  return rustIsRecent() && existsSync(ask("rustc", "--print", "target-libdir", "--target", WASM) ?? "");
}

/** Puts a Rust that can build wasm on the PATH: the one there, else rustup's, else conda-forge's. */
export function findRust() {
  if (rustIsReady()) return;

  const prefix = join(CACHE, `rust-${RUST}`);
  const bin = join(prefix, process.platform === "win32" ? "Library" : "", "bin");
  if (!existsSync(bin) && ask("rustup", "-V")) {
    say("Adding Rust's WebAssembly target with rustup");
    if (!rustIsRecent()) {
      ask("rustup", "toolchain", "install", RUST);
      process.env.RUSTUP_TOOLCHAIN = RUST;
    }
    ask("rustup", "target", "add", WASM);
    if (rustIsReady()) return;
  }
  if (!existsSync(bin) && ask("micromamba", "--version")) {
    say(`Installing Rust ${RUST} into ${prefix} with micromamba`);
    run("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", `rust=${RUST}`, `rust-std-${WASM}=${RUST}`);
  }
  process.env.PATH = bin + delimiter + process.env.PATH;
  if (!rustIsReady()) {
    fail(`Posterior Lab needs Rust with the ${WASM} target. Install rustup or micromamba, and run this again.`);
  }
}
