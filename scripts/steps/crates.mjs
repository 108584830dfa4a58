import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CRATES, termsOf } from "./licences.mjs";
import { say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";
import { findRust, WASM } from "./toolchain.mjs";

const INPUTS = [
  "Cargo.toml",
  "engine/Cargo.toml",
  "Cargo.lock",
  "scripts/steps/crates.mjs",
  "scripts/steps/licences.mjs",
];

/** Cargo does not list it, but it is in the wasm. */
const STANDARD_LIBRARY = {
  name: "The Rust standard library",
  license: "MIT OR Apache-2.0",
  authors: ["The Rust Project Contributors"],
};

const cargo = (...args) =>
  execFileSync("cargo", [...args, "--locked", "--quiet"], { encoding: "utf8", maxBuffer: 1e8 });

/** The crates from elsewhere that are linked into one of ours: by default, into the wasm. */
export function linkedCrates(ours = "posterior-lab", target = WASM) {
  // The tree knows what is linked, and the metadata where its source is.
  const edges = ["--edges", "normal,no-proc-macro", "--target", target];
  const tree = cargo("tree", "--package", ours, "--prefix", "none", ...edges);
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target));
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, name: `${crate.name} ${crate.version}`, folder: dirname(crate.manifest_path) }));
}

/** Writes those down with their terms, so that later builds need no Rust. */
export function listCrates() {
  return unlessCurrent(`${CRATES}.stamp`, INPUTS, () => {
    findRust();
    say("Collecting the crates' licences");
    writeFileSync(CRATES, JSON.stringify([STANDARD_LIBRARY, ...linkedCrates()].flatMap(termsOf)));
  });
}
