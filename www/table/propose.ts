// The columns that the user most likely wants.

import { MAX_CLASSES } from "./limits.js";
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
  const hasOwnName = (column: Column) => column.name !== "Column 1" || columns[1].name === "Column 2";
  const named = columns.filter((column) => !isId(column) && hasOwnName(column));
  const labelMerit = (column: Column): number =>
    16 * Number(valuesIn(column) <= MAX_CLASSES) +
    8 * Number(LABEL_NAME.test(column.name)) +
    4 * Number(column.kind === "text" || valuesIn(column) === 2) +
    3 * Number(column === named.at(-1)) +
    2 * Number(column === named[0]) -
    valuesIn(column) / rows.length;
  const [label] = ranked(
    columns.filter((column) => column.labels && column.labels.length >= 2),
    labelMerit,
  );
  if (!label) throw new Error(`No column can be the label: that needs 2 to ${MAX_CLASSES} different values.`);

  const numeric = columns.filter((column) => column.kind === "number" && column !== label);
  const measured = numeric.filter((column) => named.includes(column) && valuesIn(column) > 1);
  const features = measured.length > 0 ? ranked(measured, (column) => Number(valuesIn(column) > MAX_CLASSES)) : numeric;
  if (features.length === 0) {
    throw new Error("No column can be a feature: that needs numbers. Write a date as a number, such as a year.");
  }
  return { features: features.slice(0, measured.length > 0 ? 2 : 1).map(({ name }) => name), label: label.name };
}
