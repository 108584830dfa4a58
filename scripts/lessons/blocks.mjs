// Reads the YAML of a `figure` or `challenge` block.

import { parse } from "yaml";

const KEYS = {
  figure: { needed: ["caption", "scene"], optional: ["phrases", "print"] },
  challenge: { needed: ["task", "scene", "goals", "hint", "moral"], optional: ["rounds", "fields", "curve"] },
};

/** A figure shows the posterior and the scores, and offers nothing that its lesson does not ask for. */
const PLAIN_VIEW = { panels: ["posterior", "scores"], controls: [], clickAddsPoint: false };
const MAPS = ["scene", "phrases", "goals", "fields"];

const isMap = (value) => value?.constructor === Object;

export function readBlock(kind, text) {
  if (!Object.hasOwn(KEYS, kind)) throw new Error(`A fenced block is a figure or a challenge, not "${kind}".`);
  const block = parse(text) ?? {};
  const { needed, optional } = KEYS[kind];
  const known = [...needed, ...optional];
  for (const [key, value] of Object.entries(block)) {
    if (!known.includes(key)) throw new Error(`A ${kind} has no "${key}". It takes ${known.join(", ")}.`);
    if (MAPS.includes(key) && !isMap(value)) throw new Error(`"${key}" must be lines of the form "name: value".`);
    if (key === "rounds" && !Array.isArray(value)) throw new Error('"rounds" must be a list of changes.');
    if (key !== "rounds" && !MAPS.includes(key) && typeof value !== "string") throw new Error(`"${key}" must be text.`);
  }
  const missing = needed.find((key) => !(key in block));
  if (missing) throw new Error(`This ${kind} needs a "${missing}".`);
  if ("fields" in block !== "curve" in block) throw new Error('"fields" and "curve" go together.');
  if ("print" in block && !Object.hasOwn(block.phrases ?? {}, block.print)) {
    throw new Error(`"print" must name one of this figure's phrases, and "${block.print}" is none.`);
  }

  const scene = { points: [], ...block.scene, view: { ...PLAIN_VIEW, ...block.scene.view } };
  const phrases = Object.entries(block.phrases ?? {}).map(([name, changes]) => [name, changed(scene, changes)]);
  const rounds = [scene, ...(block.rounds ?? []).map((changes) => changed(scene, changes))];
  return { ...block, kind, scene, phrases: Object.fromEntries(phrases), rounds };
}

/** A copy of the scene with changes such as `{ "fits.0.degree": 5 }`. */
function changed(scene, changes) {
  if (!isMap(changes)) throw new Error(`A change looks like { fits.0.degree: 5 }, not ${JSON.stringify(changes)}.`);
  const copy = structuredClone(scene);
  for (const [path, value] of Object.entries(changes)) {
    const steps = path.split(".");
    const holder = steps.slice(0, -1).reduce((outer, step) => outer?.[step], copy);
    if (typeof holder !== "object") throw new Error(`"${path}" leads nowhere in this figure's scene.`);
    holder[steps.at(-1)] = value;
  }
  return copy;
}
