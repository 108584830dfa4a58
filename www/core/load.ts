import init from "../generated/core.js";

import { unpack } from "./lzma.js";

let loading: Promise<unknown> | undefined;

/** Starts the one wasm instance. It comes from inside the script, because `file://` allows no fetch. */
export function loadCore(packedWasm: string): Promise<unknown> {
  loading ??= init({ module_or_path: unpack(atob(packedWasm)) });
  return loading;
}
