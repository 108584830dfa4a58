// Which changes a challenge's figure lets a student make. A file can say anything, and only these are marked.

import type { Control, FullScene, Lock } from "../generated/core.js";

const ALWAYS =
  /^view\.(selected|kernel|mode|curve|overlays|axes|experiment|measure|rate|predictFirst)\b|^fits\.\d+\.(visible|name)$/;

export function isAllowed(path: string, { view, points }: FullScene): boolean {
  const has = (...controls: Control[]): boolean => controls.some((control) => view.controls.includes(control));
  const isFree = (...locks: string[]): boolean => !locks.some((lock) => view.locked.includes(lock as Lock));
  // A preset replaces the world, and rescales all that is in it.
  if (ALWAYS.test(path) || (has("world") && view.locked.length === 0)) return true;

  const [field, index, setting] = path.split(".");
  const seesWorld = view.panels.includes("world") || has("world");
  switch (field) {
    case "classes":
    case "pair":
      if (/\.mean\b/.test(path)) return seesWorld && isFree("means", `class-${index}`);
      if (/\.(sd|correlation)\b/.test(path)) return seesWorld && isFree("spreads", `class-${index}`);
      if (setting === "prior") return has("prior", "world");
      // The list of classes or of components has another length.
      return has("world") && (!/^classes$|\.(density|centered)$/.test(path) || isFree("means", `class-${index}`));
    case "n":
    case "seed":
    case "training":
      return has("sample", "world");
    case "points":
      return isFree("points") && (view.clickAddsPoint || points.length > 0);
    case "decision":
      return isFree("losses") && (view.mode === "decide" || has("experiments"));
    case "fits":
      if (setting === "centers")
        return isFree("centers") && (view.panels.includes("kernels") || has("settings", "fits"));
      return has("fits") || (has("settings") && setting !== undefined && setting !== "method");
    case "view":
      return index === "sketch"
        ? view.predictFirst || has("display")
        : /^class|^clickAddsClass/.test(index) && has("display", "world");
    default:
      return false;
  }
}
