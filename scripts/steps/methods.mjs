import { readFileSync } from "node:fs";
import { initSync, methods } from "../../www/generated/core.js";

initSync({ module: readFileSync(new URL("../../www/generated/core_bg.wasm", import.meta.url)) });

/** The name of every method in the core as last built, so that a new one is tested and timed without being listed. */
export const METHODS = methods().map(([name]) => name);
