// Keeps the scene in the URL's fragment.

import type { PosteriorLab, Scene } from "../element/index.js";
import { fromFragment, toFragment } from "./link.js";
import { toast } from "./toast.js";

/** Safari allows 100 changes of address in 30 seconds, which a held key could exceed. */
const MILLISECONDS_BETWEEN_WRITES = 350;

async function sceneIn(fragment: string): Promise<Scene> {
  return fragment ? ((await fromFragment(fragment)) as Scene) : {};
}

/** Opens the address's scene. After a reload, Reset still returns to the scene that the tab first opened. */
async function open(lab: PosteriorLab): Promise<void> {
  const fragment = location.hash.slice(1);
  const home: string = history.state?.home ?? fragment;
  try {
    const [first, present] = [await sceneIn(home), await sceneIn(fragment)];
    lab.scene = first;
    await lab.ready();
    if (home !== fragment) lab.edit(present);
    write(home, fragment);
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    lab.scene = {};
    write("", fragment);
    if (fragment) toast(`This link is damaged, so the default scene is shown. ${message}`);
  }
}

function write(home: string, fragment: string): void {
  try {
    history.replaceState({ home }, "", fragment ? `#${fragment}` : location.pathname + location.search);
  } catch {
    // A sandboxed frame may not change its address, and has no use for one.
  }
}

export function keepSceneInAddress(lab: PosteriorLab): void {
  let pending: Promise<unknown> = Promise.resolve();
  let isDue = false;
  const save = async (): Promise<void> => {
    isDue = false;
    // A scene too large for a link leaves none, rather than one that opens an older scene.
    write(history.state?.home ?? "", await toFragment(lab.scene).catch(() => ""));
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
