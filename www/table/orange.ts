// Orange's headers: a row each of names, types and flags, or one row of names such as "cD#ill".

import { isNumber } from "../core/number.js";
import { words } from "../words/table.js";
import type { Heading, Row } from "./rows.js";

const CONTINUOUS = /^(c|continuous|n|numeric)$/;
const OTHER_TYPE = /^(d|discrete|categorical|s|string|text|t|time)$/;
const FLAG = /^(|c|class|m|meta|i|ignore|w|weight|.+=.*)$/;
const PREFIXED = /^([cmiw]?[CDST]|[CDST]?[cmiw])#(\S.*)$/;

const flagsIn = (cell = ""): string[] => cell.split(/(?<!\\) /);

function heading(name: string, flags: string[]): Heading {
  const has = (flag: string) => flags.includes(flag) || flags.includes(flag[0]);
  if (has("weight")) throw new Error(words.weights(name));
  return { name, role: has("class") ? "label" : has("meta") || has("ignore") ? "aside" : undefined };
}

/** A name from a header of one row, less its prefix if it has one. */
export function prefixedHeading(cell: string): Heading {
  const [, prefix = "", name = cell] = PREFIXED.exec(cell) ?? [];
  return heading(name, [...prefix]);
}

/** The header of three rows and the index of the first row of data, if the table begins so. */
export function findOrangeHeader([names, types, third]: Row[]): { headings: Heading[]; first: number } | undefined {
  if (!third || names.cells.every(isNumber)) return undefined;
  // A discrete column's type may be the list of its values, or be left blank.
  const isType = (cell: string) => CONTINUOUS.test(cell) || OTHER_TYPE.test(cell) || cell === "" || cell.includes(" ");
  if (!types.cells.every(isType)) return undefined;

  const hasFlags = third.cells.every((cell) => flagsIn(cell).every((flag) => FLAG.test(flag)));
  // Without flags, the third row is blank and so gone, and the types must be borne out by the data.
  const isBorneOut = types.cells.some((cell, i) => CONTINUOUS.test(cell) && isNumber(third.cells[i] ?? ""));
  if (!hasFlags && !isBorneOut) return undefined;
  const headings = names.cells.map((name, i) => heading(name, hasFlags ? flagsIn(third.cells[i]) : []));
  return { headings, first: hasFlags ? 3 : 2 };
}
