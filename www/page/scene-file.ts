import { isTooDeep, MAX_DEPTH } from "../core/json.js";
import type { Scene } from "../core/scene.js";
import type { FullScene } from "../generated/core.js";
import { words } from "../words/page.js";

/** A full table in the plane takes 5 MB, or 12 MB if an editor has indented it. */
const MAX_MEGABYTES = 20;

export const sceneText = (scene: FullScene): string => `${JSON.stringify(scene, null, scene.data ? 0 : 2)}\n`;

/** What a file holds. The core checks that it is a scene. */
export async function readSceneFile(file: Blob): Promise<Scene> {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(words.sceneFile.tooLarge(MAX_MEGABYTES));
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isTooDeep(bytes)) throw new Error(words.sceneFile.tooDeep(MAX_DEPTH));
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new Error(words.sceneFile.notJson((cause as Error).message), { cause });
  }
}
