// A class's files, as one table of marks.

import { lines } from "../export/csv.js";
import { words } from "../words/worksheet.js";
import { identityOf, readAnswerFile } from "./answers.js";
import type { Block } from "./blocks.js";
import { editionOf } from "./copy.js";
import type { Measure } from "./facts.js";
import { LIMITS } from "./limits.js";
import { type Mark, marksOf, sumOf } from "./marks.js";
import { tasksOf, type Worksheet } from "./read.js";
import { type Row, rosterOf, type Table } from "./roster.js";
import type { Source } from "./source.js";

const headingOf = ({ kind, count }: Block): string => words.column[kind](count);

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

/** `progress` hears how many are done, and may throw to stop. */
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
  const table = rosterOf(marked);
  return { ...table, refused: [...refused, ...table.refused] };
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
