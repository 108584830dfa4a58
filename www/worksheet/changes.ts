// Changes to a scene, each under its path, as in `{ "fits.0.degree": 5 }`.

import { isMap } from "../core/json.js";
import type { Scene } from "../core/scene.js";
import { words } from "../words/worksheet.js";

export type Changes = Record<string, unknown>;

type Holder = Record<string, unknown>;

const isHolder = (value: unknown): value is Holder => typeof value === "object" && value !== null;

const inner = (holder: unknown, step: string): unknown =>
  isHolder(holder) && Object.hasOwn(holder, step) ? holder[step] : undefined;

export const valueAt = (root: unknown, path: string): unknown => path.split(".").reduce(inner, root);

/** Copies only what lies on the path, so that two places which share a YAML anchor do not change together. */
function withValue(holder: unknown, [step, ...rest]: string[], value: unknown, path: string): unknown {
  if (step === undefined) return value;
  if (!isHolder(holder)) throw new Error(words.leadsNowhere(path));
  const changed = withValue(inner(holder, step), rest, value, path);
  if (!Array.isArray(holder)) return { ...holder, [step]: changed };
  if (!/^\d+$/.test(step) || Number(step) > holder.length) throw new Error(words.leadsNowhere(path));
  return Object.assign([...holder], { [step]: changed });
}

/** A copy of the scene with the changes made. Null takes one of the scene's own fields away. */
export function changed(scene: Scene, changes: unknown): Scene {
  if (!isMap(changes)) throw new Error(words.badChange);
  const change = (before: unknown, [path, value]: [string, unknown]): unknown =>
    withValue(before, path.split("."), value, path);
  const after = Object.entries(changes).reduce(change, scene) as Scene;
  return Object.fromEntries(Object.entries(after).filter(([, value]) => value !== null));
}

/** The changes that turn one scene into the other, each as deep as both have the same shape. */
export function changesBetween(before: Scene, after: Scene): Changes {
  const between = (from: unknown, to: unknown, path: string): [string, unknown][] => {
    if (JSON.stringify(from) === JSON.stringify(to)) return [];
    if (!isHolder(from) || !isHolder(to) || Array.isArray(from) !== Array.isArray(to)) return [[path, to ?? null]];
    const steps = Object.keys(to);
    const isAlike = Array.isArray(from) ? from.length === to.length : Object.keys(from).every((step) => step in to);
    if (!isAlike || steps.some((step) => step.includes("."))) return [[path, to]];
    return steps.flatMap((step) => between(inner(from, step), to[step], `${path}.${step}`));
  };
  // A view leaves out its kernel when none is selected, which is no change of its shape.
  const padded =
    before.view?.kernel !== undefined && after.view ? { ...after, view: { kernel: undefined, ...after.view } } : after;
  const fields = Object.keys({ ...before, ...after });
  return Object.fromEntries(fields.flatMap((field) => between(inner(before, field), inner(padded, field), field)));
}
