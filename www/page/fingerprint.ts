import type { Scene } from "../core/scene.js";

/** A short name for a scene, to store things under: 64 bits of FNV-1a. Web Crypto is missing on `http://` sites. */
export function fingerprint(scene: Scene): string {
  const json = JSON.stringify(scene);
  let hash = 0xcbf29ce484222325n;
  for (let i = 0; i < json.length; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(json.charCodeAt(i))) * 0x100000001b3n);
  return hash.toString(36);
}
