// A column's cells as numbers. 1,234 and 1.234 have two meanings each, so the whole column decides.

import { type Decimal, numberOf, type Reading, readNumber } from "../core/number.js";
import { isMissing, quoted } from "./cells.js";
import { MAX_COORDINATE } from "./limits.js";
import type { Row } from "./rows.js";
import type { Column, Sheet } from "./sheet.js";
import { each, type Steps } from "./steps.js";
import { readYesNo } from "./yes-no.js";

/** The decimal mark, if the number can be read with only one. */
export function markShown(reading: Reading): Decimal | undefined {
  return Number.isNaN(reading[","]) ? "." : Number.isNaN(reading["."]) ? "," : undefined;
}

const unreadable = (cell: string, name: string, wanted: string): string =>
  isMissing(cell) ? `${quoted(name)} is missing` : `${quoted(cell)} in ${quoted(name)} is not ${wanted}`;

/** What the table's habits say of a column in which every number with a mark is like `example`. */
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
  const twofold: Row[] = [];
  let [whole, round] = [0, 0];
  yield* each(sheet.rows, (row) => {
    const reading = row.fault ? undefined : readNumber(row.cells[index] ?? "");
    readings.push(reading);
    if (!reading) return;
    units.set(reading.unit, (units.get(reading.unit) ?? 0) + 1);
    const mark = markShown(reading);
    if (mark) marks.add(mark);
    else if (reading["."] === reading[","]) whole++;
    else {
      twofold.push(row);
      round += Number(row.cells[index].endsWith("0"));
    }
  });
  // Prices do not have three decimals.
  const isPrice = [...units.keys()].some((unit) => unit !== "" && unit !== "%");
  const looksGrouped = whole > 0 || isPrice || 2 * round > twofold.length;
  return { readings, marks: [...marks], units, twofold, looksGrouped };
}

function* readAnswers({ rows }: Sheet, { name, index }: Column): Steps<(number | string)[]> {
  const values: (number | string)[] = [];
  yield* each(rows, ({ cells }) => {
    const cell = cells[index] ?? "";
    values.push(readYesNo(cell) ?? unreadable(cell, name, "yes or no"));
  });
  return values;
}

/** For each row its number, or the reason why it has none. */
export function* readNumbers(sheet: Sheet, column: Column, given?: Decimal): Steps<(number | string)[]> {
  if (column.kind === "yes-no") return yield* readAnswers(sheet, column);
  const { readings, marks, units, twofold, looksGrouped } = yield* survey(sheet, column);
  const name = quoted(column.name);

  let decimal = marks.length === 1 ? marks[0] : given;
  if (twofold.length > 0) {
    const { line, cells } = twofold[0];
    const cell = cells[column.index];
    if (marks.length === 0) decimal ??= usualMark(sheet, cell, looksGrouped);
    if (!decimal) {
      const reading = readNumber(cell) as Reading;
      throw new Error(
        `On line ${line}, ${quoted(cell)} in ${name} is ambiguous: it is ${reading["."]} with a decimal point, and ` +
          `${reading[","]} with a decimal comma. Choose the decimal mark, or save the table without thousands separators.`,
      );
    }
  }

  // 5% and 0.05, or $5 and €5, are not on one scale. A bare number among prices is a price.
  const signs = [...units.keys()].filter((unit) => unit !== "" || units.has("%"));
  if (signs.length > 1) {
    const listed = signs.map((sign) => (sign ? `numbers with ${sign}` : "plain numbers")).join(" and ");
    throw new Error(`${name} mixes ${listed}. Write them all in one unit.`);
  }

  const values: (number | string)[] = [];
  yield* each(readings, (reading, i) => {
    const cell = sheet.rows[i].cells[column.index] ?? "";
    const value = reading && numberOf(reading, decimal);
    if (value === undefined) values.push(unreadable(cell, column.name, "a number"));
    else values.push(Math.abs(value) <= MAX_COORDINATE ? value : `${quoted(cell)} in ${name} is beyond ±1e15`);
  });
  return values;
}
