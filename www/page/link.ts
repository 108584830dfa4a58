// A scene or a worksheet as a URL fragment: "v1-", its JSON deflated and in base64url, then "z".
// Markdown and mail clients leave a last "-" or "_" out of a link, so every fragment ends in a letter.

import { words } from "../words/link.js";

const FRAGMENT = /^v1-([\w-]+)z$/;
/** Holds any scene without `data`. */
const MAX_CHARACTERS = 80_000;
const MAX_JSON_BYTES = 2_000_000;

/** The fragment that holds a value, without its "#". */
export async function toFragment(value: object, tooLarge: string = words.tooLarge): Promise<string> {
  const json = new Blob([JSON.stringify(value)]);
  if (json.size > MAX_JSON_BYTES) throw new Error(tooLarge);
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  if (deflated.byteLength > MAX_CHARACTERS) throw new Error(tooLarge);
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `v1-${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}z`;
  if (fragment.length > MAX_CHARACTERS) throw new Error(tooLarge);
  return fragment;
}

/** What a fragment holds, with or without its "#". The caller checks what that is. */
export async function fromFragment(fragment: string): Promise<unknown> {
  // Mail wraps long lines, and a link takes on the punctuation of the sentence that it ends.
  const text = fragment.slice(0, 2 * MAX_CHARACTERS).replace(/^#|\s|%(20|0A|0D)|[.,;:!?)>]{1,3}$/gi, "");
  if (text.length > MAX_CHARACTERS) throw new Error(words.tooLong(MAX_CHARACTERS));
  if (/^v[2-9]-/.test(text)) throw new Error(words.newer);

  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_JSON_BYTES) controller.terminate();
      else controller.enqueue(chunk);
    },
  });
  try {
    const base64 = (FRAGMENT.exec(text)?.[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
    const deflated = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    // Deflate ends in a checksum, so a changed or missing character fails here.
    return await new Response(
      deflated.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).json();
  } catch (cause) {
    throw new Error(size > MAX_JSON_BYTES ? words.expands(MAX_JSON_BYTES / 1e6) : words.damaged, { cause });
  }
}
