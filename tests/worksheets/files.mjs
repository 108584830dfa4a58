// Files as "Hand in" makes them, for a class too large to click through, and their marks.

import { markClass, marksCsv, measure, readWorksheet, unpacked } from "../../dist/command.js";
import { importSource } from "../../scripts/steps/source.mjs";
import { HOMEWORK, rowsOf } from "./sheets.mjs";

const [{ editionOf }, { openingOf }, { answerFileText, identityOf }] = await Promise.all(
  ["copy", "blocks", "answers"].map((name) => importSource(`worksheet/${name}.ts`)),
);

let last;
/** Reading takes far longer than making a file, and a class's files are all for one worksheet. */
function sheetOf(text) {
  if (last?.text !== text) last = readWorksheet(text);
  return last;
}

export function answerFile(text, name, answers, more = {}) {
  const sheet = sheetOf(text);
  const file = {
    title: sheet.title,
    edition: editionOf(sheet),
    name,
    time: "2026-01-01T12:00:00.000Z",
    browser: "own",
    answers,
    ...more,
  };
  return { name: `${name}.json`, mimeType: "application/json", buffer: Buffer.from(answerFileText(file)) };
}

/** A student's mean of class 1 in the homework's first figure. */
export const meanOf = (name) => openingOf(sheetOf(HOMEWORK).blocks[0], identityOf({ name })).classes[1].density[0].mean;

/** Student i gets the number right if i is even, and has a sketch and a bin width like nobody else's. */
export function classFiles(count) {
  return Array.from({ length: count }, (_, i) => {
    const name = `Student ${i + 1}`;
    const sigmoid = (x) => 1 / (1 + Math.exp(-(2 + Math.sin(i)) * (x - 1 - Math.cos(3 * i) / 2)));
    const sketch = Array.from({ length: 19 }, (_, k) => -3 + (8 * k) / 18).map((x) => [
      x,
      Math.round(100 * sigmoid(x)) / 100,
    ]);
    const fits = [{ method: "histogram", visible: true, width: 0.4 + i / 250, origin: 0 }];
    return answerFile(HOMEWORK, name, {
      "question-1": String(meanOf(name) / 2 + (i % 2)),
      "question-2": "Class 1",
      "question-3": `Reason ${i + 1}`,
      "figure-2": { sketch, revealed: true },
      "challenge-1": [{ texts: [], scene: { fits } }],
    });
  });
}

const sourceOf = ({ name, buffer }) => ({ name, size: buffer.length, bytes: async () => buffer });

/** The CSV's rows, the reason for each file that has none, and the doubts about namesakes. */
export async function mark(text, ...files) {
  const sheet = sheetOf(text);
  const { rows, refused, doubts } = await markClass(sheet, await unpacked(files.map(sourceOf)), measure);
  return {
    doubts,
    table: rowsOf(marksCsv(sheet, rows)),
    refused: Object.fromEntries(refused.map(({ file, reason }) => [file, reason])),
  };
}
