import { readdirSync } from "node:fs";
import { run } from "./run.mjs";

const METHODS = "engine/src/methods";

export function rustfmt(...options) {
  // It cannot see the modules that a macro declares, so it is given the methods' files.
  const methods = readdirSync(METHODS, { recursive: true }).filter((file) => file.endsWith(".rs"));
  run("cargo", "fmt", "--all", ...options, "--", ...methods.map((file) => `${METHODS}/${file}`));
}
