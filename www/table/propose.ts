// The columns that the user most likely wants.

import { MAX_CLASSES } from "../generated/constants.js";
import { words } from "../words/table.js";
import type { Column, Sheet } from "./sheet.js";

const LABEL_NAME = /^(y|label|class|target|outcome|result|response|species|type|diagnosis|survived)$/i;
const ID_NAME = /^(#|no\.?|nr\.?|index|obs|row|rownames|case|subject|unnamed: 0)$|(^|[ _.-])id$|^id[ _.-]/i;

const valuesIn = (column: Column): number => column.labels?.length ?? Number.POSITIVE_INFINITY;

function isId({ name, preview }: Column): boolean {
  const first = Number(preview[0]);
  const countsRows = (first === 0 || first === 1) && preview.every((cell, i) => Number(cell) === first + i);
  return ID_NAME.test(name) || /[a-z]I[dD]$/.test(name) || (countsRows && preview.length > 2);
}

/** From the best down, and from left to right among equals. */
const ranked = (columns: Column[], merit: (column: Column) => number): Column[] =>
  columns.toSorted((a, b) => merit(b) - merit(a));

/** Throws if no column could be the label, or none a feature. */
export function proposeColumns({ columns, rows }: Sheet): { features: string[]; label: string } {
  // pandas and R write row names first, as the only column without a heading.
  const isRowNames = ({ index, hasHeading }: Column) => index === 0 && !hasHeading && columns[1].hasHeading;
  const named = columns.filter((column) => !isId(column) && !isRowNames(column) && column.role !== "aside");
  const usable = columns.filter(({ kind }) => kind === "number" || kind === "yes-no");
  const labelMerit = (column: Column): number =>
    64 * Number(column.role === "label") +
    32 * Number(usable.some((other) => other !== column)) +
    16 * Number(valuesIn(column) >= 2 && valuesIn(column) <= MAX_CLASSES) +
    8 * Number(LABEL_NAME.test(column.name)) +
    4 * Number(["text", "yes-no"].includes(column.kind) || valuesIn(column) === 2) +
    3 * Number(column === named.at(-1)) +
    2 * Number(column === named[0]) -
    valuesIn(column) / rows.length;
  const [label] = ranked(
    // A column's second class may be called NA.
    columns.filter(({ labels, missing }) => labels && labels.length + missing.length >= 2),
    labelMerit,
  );
  if (!label) throw new Error(words.noLabel);

  const others = (kind: Column["kind"]) => columns.filter((column) => column.kind === kind && column !== label);
  const varied = (kind: Column["kind"]) =>
    others(kind).filter((column) => named.includes(column) && valuesIn(column) > 1);
  const measured = varied("number").length > 0 ? varied("number") : varied("yes-no");
  const features =
    measured.length > 0 ? ranked(measured, (column) => Number(valuesIn(column) > MAX_CLASSES)) : others("number");
  if (features.length === 0) throw new Error(words.noFeature);
  return { features: features.slice(0, measured.length > 0 ? 2 : 1).map(({ name }) => name), label: label.name };
}
