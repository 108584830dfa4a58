// The peers are no part of the normal install. They go under target/ when first needed.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { ask, run, say } from "../../scripts/steps/run.mjs";

const HOME = "target/peers";
const PACKAGES = {
  "@kobra-dev/js-regression": "1",
  "@tensorflow/tfjs-backend-wasm": "4",
  "@tensorflow/tfjs-core": "4",
  "cholesky-tools": "0.1",
  "d3-array": "3",
  "d3-regression": "2",
  "gaussian-mixture-model": "1",
  "libsvm-js": "0.2",
  "ml-levenberg-marquardt": "5",
  "ml-matrix": "6",
};

/** Installs the browser libraries, and returns an `import` that finds them. */
export async function installLibraries() {
  const manifest = JSON.stringify({ private: true, dependencies: PACKAGES });
  const importer = `${HOME}/import.mjs`;
  if (!existsSync(importer) || readFileSync(`${HOME}/package.json`, "utf8") !== manifest) {
    say(`Installing the browser libraries in ${HOME}`);
    mkdirSync(HOME, { recursive: true });
    writeFileSync(`${HOME}/package.json`, manifest);
    run("npm", "install", "--prefix", HOME, "--ignore-scripts", "--no-audit", "--no-fund");
    writeFileSync(importer, "export default (name) => import(name);\n");
  }
  return (await import(pathToFileURL(importer))).default;
}

/** A Python that has scikit-learn and LightGBM: the system's, or else one of our own. */
export function installPython() {
  const [system, own] =
    process.platform === "win32"
      ? ["python", `${HOME}/python/Scripts/python`]
      : ["python3", `${HOME}/python/bin/python`];
  const ready = [system, own].find((python) => ask(python, "-c", "import sklearn, lightgbm") !== undefined);
  if (ready) return ready;
  say(`Installing scikit-learn and LightGBM in ${HOME}`);
  run(system, "-m", "venv", `${HOME}/python`);
  run(own, "-m", "pip", "install", "--quiet", "scikit-learn", "lightgbm");
  return own;
}
