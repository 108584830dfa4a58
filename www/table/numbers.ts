// A column's cells as numbers. 1,234 and 1.234 have two meanings each, so the whole column decides.

import { type Decimal, markShown, numberOf, type Reading, readNumber } from "../core/number.js";
import { MAX_COORDINATE } from "../generated/constants.js";
import { reasons, words } from "../words/table.js";
import { isMissing } from "./cells.js";
import type { Row } from "./rows.js";
import type { Column, Sheet } from "./sheet.js";
import { each, type Steps } from "./steps.js";
import { readYesNo } from "./yes-no.js";

/** Guesses the decimal mark from the rest of the table, for a column whose numbers are all as ambiguous as `example`. */
function usualMark(sheet: Sheet, example: string, looksGrouped: boolean): Decimal | undefined {
  if (sheet.separator === "," && example.includes(".") && !sheet.marks.includes(",")) return ".";
  if (sheet.marks.length > 0) return sheet.marks.length === 1 ? sheet.marks[0] : undefined;
  // Between commas, a spreadsheet quotes a decimal comma just as it does a thousands separator.
  if (sheet.separator === ",") return looksGrouped ? "." : undefined;
  // Spreadsheets separate by semicolons where the comma is the decimal mark.
  const usual = sheet.separator === ";" ? "," : ".";
  return example.includes(usual) && !looksGrouped ? usual : undefined;
}

function* survey(sheet: Sheet, { index }: Column) {
  const readings: (Reading | undefined)[] = [];
  const marks = new Set<Decimal>();
  const units = new Map<string, number>();
  const ambiguous: Row[] = [];
  let wholeNumbers = 0;
  let endingInZero = 0;
  yield* each(sheet.rows, (row) => {
    const reading = row.fault ? undefined : readNumber(row.cells[index] ?? "");
    readings.push(reading);
    if (!reading) return;
    units.set(reading.unit, (units.get(reading.unit) ?? 0) + 1);
    const mark = markShown(reading);
    if (mark) marks.add(mark);
    else if (reading["."] === reading[","]) wholeNumbers++;
    else {
      ambiguous.push(row);
      endingInZero += Number(row.cells[index].endsWith("0"));
    }
  });
  // Prices do not have three decimals.
  const isPrice = [...units.keys()].some((unit) => unit !== "" && unit !== "%");
  const looksGrouped = wholeNumbers > 0 || isPrice || 2 * endingInZero > ambiguous.length;
  return { readings, marks: [...marks], units, ambiguous, looksGrouped };
}

function* readAnswers({ rows }: Sheet, { name, index }: Column): Steps<(number | string)[]> {
  const values: (number | string)[] = [];
  yield* each(rows, ({ cells }) => {
    const cell = cells[index] ?? "";
    values.push(readYesNo(cell) ?? (isMissing(cell) ? reasons.missing(name) : reasons.notYesNo(cell, name)));
  });
  return values;
}

/** For each row its number, or the reason why it has none. */
export function* readNumbers(sheet: Sheet, column: Column, given?: Decimal): Steps<(number | string)[]> {
  if (column.kind === "yes-no") return yield* readAnswers(sheet, column);
  const { readings, marks, units, ambiguous, looksGrouped } = yield* survey(sheet, column);
  const { name } = column;

  let decimal = marks.length === 1 ? marks[0] : given;
  if (ambiguous.length > 0) {
    const { line, cells } = ambiguous[0];
    const cell = cells[column.index];
    if (marks.length === 0) decimal ??= usualMark(sheet, cell, looksGrouped);
    if (!decimal) {
      const reading = readNumber(cell) as Reading;
      throw new Error(words.ambiguous(line, cell, name, reading["."], reading[","]));
    }
  }

  // 5% and 0.05, or $5 and €5, are not on one scale. A bare number among prices is a price.
  const signs = [...units.keys()].filter((unit) => unit !== "" || units.has("%"));
  if (signs.length > 1) throw new Error(words.mixedUnits(name, signs));

  const values: (number | string)[] = [];
  yield* each(readings, (reading, i) => {
    const cell = sheet.rows[i].cells[column.index] ?? "";
    const value = reading && numberOf(reading, decimal);
    if (value === undefined) values.push(isMissing(cell) ? reasons.missing(name) : reasons.notNumber(cell, name));
    else values.push(Math.abs(value) <= MAX_COORDINATE ? value : reasons.outOfRange(cell, name));
  });
  return values;
}
