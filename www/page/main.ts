import type { PosteriorLab } from "../element/index.js";
import { keepSceneInAddress } from "./address.js";
import { toFragment } from "./link.js";
import { toast } from "./toast.js";

const lab = document.querySelector("posterior-lab") as PosteriorLab;
keepSceneInAddress(lab);

// This page has one figure, so undo is its own even when nothing has the focus.
addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isElsewhere = (event.target as Element).closest("dialog, input, textarea");
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isElsewhere) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) lab.redo();
  else lab.undo();
});

document.getElementById("copy-link")?.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(`${location.href.split("#")[0]}#${await toFragment(lab.scene)}`);
    toast("Link copied.");
  } catch (error) {
    toast((error as Error).message);
  }
});
