// Keeps the scene in the URL's fragment.

import { storedJson } from "../core/storage.js";
import type { PosteriorLab, Scene } from "../element/index.js";
import { words } from "../words/page.js";
import { messageOf } from "./dialog.js";
import { fromFragment, toFragment } from "./link.js";
import { clearToast, toast } from "./toast.js";

/** Safari allows 100 changes of address in 30 seconds, which a held key could exceed. */
const MILLISECONDS_BETWEEN_WRITES = 350;

const linkToHere = document.querySelector("a[aria-current]") as HTMLAnchorElement;

async function sceneIn(fragment: string): Promise<Scene> {
  return fragment ? ((await fromFragment(fragment)) as Scene) : {};
}

/** An entry in the history. */
interface Entry {
  fragment: string;
  /** The fragment that the tab first opened, which Reset returns to even after a reload. */
  home: string;
  /** The present scene's JSON, if it is too large for the fragment or newer than it. */
  scene?: string;
}

/** The entry that this page had when it was last left, in this tab. */
const leftEntry = storedJson<Entry>("left", "sessionStorage");

const isReload = (): boolean =>
  performance.getEntriesByType("navigation").some((entry) => (entry as PerformanceNavigationTiming).type === "reload");

function isFromOtherPage(): boolean {
  // Under `file://` there is no referrer, so any visit may be from the site's other pages.
  if (location.protocol === "file:") return true;
  const others = document.querySelectorAll<HTMLAnchorElement>("nav a:not([aria-current])");
  // Some hosts serve a page without its extension.
  return [...others].some(({ href }) => document.referrer.startsWith(href.replace(/\.html$/, "")));
}

function presentEntry(): Entry {
  const fragment = location.hash.slice(1);
  return { home: fragment, ...history.state, fragment };
}

/** A reload, and the way back from the site's other pages, go on from where the page was left. */
function firstEntry(): Entry {
  const entry = presentEntry();
  const left = leftEntry.read();
  const goesOn = isReload() ? left?.home === entry.home : !history.state && !entry.fragment && isFromOtherPage();
  return left && goesOn ? left : entry;
}

async function open(lab: PosteriorLab, entry: Entry): Promise<void> {
  const { fragment, home, scene } = entry;
  clearToast();
  write(entry);
  try {
    const present = scene ? JSON.parse(scene) : sceneIn(fragment);
    // The element waits for both, so the default scene never shows in between. Their faults are told below.
    const scenes = Promise.all([sceneIn(home), present]);
    lab.scene = scenes.then(([first]) => first).catch(() => ({}));
    await Promise.all([scenes, lab.ready()]);
    if (scene || home !== fragment) lab.edit(await present);
  } catch (error) {
    // The user may have gone to another entry meanwhile.
    if (fragment !== presentEntry().fragment) return;
    lab.scene = {};
    write({ home: "", fragment });
    if (fragment) toast(words.badLink(messageOf(error)));
  }
}

function write({ fragment, ...state }: Entry): void {
  try {
    history.replaceState(state, "", fragment ? `#${fragment}` : location.pathname + location.search);
  } catch {
    // A sandboxed frame may not change its address, and has no use for one.
  }
  linkToHere.hash = fragment;
}

export function keepSceneInAddress(lab: PosteriorLab): void {
  let pending: Promise<unknown> = Promise.resolve();
  let address: "current" | "queued" | "writing" = "current";
  const save = async (): Promise<void> => {
    address = "writing";
    const { scene } = lab;
    // A scene too large for a link leaves none, rather than one that opens an older scene.
    const fragment = await toFragment(scene).catch(() => "");
    write({ fragment, home: history.state?.home ?? "", scene: fragment ? undefined : JSON.stringify(scene) });
    if (address === "writing") address = "current";
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_WRITES));
  };
  lab.addEventListener("change", ({ target }) => {
    if (target !== lab || address === "queued") return;
    address = "queued";
    pending = pending.then(save);
  });
  // The link is for a new tab. To follow it in this one would only lose the steps of undo.
  linkToHere.addEventListener("click", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.shiftKey)) event.preventDefault();
  });
  addEventListener("hashchange", () => open(lab, presentEntry()));
  open(lab, firstEntry());
  addEventListener("pagehide", () => {
    leftEntry.write(address === "current" ? presentEntry() : { ...presentEntry(), scene: JSON.stringify(lab.scene) });
  });
  // From here on it goes stale, and after a crash no newer one would replace it.
  addEventListener("pageshow", () => leftEntry.write());
}
