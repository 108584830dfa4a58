// Arbitraries for fast-check: damaged worksheets and answer files, and random ones.

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { parse } from "yaml";
import { block, HOMEWORK, MARKED, sheetOf, TASKS } from "./sheets.mjs";

const oneOf = (values) => fc.constantFrom(...values);
const wordsIn = (text) => text.trim().split(/\s+/);

const ODD_CHARACTERS = [..."\0\x01\x1b\t\v\r\u0085\u00a0\u0301\u200b\u2028\u202e\ufeff\uffff＝İ😀", "\ud800", "\r\n"];
const MARKUP = [
  ...["<img src=probe onerror=probe()>", "<script>probe()</script>", '" onfocus="probe()', "<a href=javascript:probe>"],
  ...["[a](javascript:probe)", "![a](probe)", "</div></section>", "$\\text{<img src=probe>}$", "<p class=question>"],
];
const FORMULAS = ["=1+1", "+1", "-1+2", "@SUM(A1)", "a;=1", '",=1'];
const KEYS = wordsIn(`__proto__ constructor toString valueOf length 0 scene view fits classes data pair n points method
  phrases vary rounds goals fields curve ask answer choices within print version title marked sketch texts id time
  fits.0.degree view.axes view.class classes.1 classes.length fits.0.visible view.mode __proto__.a`);
const SYNTAX =
  wordsIn(`\`\`\` \`\`\`figure \`\`\`question ~~~ --- { } [ ] ( ) : , ? | > # - " ' \` \\ $ $$ {{ }} <!-- -->
  *a &a <<: !!set !!omap !!binary !!timestamp !a %YAML null .inf .nan 0x10 1e999 <b> </b> <details> <table> <td> <li>
  [x](do:y) [x](color:y) [x][y] [y]: {{n}} {{a:n}} {{constructor}} {{__proto__:n}} &#0; &lt;`);
const TEX = wordsIn(`x { } ^ _ & \\\\ ' # ~ \\frac \\sqrt [ ] \\left( \\right) \\middle| \\begin{matrix} \\end{matrix}
  \\begin{array} \\end{array} \\begin{CD} \\end{CD} @ \\text \\class{exact} \\class \\color \\color{red} \\tag \\not
  \\hat \\over \\limits \\char \\kern 1em \\rule \\ref \\label \\operatorname \\mathbf \\big \\ce \\sideset \\verb < "`);

const piece = fc.oneof(oneOf(SYNTAX), oneOf([...ODD_CHARACTERS, "\n", "\n\n", " ", ""]), oneOf(MARKUP), oneOf(KEYS));
const joined = (pieces, between = "") => fc.array(pieces, { maxLength: 6 }).map((list) => list.join(between));
const repeated = fc.tuple(piece, oneOf([40, 600])).map(([text, times]) => text.repeat(times));

export const oddText = fc.oneof(
  joined(piece),
  joined(oneOf([...ODD_CHARACTERS, ...FORMULAS, " "])),
  joined(oneOf(TEX), " ").map((tex) => `$${tex}$`),
  fc.string({ unit: "binary", maxLength: 6 }),
  repeated,
);

const nested = (levels) => JSON.parse("[".repeat(levels) + "]".repeat(levels));
const { value: oddValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    oneOf([null, true, false, 0, -1, 1, 2, 7, 0.5, 1e-320, 2 ** 32, 2 ** 53, 1e308, -1e308, "", "infinite", [], {}]),
    oddText,
    oneOf([10, 40, 1000]).map(nested),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.array(fc.tuple(oneOf(KEYS), tie("value")), { maxLength: 2 }).map(Object.fromEntries),
  ),
}));

/** Each value within `root`, as the list or map that holds it and its key. */
const placesIn = (root) =>
  typeof root === "object" && root
    ? Object.entries(root).flatMap(([key, inner]) => [[root, key], ...placesIn(inner)])
    : [];

/** Unlike an assignment, this can make a key called `__proto__`. */
const put = (holder, key, value) =>
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });

const FIELD_DAMAGE = {
  retype: ([holder, key], { value }) => put(holder, key, value),
  remove: ([holder, key]) => delete holder[key],
  add: ([holder], { key, value }) => put(holder, Array.isArray(holder) ? holder.length : key, value),
  copy: ([holder, key], _, [other, otherKey]) => put(holder, key, structuredClone(other[otherKey])),
  scale: ([holder, key], { factor }) => typeof holder[key] === "number" && put(holder, key, holder[key] * factor),
};

const place = fc.noBias(fc.nat());
const few = (arbitrary) => fc.array(arbitrary, { minLength: 1, maxLength: 2 });

/** A function that damages some fields of a JSON value. */
const fieldDamage = few(
  fc.record({
    how: oneOf(Object.keys(FIELD_DAMAGE)),
    at: place,
    from: place,
    key: oneOf(KEYS),
    value: oddValue,
    factor: oneOf([-1, 0, 0.1, 3, 1e9, 1e300]),
  }),
).map((steps) => (original) => {
  const root = structuredClone(original);
  for (const step of steps) {
    const places = placesIn(root);
    const [at, from] = [step.at, step.from].map((index) => places[index % places.length]);
    if (at) FIELD_DAMAGE[step.how](at, structuredClone(step), from);
  }
  return root;
});

function swapLines(text, first, second) {
  const lines = text.split("\n");
  const [i, j] = [first % lines.length, second % lines.length];
  return lines.with(i, lines[j]).with(j, lines[i]).join("\n");
}

const splice = (text, at, length, added) => {
  const from = at % (text.length + 1);
  return text.slice(0, from) + added + text.slice(from + length);
};

/** Puts `added` in the place of one of the values that follow a colon. */
function retype(text, at, added) {
  const values = [...text.matchAll(/(?<=: ?)[^,\n{}[\] ]+/g)];
  const value = values[at % values.length];
  return value ? splice(text, value.index, value[0].length, added) : text;
}

/** A function that damages a text, with no regard for what it says. */
const textDamage = few(
  fc.oneof(
    fc.tuple(place, fc.nat(12), fc.oneof(piece, oddText)).map((edit) => (text) => splice(text, ...edit)),
    fc.tuple(place, joined(oneOf(SYNTAX), " ")).map((edit) => (text) => retype(text, ...edit)),
    fc.tuple(place, place).map((lines) => (text) => swapLines(text, ...lines)),
    place.map((at) => (text) => splice(text, at, Infinity, "")),
    oneOf(["\r\n", "\r"]).map((end) => (text) => `\ufeff${text.replaceAll("\n", end)}`),
  ),
).map((steps) => (text) => steps.reduce((damaged, step) => step(damaged), text));

const read = (path) => readFileSync(path, "utf8");

/** Every control is on, so that any change in a student's file reaches the core. */
const OPEN_CHALLENGE = block(
  "challenge",
  `task: Anything goes.
scene: { n: 20, fits: [{ method: logistic }], view: { controls: [world, fits, settings, display] } }
fields: { w: Slope }
curve: 1 / (1 + e ^ (w * x))
rounds: [{ n: 30 }]
goals: { Close: fits.0.distance < 0.001, Low: fits.0.highest < 2, Drawn: sketch.distance < 1 }`,
);

export const EVERY_TASK = sheetOf(HOMEWORK, OPEN_CHALLENGE);

const worksheet = oneOf([
  EVERY_TASK,
  sheetOf(...TASKS),
  ...["examples/homework.md", "examples/lecture.md", "lessons/01-posterior.md", "lessons/12-shift.md"].map(read),
]);

/** Damages the values of one block, or of the front matter. */
function withDamagedBlock(text, at, damage) {
  const blocks = [...text.matchAll(/(?<=^```\w+\n).*?(?=\n```)|(?<=^---\n)(?:\n|mark).*?(?=\n---)/gms)];
  const { 0: yaml, index } = blocks[at % blocks.length];
  return splice(text, index, yaml.length, JSON.stringify(damage(parse(yaml))));
}

const randomBlock = fc
  .tuple(oneOf(["figure", "challenge", "question"]), oddValue)
  .map(([kind, value]) => block(kind, JSON.stringify(value)));
const oddQuestion = fc
  .tuple(oddText, oddText, oddText)
  .map(([ask, hint, answer]) => block("question", JSON.stringify({ ask, hint, answer, choices: [answer, "No"] })));
const nestedTask = fc
  .tuple(oneOf(TASKS), oneOf(["> ", "- ", "1. ", "  ", "\t"]))
  .map(([text, mark]) => mark + text.replaceAll("\n", `\n${mark.replace(/[^>\t]/g, " ")}`));

export const oddWorksheet = fc.oneof(
  fc.tuple(worksheet, textDamage).map(([text, damage]) => damage(text)),
  fc.tuple(worksheet, place, fieldDamage).map((parts) => withDamagedBlock(...parts)),
  fc
    .tuple(oneOf(["", MARKED]), joined(fc.oneof(oddText, randomBlock, oddQuestion, nestedTask, oneOf(TASKS)), "\n\n"))
    .map((parts) => sheetOf(...parts)),
);

/** The bytes of a damaged copy of `file`, which is JSON, or of a random file. */
export const oddAnswerFile = (file) =>
  fc
    .oneof(
      { weight: 2, arbitrary: textDamage.map((damage) => damage(JSON.stringify(file, null, 1))) },
      { weight: 1, arbitrary: fieldDamage.map((damage) => JSON.stringify(damage(file))) },
      { weight: 4, arbitrary: fieldDamage.map((damage) => JSON.stringify({ ...file, answers: damage(file.answers) })) },
      { weight: 2, arbitrary: fc.tuple(oddText, oddText).map(([name, id]) => JSON.stringify({ ...file, name, id })) },
      { weight: 1, arbitrary: fc.oneof(fc.json(), fc.uint8Array()) },
    )
    .map((content) => Buffer.from(content));

/** A copy of `bytes` with a few of them changed, and perhaps cut short. */
export const oddBytes = (bytes) =>
  fc.tuple(few(fc.tuple(place, oneOf([0, 1, 8, 127, 255]))), fc.option(place, { freq: 2 })).map(([changes, end]) => {
    const damaged = Buffer.from(bytes);
    for (const [at, byte] of changes) damaged[at % bytes.length] = byte;
    return end === null || end % 4 ? damaged : damaged.subarray(0, end % bytes.length);
  });
