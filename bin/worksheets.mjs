// The commands `build` and `mark`. What is wrong goes to the standard error, so that the standard output is only the CSV.

import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import * as worksheets from "../dist/command.js";

const { check, errorsIn, markClass, marksCsv, measure, readWorksheet, textOf, unpacked } = worksheets;

const MAKERS = { ".html": worksheets.offlinePage, ".htm": worksheets.offlinePage, ".zip": worksheets.scormPackage };

/** Someone else's text may hold a terminal's control codes. */
const warn = (message) => console.error(message.replace(/\p{Cc}/gu, " "));

function sourceAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  const bytes = () => (stats?.isFile() ? readFile(path) : Promise.reject(new Error("There is no such file.")));
  return { name: path, size: stats?.size ?? 0, bytes };
}

function sourcesAt(path) {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [sourceAt(path)];
  const names = readdirSync(path, { recursive: true }).filter((name) => !/(^|[\\/])\./.test(name));
  const paths = names.sort().map((name) => join(path, name));
  return paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile()).map(sourceAt);
}

async function open(path) {
  const text = await textOf(sourceAt(path)).catch((cause) => {
    throw new Error(`${path}: ${cause.message}`, { cause });
  });
  const sheet = readWorksheet(text);
  const { mistakes } = await check(sheet, measure);
  for (const { line, message } of mistakes) warn(`${path}, line ${line}: ${message}`);
  if (errorsIn(mistakes).length > 0) throw new Error("Mend the worksheet, and run this again.");
  return sheet;
}

export async function build(path, target) {
  const make = MAKERS[extname(target).toLowerCase()];
  if (!make) throw new Error(`${target} must end in .html for an offline file, or in .zip for a SCORM package.`);
  const sheet = await open(path);
  const carrier = readFileSync(new URL("../dist/offline-sheet.js", import.meta.url), "utf8");
  writeFileSync(target, make(sheet, JSON.parse(carrier.slice(carrier.indexOf("{"), carrier.lastIndexOf(";")))));
  return `The worksheet is in ${target}.`;
}

export async function mark(path, ...files) {
  const sheet = await open(path);
  const { rows, refused, doubts } = await markClass(sheet, await unpacked(files.flatMap(sourcesAt)), measure);
  for (const { file, reason } of refused) warn(`${file}: ${reason}`);
  for (const doubt of doubts) warn(doubt);
  if (rows.length === 0) throw new Error("No file could be marked.");
  return marksCsv(sheet, rows).replaceAll("\r\n", "\n").trimEnd();
}
