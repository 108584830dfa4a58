// One lesson, from its Markdown to its HTML. Every scene and formula is run, so that a mistake stops the build.

import { readdirSync, readFileSync } from "node:fs";
import { evaluate } from "../../dist/index.js";
import { importSource } from "../steps/source.mjs";
import { readBlock } from "./blocks.mjs";
import { challenge, figure, json } from "./figures.mjs";
import { escapeHtml, markdown } from "./markdown.mjs";

const { calculate, print } = await importSource("lessons/formula.ts");
const { words } = await importSource("words/lessons.ts");
const { alongAxis, factsOf } = await importSource("lessons/facts.ts");

export class Mistake extends Error {}

export function readLessons(folder = "lessons") {
  const files = readdirSync(folder).filter((file) => file.endsWith(".md"));
  const lessons = files.sort().map((file, i) => readLesson(file, readFileSync(`${folder}/${file}`, "utf8"), i + 1));
  const twin = lessons.find((lesson, i) => lessons.findIndex(({ id }) => id === lesson.id) < i);
  if (twin) throw new Mistake(`Two lessons are named "${twin.id}". The name is the anchor, so rename one file.`);
  return lessons;
}

export function readLesson(file, text, number) {
  let line = 1;
  try {
    const id = /^\d+-([a-z][a-z\d-]*)\.md$/.exec(file)?.[1];
    if (!id) throw new Error("A lesson's file has a name like 05-outliers.md, in small letters.");
    return compile(id, number, text.replace(/^\uFEFF/, ""), (token) => {
      line = token.map ? token.map[0] + 1 : line;
    });
  } catch (cause) {
    throw new Mistake(`lessons/${file}, line ${line}: ${cause.message}`, { cause });
  }
}

/** The facts of a scene, for formulas in which a name without a number is a mistake. */
function checkedFacts(scene) {
  const facts = factsOf(scene, evaluate(scene, alongAxis(scene, 901)));
  return (name) => {
    // There is no sketch until a student draws one.
    if (!Number.isNaN(facts(name)) || /^sketch\.(distance|errorRate)$/.test(name)) return facts(name);
    throw new Error(`This figure has no number called "${name}". docs/writing-lessons.md lists the names.`);
  };
}

function checkChallenge({ goals, rounds, fields = {}, curve }) {
  for (const facts of rounds.map(checkedFacts)) {
    const loose = Object.values(goals).find((goal) => !/[<>=]/.test(goal));
    if (loose !== undefined) throw new Error(`The goal "${loose}" must compare two things, with <, > or =.`);
    const met = Object.values(goals).map((goal) => calculate(goal, facts));
    if (!met.includes(0)) throw new Error("This challenge is solved before the student has done anything.");
  }
  if (!curve) return;
  if (rounds.some((scene) => alongAxis(scene, 2).length === 0))
    throw new Error("A curve needs one range in view.axes.");
  calculate(curve, (name) => {
    if (name === "x" || name in fields) return 1;
    throw new Error(`The curve uses "${name}", which is neither x nor one of the fields.`);
  });
}

/** `visit` is told of each token before it is worked on, so that a mistake can be given its line. */
function compile(id, number, text, visit) {
  const tokens = [];
  markdown.block.parse(text.replace(/\r\n?/g, "\n"), markdown, {}, tokens);
  if (tokens[0]?.tag !== "h1") throw new Error('A lesson starts with its title, as in "# Outliers".');
  const [, { content: title }] = tokens.splice(0, 3);
  const heading = `<span class="number">${number}</span> ${markdown.renderInline(title)}`;

  const blocks = [];
  const phrases = new Map();
  for (const token of tokens.filter(({ type }) => type === "fence")) {
    visit(token);
    const block = readBlock(token.info.trim(), token.content);
    const count = blocks.filter(({ kind }) => kind === block.kind).length + 1;
    token.meta = {
      ...block,
      id: `${id}-${block.kind}-${count}`,
      number: `${number}.${count}`,
      heading,
      cues: new Map(),
    };
    token.meta.facts = checkedFacts(block.scene);
    blocks.push(token.meta);
    if (block.kind === "challenge") checkChallenge(block);
    for (const [name, scene] of Object.entries(block.phrases)) {
      if (phrases.has(name)) throw new Error(`Two phrases are called "${name}".`);
      phrases.set(name, { block: token.meta, scene, facts: checkedFacts(scene) });
    }
  }
  const lacks = ["figure", "challenge"].find((kind) => !blocks.some((block) => block.kind === kind));
  if (lacks) throw new Error(`A lesson needs a ${lacks} block.`);
  visit(tokens.findLast(({ map }) => map));
  if (tokens.at(-1).type !== "blockquote_close") throw new Error('A lesson ends with its takeaway, after a ">".');

  /** Text belongs to the figure above it, or else to the first. */
  let current = blocks[0];
  const phraseCalled = (name) => {
    if (phrases.has(name)) return phrases.get(name);
    throw new Error(`There is no phrase "${name}". This lesson has: ${[...phrases.keys()].join(", ") || "none"}.`);
  };
  const env = {
    number(formula, phrase) {
      if (phrase) return print(formula, phraseCalled(phrase).facts);
      const value = print(formula, current.facts);
      return `<span class="live" data-figure="${current.id}" data-formula="${escapeHtml(formula)}">${current.scene.view.predictFirst ? "?" : value}</span>`;
    },
    phrase(name, words) {
      const { block, scene } = phraseCalled(name);
      const opening = `<a class="phrase" href="#${block.id}" data-scene="${json(scene)}">`;
      if (!block.cues.has(name)) block.cues.set(name, `${opening}${words}</a>`);
      return opening;
    },
  };
  const prose = (source) => markdown.renderInline(source, env);

  // A figure lists its phrases, so the text goes first.
  for (const token of tokens) {
    visit(token);
    if (token.type === "fence") current = token.meta;
    if (token.type === "inline") Object.assign(token, { type: "html_block", content: prose(token.content) });
    if (token.type.startsWith("heading")) token.tag = "h3";
  }
  for (const token of tokens.filter(({ type }) => type === "fence")) {
    visit(token);
    current = token.meta;
    Object.assign(token, { type: "html_block", content: { figure, challenge }[current.kind](current, prose) });
  }

  const html = `<section class="lesson" id="${id}">
    <h2><a href="#${id}">${heading}</a></h2>
    ${markdown.renderer.render(tokens, markdown.options, env)}
    <p class="embed"><a href="?only=${id}">${words.alone}</a></p>
  </section>`;
  return { id, heading, html, blocks, phrases };
}
