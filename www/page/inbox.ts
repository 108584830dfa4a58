// Figures on their way from the lab to the worksheet. The lab's page leaves them in the storage, and the editor writes them in.

import { isMap } from "../core/json.js";
import { remember, storedJson, watch } from "../core/storage.js";
import type { FullScene } from "../generated/core.js";

const KEY = "worksheet:inbox";

function waiting(): FullScene[] {
  const scenes = storedJson<FullScene[]>(KEY).read();
  return Array.isArray(scenes) ? scenes.filter((scene) => isMap(scene)) : [];
}

/** Says whether the browser kept it. */
export function addToInbox(scene: FullScene): boolean {
  const before = waiting();
  const isKept = remember(KEY, JSON.stringify([...before, scene]));
  if (!isKept) remember(KEY, JSON.stringify(before));
  return isKept;
}

/** Hands over what is waiting now, and what has come by the time that the page is next looked at. */
export function emptyInbox(take: (scenes: FullScene[]) => void): void {
  const empty = (): void => {
    const scenes = document.hidden ? [] : waiting();
    if (scenes.length === 0) return;
    remember(KEY);
    take(scenes);
  };
  watch(KEY, empty);
  document.addEventListener("visibilitychange", empty);
  empty();
}
