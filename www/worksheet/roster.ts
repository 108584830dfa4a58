// Which of a class's files count, and under which names.

import { words } from "../words/worksheet.js";
import type { HandIn } from "./answers.js";
import type { Mark } from "./marks.js";
import { plainName } from "./vary.js";

export interface Row {
  file: string;
  handIn: HandIn;
  /** The name, with the id or the file if another row has that name too. */
  name: string;
  marks: Mark[];
}

export interface Table {
  rows: Row[];
  /** The files that have no row, each with the reason. */
  refused: { file: string; reason: string }[];
  /** A sentence for each name whose rows may or may not be one student's. */
  doubts: string[];
}

/** Without what could reorder a line, or hide a formula from the CSV's guard: control codes and full-width signs. */
const legible = (name: string): string =>
  name
    .replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ")
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .trim() || words.unnamed;

/** The same for two files only if they are surely one student's. Where no browser is named, only the same answers are. */
const authorOf = ({ handIn: { id, name, browser, answers } }: Row): string =>
  JSON.stringify(id ? [id] : [plainName(name), browser ?? answers]);

function groupsOf(rows: Row[], keyOf: (row: Row) => string): Row[][] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.set(keyOf(row), [...(groups.get(keyOf(row)) ?? []), row]);
  return [...groups.values()];
}

/** Adds a label to the name of each row that shares it with another. */
const toldApart = (rows: Row[], labelOf: (row: Row, place: number) => string): Row[] =>
  groupsOf(rows, ({ name }) => plainName(name)).flatMap((group) =>
    group.length === 1 ? group : group.map((row, i) => ({ ...row, name: `${row.name} (${legible(labelOf(row, i))})` })),
  );

/** Of one student's files, the one handed in last counts. Any other file has a row, whatever its name. */
export function rosterOf(marked: Row[]): Table {
  const latestFirst = marked.toSorted((a, b) => Date.parse(b.handIn.time) - Date.parse(a.handIn.time));
  const students = groupsOf(latestFirst, authorOf);
  const refused = students.flatMap(([kept, ...earlier]) =>
    earlier.map(({ file, name }) => ({ file, reason: words.file.duplicate(name, kept.file) })),
  );
  const counted = students.map(([row]) => ({ ...row, name: legible(row.name) }));
  const doubts = groupsOf(counted, ({ name }) => plainName(name))
    .filter((group) => group.length > 1 && group.some(({ handIn }) => !handIn.id))
    .map((group) => words.namesakes(group[0].name, group.length));
  const labelled = toldApart(counted, ({ handIn, file }) => handIn.id || file);
  const rows = toldApart(labelled, (_, place) => String(place + 1));
  const { compare } = new Intl.Collator("en", { numeric: true });
  return { rows: rows.sort((a, b) => compare(a.name, b.name)), refused, doubts };
}
