// The Python package. Nothing that `npm start` or `npm test` runs comes here.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundle, cssAsText } from "./bundle.mjs";
import { remappings } from "./core.mjs";
import { linkedCrates } from "./crates.mjs";
import { licencesOf, termsOf } from "./licences.mjs";
import { ask, fail, run, say } from "./run.mjs";
import { unlessCurrent } from "./stamp.mjs";
import { CACHE, findRust } from "./toolchain.mjs";

export const CRATE = "posterior-lab-python";
const GENERATED = "python/posterior_lab/generated";
const WHEELS = "target/wheels";

/** Each checkout has an environment of its own, outside it, so that the tests see only what the wheel installs. */
const ENVIRONMENT = join(CACHE, `python-${createHash("sha256").update(resolve()).digest("hex").slice(0, 12)}`);
const isWindows = process.platform === "win32";
export const PYTHON = join(ENVIRONMENT, isWindows ? "Scripts/python.exe" : "bin/python");

export const python = (...args) => run(PYTHON, "-m", ...args);
const pip = (...args) => python("pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check", ...args);

/** Installs the packages for `build` or for `test`, unless they are there. */
export function installPythonPackages(purpose) {
  if (!existsSync(PYTHON)) {
    const isRecent = (name) => ask(name, "-c", "import sys; assert sys.version_info >= (3, 10)") !== undefined;
    const system = ["python3", "python"].find(isRecent) ?? fail("The Python package needs Python 3.10 or later.");
    run(system, "-m", "venv", "--clear", ENVIRONMENT);
  }
  const requirements = `python/requirements-${purpose}.txt`;
  return unlessCurrent(join(ENVIRONMENT, `.${purpose}`), [requirements], () => {
    say(`Installing the Python packages for the ${purpose} into ${ENVIRONMENT}`);
    pip("--requirement", requirements);
  });
}

/** Builds the wheel for this platform, once the core is built. Returns its path. */
export async function buildWheel() {
  findRust();
  await installPythonPackages("build");
  say("Building the wheel");
  const host = ask("rustc", "--print", "host-tuple");
  const crates = linkedCrates(CRATE, host);
  await bundle({ widget: "www/notebook/widget.ts" }, { outdir: GENERATED, format: "esm", plugins: [cssAsText] });
  writeFileSync(`${GENERATED}/licences.txt`, licencesOf(crates.flatMap(termsOf)));

  rmSync(WHEELS, { recursive: true, force: true });
  // maturin reads this before it adds flags of its own. The separator lets a path hold spaces.
  process.env.CARGO_ENCODED_RUSTFLAGS = remappings(crates).join("\x1f");
  python("maturin", "build", "--manifest-path", "python/Cargo.toml", "--interpreter", PYTHON, "--out", WHEELS);
  delete process.env.CARGO_ENCODED_RUSTFLAGS;
  return join(WHEELS, readdirSync(WHEELS)[0]);
}

/** Puts a new wheel into the environment, with all that the tests need. */
export async function installWheel() {
  await installPythonPackages("test");
  const wheel = await buildWheel();
  python("pip", "uninstall", "--quiet", "--yes", "posterior-lab");
  pip(wheel);
}
