// Models need no freeing. Finalisers never run during a loop of fits, so the garbage collector could not free them one
// by one. It can collect a whole instance of the core, though, once no model refers to that. So when models have
// filled an instance, new ones go into the next.

import { compileCore } from "../core/load.js";
import { newGlue } from "../generated/glue.js";

type Core = ReturnType<typeof newGlue>;

/** In bytes. Beyond this, an instance may grow to twice what its first fit needed. */
const ROOM_FOR_MODELS = 8e6;

const module = await compileCore();
let core = newGlue();
let { memory } = await core.default({ module_or_path: module });
let limit: number | undefined;

export const currentCore = (): Core => core;

/** Runs work that leaves a model in the core. */
export function withRoom<T>(work: (core: Core) => T): T {
  if (memory.buffer.byteLength > (limit ?? Infinity)) moveOn();
  const result = work(core);
  limit ??= ROOM_FOR_MODELS + 2 * memory.buffer.byteLength;
  return result;
}

function moveOn(): void {
  limit = undefined;
  try {
    const next = newGlue();
    ({ memory } = next.initSync({ module }));
    core = next;
  } catch {
    // A browser allows about a hundred instances at once. If models keep so many alive, this one grows instead.
  }
}
