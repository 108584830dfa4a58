// The numbers of a figure that the forms offer, each with its name in a formula.

import type { FullScene } from "../generated/core.js";
import { words } from "../words/editor.js";

export type Names = [path: string, label: string][];

const say = words.names;

/** What can vary from student to student. */
export function sceneNames({ classes = [], data, n, fits }: FullScene): Names {
  const ofClasses = classes.flatMap(({ density }, k): Names => {
    const ofPart = (field: "mean" | "sd"): Names => {
      const value = density[0][field];
      const path = `classes.${k}.density.0.${field}`;
      if (!Array.isArray(value)) return [[path, say[field](k)]];
      return value.map((_, axis) => [`${path}.${axis}`, say.along(say[field](k), axis)]);
    };
    return [...ofPart("mean"), ...ofPart("sd"), [`classes.${k}.prior`, say.prior(k)]];
  });
  const ofSample: Names = [
    ["n", say.n],
    ["seed", say.seed],
  ];
  return data ? [] : [...ofClasses, ...(n !== "infinite" && fits.length > 0 ? ofSample : [])];
}

export function scoreNames({ fits, data }: FullScene): Names {
  const ofFits = fits.flatMap(({ name, method }, i) =>
    (["distance", "errorRate", "risk"] as const).map((score): Names[number] => [
      `fits.${i}.${score}`,
      say[score](name ?? say.fit(i, method)),
    ]),
  );
  return data ? [] : [...ofFits, ["truth.bayesError", say.bayesError], ["truth.risk", say.bayesRisk]];
}
