// A scene as a URL fragment: "v1-", its JSON deflated and in base64url, then "z".
// Markdown and mail clients leave a last "-" or "_" out of a link, so every fragment ends in a letter.

import type { Scene } from "../core/scene.js";

const FRAGMENT = /^v1-([\w-]+)z$/;
/** Holds any scene without `data`. */
const MAX_CHARACTERS = 80_000;
const MAX_JSON_BYTES = 2_000_000;

const TOO_LARGE =
  "This scene holds too much data for a link. Share a scene file or the offline HTML file instead: Save scene is under Export, and Offline file under Embed.";
const DAMAGED = "This link is damaged or cut short. Copy the whole of it, or ask for it again.";

/** The fragment that holds a scene, without its "#". */
export async function toFragment(scene: Scene): Promise<string> {
  const json = new Blob([JSON.stringify(scene)]);
  if (json.size > MAX_JSON_BYTES) throw new Error(TOO_LARGE);
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  if (deflated.byteLength > MAX_CHARACTERS) throw new Error(TOO_LARGE);
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `v1-${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}z`;
  if (fragment.length > MAX_CHARACTERS) throw new Error(TOO_LARGE);
  return fragment;
}

/** What a fragment holds, with or without its "#". The core checks that it is a scene. */
export async function fromFragment(fragment: string): Promise<unknown> {
  // Mail wraps long lines, and a link takes on the punctuation of the sentence that it ends.
  const text = fragment.slice(0, 2 * MAX_CHARACTERS).replace(/^#|\s|%(20|0A|0D)|[.,;:!?)>]{1,3}$/gi, "");
  if (text.length > MAX_CHARACTERS) {
    throw new Error(`This link is too long: a link has at most ${MAX_CHARACTERS.toLocaleString("en")} characters.`);
  }
  if (/^v[2-9]-/.test(text)) throw new Error("This link is from a newer release of Posterior Lab than this page.");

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
    const expands = `This link expands to more than ${MAX_JSON_BYTES / 1e6} MB, the most that a link may hold.`;
    throw new Error(size > MAX_JSON_BYTES ? expands : DAMAGED, { cause });
  }
}
