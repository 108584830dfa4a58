// What is said of a worksheet's mistakes, and of the files that are handed in.

import { grouped } from "./count.js";

/** Someone else's text, at a length that fits a message. */
const shortened = (text: string, most = 60): string => (text.length > most ? `${text.slice(0, most)}…` : text);
const quoted = (text: string): string => `"${shortened(text)}"`;
/** A library's message, which may quote any amount of text. */
const sentence = (cause: string): string => `${shortened(cause, 120).replace(/\.$/, "")}.`;

export const words = {
  untitled: "Worksheet",
  frontMatter: "worksheet’s front matter",
  brokenBlock: "This block has a mistake.",
  notUtf8: "This file is not text in UTF-8. Save it as UTF-8, and try again.",
  otherVersion: (version: string) =>
    `This worksheet has version ${quoted(version)}, and this release of Posterior Lab reads version 1.`,
  noTitle: 'A worksheet starts with its title, as in "# Outliers".',

  tooMany: {
    characters: (most: number) => `A worksheet has at most ${grouped(most)} characters, its images included.`,
    prose: (most: number) => `A worksheet has at most ${grouped(most)} characters of text. Split it in two.`,
    lines: (most: number) => `A worksheet has at most ${grouped(most)} lines.`,
    blocks: (most: number) => `A worksheet has at most ${most} figures, challenges and questions.`,
    entries: (key: string, most: number) => `"${key}" has at most ${most} entries.`,
    values: (most: number) => `A worksheet’s blocks hold at most ${grouped(most)} values. Use fewer points of data.`,
    keys: (most: number) => `A block has at most ${grouped(most)} keys.`,
    depth: (most: number) => `This nests more than ${most} levels deep.`,
    formula: (most: number) => `A formula has at most ${most} characters.`,
    spans: (most: number) => `A worksheet has at most ${grouped(most)} formulas, numbers, links and tags.`,
    tag: (most: number) => `A tag has at most ${grouped(most)} characters.`,
    page: "This makes the page too large, as each phrase repeats its figure’s data, and each reference its image.",
  },

  unknownBlock: (name: string) => `A fenced block is a figure, a challenge or a question, not ${quoted(name)}.`,
  openBlock: "This block is not closed. End it with a line of ```.",
  openComment: "This comment is not closed. End it with -->.",
  strayBlock:
    "A block here would be shown as text. Close the block before it, leave an empty line above it, and do not indent it.",
  straySetting: "This setting belongs at the very top of the file, between two lines of ---.",
  badYaml: (cause: string) =>
    `${sentence(cause)} Put text that holds ": ", or that starts with a sign such as [, { or *, in quotes.`,
  notKeys: 'This must be lines of the form "name: value".',
  unknownKey: (owner: string, key: string, known: string[]) =>
    `A ${owner} has no ${quoted(key)}. It takes ${known.join(", ")}.`,
  missingKey: (owner: string, key: string) => `This ${owner} needs its "${key}".`,
  mustBe: {
    text: (key: string) => `"${key}" must be text. Put it in quotes.`,
    texts: (key: string) => `"${key}" must be a list of texts, as in [Yes, No]. Put one that holds ": " in quotes.`,
    amount: (key: string) => `"${key}" must be a number from 0 up, such as 0.5.`,
    atMost: (key: string, most: number) => `"${key}" must be at most ${grouped(most)}.`,
    flag: (key: string) => `"${key}" must be true or false.`,
    list: (key: string) => `"${key}" must be a list of changes.`,
    map: (key: string) => `"${key}" must be lines of the form "name: value".`,
  },

  inCopy: "In the students’ copy, which has no comments, this block could not be read. ",

  badChange: "A change looks like { fits.0.degree: 5 }.",
  leadsNowhere: (path: string) => `${quoted(path)} leads nowhere in this figure's scene.`,
  badRange: (path: string) =>
    `${quoted(path)} must vary over [low, high], with the lower number first, or over [low, high, step].`,
  withNumbers: (numbers: Record<string, number>) =>
    `A student may get ${Object.entries(numbers)
      .map(([path, value]) => `${path} = ${value}`)
      .join(" and ")}. `,
  badPrint: (name: string) => `"print" must name one of this figure's phrases, and ${quoted(name)} is none.`,
  noSketch: (key: string) =>
    `"${key}" is for a sketch, which needs classes on a line and "predictFirst: true" in the view.`,
  twinPhrases: (name: string) => `Two phrases are called ${quoted(name)}.`,
  noPhrase: (name: string, known: string[]) =>
    `There is no phrase ${quoted(name)}. This worksheet has: ${shortened(known.join(", "), 400) || "none"}.`,

  loneCurve: '"fields" and "curve" go together.',
  curveInPlane: "A curve needs a figure on the line.",
  notAField: (name: string) => `The curve uses ${quoted(name)}, which is neither x nor one of the fields.`,
  looseGoal: (goal: string) => `The goal ${quoted(goal)} must compare two things, with <, > or =.`,
  solvedAlready: "This challenge is solved before the student has done anything.",

  badChoices: '"choices" must be two or more different texts.',
  notAChoice: (answer: string) => `The answer ${quoted(answer)} is none of the choices.`,
  loneWithin: '"within" is for an answer that is a number.',
  emptyAnswer: 'Give the answer, or take "answer" away to have the student write freely.',

  notClosed: (start: string, opening: string, most: number) =>
    `${quoted(start)} opens with ${opening} and is not closed within ${grouped(most)} characters. For the sign itself, write \\${opening}.`,
  badTex: (tex: string, cause: string) =>
    `The mathematics ${quoted(tex)} cannot be read. ${cause ? sentence(cause) : "See that each command has its arguments."}`,
  noMacros: "A formula may not define a macro.",
  noColor: (name: string) =>
    `There is no colour ${quoted(name)}. There are exact, class-0 to class-4, and fit-0 to fit-15.`,
  unsafeTag: (tag: string) => `The tag ${quoted(tag)} is not allowed, and is shown as text.`,
  unsafeAttribute: (name: string) => `The attribute ${quoted(name)} is not allowed, and is left out.`,
  unsafeImage: "An image must be inside the worksheet, as a data: URL. This one is left out.",
  unsafeLink: "A link must lead to a web page or a mail address. This one is left out.",

  noFigure: "This needs a figure to take its number from.",
  noNumber: (name: string) =>
    `This figure has no number called ${quoted(name)}. A name looks like classes.1.density.0.mean, fits.0.distance or truth.bayesError.`,
  noValue: (formula: string) => `${quoted(formula)} does not come to a number.`,
  badFormula: (formula: string, found: string | undefined, wanted: "bracket" | "operand" | "operator") => {
    const needs = { bracket: '")"', operand: "a number or a name", operator: "one of + - * / ^ < > =" }[wanted];
    return `${quoted(formula)} has ${found ? quoted(found) : "nothing"} where it needs ${needs}.`;
  },

  column: {
    name: "name",
    total: "total",
    question: (count: number) => `question ${count}`,
    challenge: (count: number) => `challenge ${count}`,
    figure: (count: number) => `figure ${count}`,
  },

  file: {
    tooMany: (most: number) => `At most ${grouped(most)} files are marked at a time.`,
    tooLarge: (bytes: number) => `It is larger than ${bytes / 1e6} MB.`,
    tooDeep: (levels: number) => `It nests more than ${levels} levels deep, which no answers do.`,
    damaged: "It is damaged or cut short, or is not a file that “Hand in” made.",
    emptyZip: "It is a zip with no files in it.",
    notAnswers: "It is not a file that “Hand in” made.",
    newer: "It is from a newer release of Posterior Lab.",
    otherEdition: (name: string) =>
      `${quoted(name)} answered another version of this worksheet, whose figures or questions differ.`,
    otherWorksheet: (name: string, title: string) =>
      `${quoted(name)} answered another worksheet, or another version of this one, called ${quoted(title)}.`,
    unmarkable: (name: string, cause: string) => `The work of ${quoted(name)} cannot be marked. ${cause}`,
    duplicate: (name: string, kept: string) =>
      `It is a duplicate: ${quoted(name)} also handed in ${kept}, which is the latest and counts.`,
  },

  unnamed: "(no name)",
  namesakes: (name: string, rows: number) =>
    `${quoted(name)} has ${rows} rows. They may be different students, or one student who used more than one browser.`,
};
