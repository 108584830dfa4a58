/** The wasm comes from inside the script, because `file://` allows no fetch. */
export async function compileCore(gzippedWasm: string): Promise<WebAssembly.Module> {
  const text = atob(gzippedWasm);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}
