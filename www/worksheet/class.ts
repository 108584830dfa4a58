// A class's files, as one table of marks.

import { lines } from "../export/csv.js";
import { words } from "../words/worksheet.js";
import { type HandIn, identityOf, readAnswerFile } from "./answers.js";
import type { Block } from "./blocks.js";
import { editionOf } from "./copy.js";
import type { Measure } from "./facts.js";
import { LIMITS } from "./limits.js";
import { type Mark, marksOf, sumOf } from "./marks.js";
import { tasksOf, type Worksheet } from "./read.js";
import { plainName } from "./vary.js";

/** A file that is read only when its turn comes. */
export interface Source {
  name: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

export interface Row {
  file: string;
  handIn: HandIn;
  /** The name, with the id if another student has that name too. */
  name: string;
  marks: Mark[];
}

export interface Table {
  rows: Row[];
  /** The files that have no row, each with the reason. */
  refused: { file: string; reason: string }[];
}

export const headingOf = ({ kind, count }: Block): string => words.column[kind](count);

async function markFile(source: Source, sheet: Worksheet, edition: string, measure: Measure): Promise<Row> {
  if (source.size > LIMITS.answerFileBytes) throw new Error(words.file.tooLarge(LIMITS.answerFileBytes));
  const handIn = readAnswerFile(await source.bytes());
  if (handIn.edition !== edition) {
    const { name, title } = handIn;
    throw new Error(title === sheet.title ? words.file.otherEdition(name) : words.file.otherWorksheet(name, title));
  }
  const marks = await marksOf(sheet, identityOf(handIn), handIn.answers, measure).catch((cause) => {
    throw new Error(words.file.unmarkable(handIn.name, cause.message), { cause });
  });
  return { file: source.name, handIn, name: handIn.name, marks };
}

/** Of one student's files, the one handed in last counts. `progress` hears how many are done, and may throw to stop. */
export async function markClass(
  sheet: Worksheet,
  sources: Source[],
  measure: Measure,
  progress?: (done: number) => void | Promise<void>,
): Promise<Table> {
  if (sources.length > LIMITS.answerFiles) throw new Error(words.file.tooMany(LIMITS.answerFiles));
  const edition = editionOf(sheet);
  const refused: Table["refused"] = [];
  const marked: Row[] = [];
  for (const [done, source] of sources.entries()) {
    await progress?.(done);
    await markFile(source, sheet, edition, measure).then(
      (row) => marked.push(row),
      (error) => refused.push({ file: source.name, reason: error.message }),
    );
  }

  const latest = new Map<string, Row>();
  for (const row of marked.sort((a, b) => b.handIn.time.localeCompare(a.handIn.time))) {
    const kept = latest.get(identityOf(row.handIn));
    if (kept) refused.push({ file: row.file, reason: words.file.duplicate(row.name, kept.file) });
    else latest.set(identityOf(row.handIn), row);
  }
  const names = [...latest.values()].map(({ name }) => plainName(name));
  const rows = [...latest.values()].map((row, i) => {
    const isShared = names.indexOf(names[i]) !== names.lastIndexOf(names[i]);
    return isShared && row.handIn.id ? { ...row, name: `${row.name} (${row.handIn.id})` } : row;
  });
  const { compare } = new Intl.Collator("en", { numeric: true });
  return { rows: rows.sort((a, b) => compare(a.name, b.name)), refused };
}

/** A mark that waits for the teacher is an empty cell. A sketch that earns no points has no column. */
export function marksCsv(sheet: Worksheet, rows: Row[]): string {
  const counts = (task: Block): boolean => task.kind !== "figure" || task.points > 0;
  const cells = (marks: Mark[]) => marks.filter(({ task }) => counts(task)).map(({ points }) => points ?? "");
  return lines([
    [words.column.name, ...tasksOf(sheet).filter(counts).map(headingOf), words.column.total],
    ...rows.map(({ name, marks }) => [name, ...cells(marks), sumOf(marks)]),
  ]);
}
