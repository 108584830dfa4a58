// Keeps the scene in the URL's fragment.

import type { PosteriorLab, Scene } from "../element/index.js";
import { messageOf } from "./dialog.js";
import { fromFragment, toFragment } from "./link.js";
import { toast } from "./toast.js";
import { words } from "./words.js";

/** Safari allows 100 changes of address in 30 seconds, which a held key could exceed. */
const MILLISECONDS_BETWEEN_WRITES = 350;

async function sceneIn(fragment: string): Promise<Scene> {
  return fragment ? ((await fromFragment(fragment)) as Scene) : {};
}

/** What an entry in the history keeps beside its address. */
interface Kept {
  /** The fragment that the tab first opened, which Reset returns to even after a reload. */
  home: string;
  /** The present scene's JSON, if it is too large for the address. */
  scene?: string;
}

async function open(lab: PosteriorLab): Promise<void> {
  const fragment = location.hash.slice(1);
  const kept: Kept = history.state ?? { home: fragment };
  try {
    const present = kept.scene ? JSON.parse(kept.scene) : sceneIn(fragment);
    // The element waits for both, so the default scene never shows in between. Their faults are told below.
    const scenes = Promise.all([sceneIn(kept.home), present]);
    lab.scene = scenes.then(([first]) => first).catch(() => ({}));
    await Promise.all([scenes, lab.ready()]);
    if (kept.scene || kept.home !== fragment) lab.edit(await present);
    write(kept, fragment);
  } catch (error) {
    lab.scene = {};
    write({ home: "" }, fragment);
    if (fragment) toast(words.badLink(messageOf(error)));
  }
}

function write(kept: Kept, fragment: string): void {
  try {
    history.replaceState(kept, "", fragment ? `#${fragment}` : location.pathname + location.search);
  } catch {
    // A sandboxed frame may not change its address, and has no use for one.
  }
}

export function keepSceneInAddress(lab: PosteriorLab): void {
  let pending: Promise<unknown> = Promise.resolve();
  let isDue = false;
  const save = async (): Promise<void> => {
    isDue = false;
    const { scene } = lab;
    // A scene too large for a link leaves none, rather than one that opens an older scene.
    const fragment = await toFragment(scene).catch(() => "");
    write({ home: history.state?.home ?? "", scene: fragment ? undefined : JSON.stringify(scene) }, fragment);
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_WRITES));
  };
  lab.addEventListener("change", ({ target }) => {
    if (target !== lab || isDue) return;
    isDue = true;
    pending = pending.then(save);
  });
  addEventListener("hashchange", () => open(lab));
  open(lab);
}
