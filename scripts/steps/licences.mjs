// The terms that must go along with our code, and with the packages and crates that are bundled into it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "./run.mjs";

export const CRATES = "www/generated/crates.json";

/** A shorter file is only the path of one that was left out of the package. */
const SHORTEST_LICENCE = 200;

const read = (path) => readFileSync(path, "utf8").replaceAll("\r", "").trim();

/** Of "(MIT OR Apache-2.0) AND Unicode-3.0" we take MIT, and so decline "APACHE". */
function declined(expression) {
  const choices = expression.split(" AND ").map((choice) => choice.replace(/[()]/g, "").split(/ OR |\s*\/\s*/));
  const others = choices.find((choice) => choice.includes("MIT"))?.filter((id) => id !== "MIT") ?? [];
  return others.map((id) => id.split(/[- ]/)[0].toUpperCase());
}

/** A package's licence texts, each as `{ name, text }`. */
export function termsOf({ name, license, authors = [], folder }) {
  const expression = license ?? "";
  const texts = (folder ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name))
    .filter((file) => !declined(expression).some((id) => file.name.toUpperCase().includes(id)))
    .map((file) => read(join(folder, file.name)))
    .filter((text) => text.length >= SHORTEST_LICENCE)
    .sort();
  if (texts.length > 0) return texts.map((text) => ({ name, text }));
  if (!/\bMIT\b/.test(expression) || expression.includes(" AND ")) {
    fail(`${name} comes without the text of its licence (${expression}), so the build cannot pass that on.`);
  }
  // Our own licence is MIT too.
  const owners = authors.map((author) => author.replace(/\s*<.*>/, "")).join(", ") || `The authors of ${name}`;
  return [{ name, text: read("LICENSE").replace(/^Copyright.*/m, () => `Copyright (c) ${owners}`) }];
}

function packagesIn(sources) {
  const folders = new Set(sources.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...folders].sort().flatMap((folder) => {
    const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
    return termsOf({ name: `${name} ${version}`, license, folder });
  });
}

/** The licences of a bundle of those source files. */
export function licences(sources) {
  const hasCore = sources.some((path) => path.endsWith("-wasm.ts"));
  return licencesOf([...packagesIn(sources), ...(hasCore ? JSON.parse(read(CRATES)) : [])]);
}

/** Our licence and those terms. Each text stands once, under all that it covers. */
export function licencesOf(terms) {
  const ours = { name: "Posterior Lab", text: read("LICENSE") };
  const groups = new Map();
  for (const { name, text } of [ours, ...terms]) {
    const words = text.replace(/\s+/g, " ");
    groups.set(words, { text, names: [...(groups.get(words)?.names ?? []), name] });
  }
  return [...groups.values()].map(({ names, text }) => `${names.join("\n")}\n\n${text}\n`).join("\n----\n\n");
}
