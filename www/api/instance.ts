// Models need no freeing. Finalisers never run during a loop of fits, so the garbage collector could not free them one
// by one. It can collect a whole instance of the core, though, once no model refers to that. So when models have
// filled an instance, new ones go into the next.

import { compileCore } from "../core/load.js";
import { gzippedWasm } from "../generated/api-wasm.js";
import { newGlue } from "../generated/glue.js";

type Core = ReturnType<typeof newGlue>;

/** In bytes. An instance is full once its memory exceeds twice what its first fit needed, plus this. */
const ROOM_FOR_MODELS = 8e6;

const module = await compileCore(gzippedWasm);
let core = newGlue();
let { memory } = await core.default({ module_or_path: module });
let limit: number | undefined;

export const currentCore = (): Core => core;

/** Runs work that leaves a model in the core. */
export function withRoom<T>(work: (core: Core) => T): T {
  if (memory.buffer.byteLength > (limit ?? Infinity)) startNextInstance();
  const result = work(core);
  limit ??= ROOM_FOR_MODELS + 2 * memory.buffer.byteLength;
  return result;
}

function startNextInstance(): void {
  limit = undefined;
  try {
    const next = newGlue();
    ({ memory } = next.initSync({ module }));
    core = next;
  } catch {
    // The present instance grows instead. A browser refuses a new one if models keep about a hundred alive, and
    // Chrome before 115 refuses, on its main thread, to instantiate any module over 4 kB synchronously.
  }
}
