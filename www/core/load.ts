import init from "../generated/core.js";
import { deflatedWasm } from "../generated/wasm.js";

let loading: Promise<unknown> | undefined;

/** Starts the one wasm instance. It comes from inside the script, because `file://` allows no fetch. */
export function loadCore(): Promise<unknown> {
  loading ??= inflate(deflatedWasm).then((bytes) => init({ module_or_path: bytes }));
  return loading;
}

async function inflate(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}
