// The lessons are worksheets, with a few more rules, and share one page. Any mistake in one stops the build.

import { readdirSync, readFileSync } from "node:fs";
import { check, measure, readWorksheet, render } from "../dist/command.js";
import { importSource } from "./steps/source.mjs";

const { words } = await importSource("words/reader.ts");

export class Mistake extends Error {}

export async function readLessons(folder = "lessons") {
  const lessons = [];
  const files = readdirSync(folder).filter((file) => file.endsWith(".md"));
  for (const file of files.sort()) {
    const lesson = await readLesson(file, readFileSync(`${folder}/${file}`, "utf8"), lessons.length + 1);
    if (lessons.some(({ id }) => id === lesson.id)) {
      throw new Mistake(`Two lessons are named "${lesson.id}". The name is the anchor, so rename one file.`);
    }
    lessons.push(lesson);
  }
  return lessons;
}

/** Reads a worksheet of the site, and works out its numbers. `refuse` stops the build at one of its lines. */
export async function readChecked(path, text) {
  const refuse = (line, message) => {
    throw new Mistake(`${path}, line ${line}: ${message}`);
  };
  const sheet = readWorksheet(text);
  const { mistakes, numbers } = await check(sheet, measure);
  for (const { line, message } of mistakes) refuse(line, message);
  return { sheet, numbers, refuse };
}

export async function readLesson(file, text, number) {
  const { sheet, numbers, refuse } = await readChecked(`lessons/${file}`, text);
  const id = /^\d+-([a-z][a-z\d-]*)\.md$/.exec(file)?.[1];
  if (!id) refuse(1, "A lesson's file has a name like 05-outliers.md, in small letters.");
  if (sheet.marked) refuse(1, "A lesson is for practice, and cannot be marked.");
  const lacks = ["figure", "challenge"].find((kind) => !sheet.blocks.some((block) => block.kind === kind));
  if (lacks) refuse(1, `A lesson needs a ${lacks} block.`);
  if (sheet.tokens.at(-1).type !== "blockquote_close") {
    refuse(sheet.tokens.findLast(({ map }) => map).map[0] + 1, 'A lesson ends with its takeaway, after a ">".');
  }

  const { title, html: body } = render(sheet, { chapter: { id, number }, hasLab: true, numbers });
  const heading = `<span class="number">${number}</span> ${title}`;
  const html = `<section class="lesson" id="${id}">
    <h2><a href="#${id}">${heading}</a></h2>
    ${body}
    <p class="embed"><a href="?only=${id}">${words.alone}</a></p>
  </section>`;
  return { id, heading, html, sheet };
}
