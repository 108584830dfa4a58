// Arranges the lessons in parts, each for one sitting, and estimates how long each takes.

import { readFileSync } from "node:fs";
import { Mistake } from "./lessons.mjs";
import { importSource } from "./steps/source.mjs";

const { words } = await importSource("words/reader.ts");

/** Slower than for a story, as there are formulas to follow. */
const WORDS_PER_MINUTE = 120;
const MINUTES = { figure: 2, question: 2, challenge: 4 };

function minutesFor({ sheet }) {
  const text = sheet.tokens.filter(({ type }) => type === "inline").map(({ content }) => content);
  const reading = text.join(" ").split(/\s+/).length / WORDS_PER_MINUTE;
  return sheet.blocks.reduce((minutes, { kind }) => minutes + MINUTES[kind], reading);
}

/** `titles` has each part's title under the name of its first lesson. */
export function partsOf(lessons, titles = JSON.parse(readFileSync("lessons/parts.json", "utf8"))) {
  const names = lessons.map(({ id }) => id);
  const stray = Object.keys(titles).find((name) => !names.includes(name));
  if (stray) throw new Mistake(`lessons/parts.json: No lesson is named "${stray}".`);
  const starts = names.flatMap((name, i) => (Object.hasOwn(titles, name) ? [i] : []));
  if (starts[0] !== 0) throw new Mistake(`lessons/parts.json: The first lesson, "${names[0]}", must start a part.`);
  return starts.map((start, i) => {
    const own = lessons.slice(start, starts[i + 1]);
    const minutes = own.reduce((total, lesson) => total + minutesFor(lesson), 0);
    return { title: words.part(i + 1, titles[names[start]]), lessons: own, minutes: 5 * Math.ceil(minutes / 5) };
  });
}

/** The HTML of the page's contents, and of its body. */
export function layOutParts(parts) {
  const label = ({ title, minutes }) => `<b>${title}</b> <span class="time">· ${words.minutes(minutes)}</span>`;
  const entry = ({ id, heading }) => `<li><a href="#${id}">${heading}</a></li>`;
  const listed = (part) => `<p class="group">${label(part)}</p><ol>${part.lessons.map(entry).join("")}</ol>`;
  const written = (part) => [`<p class="part">${label(part)}</p>`, ...part.lessons.map(({ html }) => html)];
  return { contents: parts.map(listed).join("\n"), body: parts.flatMap(written).join("\n") };
}
