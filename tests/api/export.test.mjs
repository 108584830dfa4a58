import { expect, test } from "@playwright/test";
import fc from "fast-check";
import Papa from "papaparse";
import { readTable } from "../../dist/index.js";
import { importSource } from "../../scripts/steps/source.mjs";
import { component, figureOf, histogram, logistic, polynomial, world } from "./figures.mjs";

const inSteps = await importSource("export/csv.ts");
const { finish } = await importSource("table/steps.ts");
const { pythonScript } = await importSource("export/python.ts");

const sampleCsv = (figure) => finish(inSteps.sampleCsv(figure));
const curvesCsv = (figure) => finish(inSteps.curvesCsv(figure));
const { decisionsCsv } = inSteps;
const cellsOf = (csv) => Papa.parse(csv.trimEnd(), { delimiter: "," }).data;
const POINTS = { x: [0.1, -2, 3.125, 1e-7, 4, 2.5], y: [0, 1, 0, 1, 1, 0] };
const named = (feature, classes) =>
  figureOf({ data: { ...POINTS, features: [feature], classes }, fits: [histogram()] });
const PLANE = {
  classes: world(component([0, 0], [1, 1]), component([2, 0], [1, 1]), component([0, 2], [1, 1])),
  axes: [
    [-3, 4],
    [-2, 5],
  ],
};
const SCREENING = figureOf({
  classes: [
    { name: "healthy", prior: 9, density: [component(0, 1)] },
    { name: "ill", prior: 1, density: [component(2, 1)] },
  ],
  n: 20,
  training: { priors: [1, 1], flip: 0.1 },
  decision: {
    loss: [
      [0, 1],
      [5, 0],
    ],
    reject: 0.6,
  },
  view: { mode: "decide" },
  fits: [logistic({ name: "Mine", adjust: true })],
});

test("the sample imports again to the last digit, and so to the same fits", () => {
  for (const scene of [{ points: [{ x: -100, class: 1 }] }, PLANE, { n: 1300 }]) {
    const figure = figureOf({ ...scene, fits: [polynomial(3), logistic()] });
    const { skipped, ...data } = readTable(sampleCsv(figure));
    expect({ x: data.x, y: data.y }).toEqual(figure.report.data);
    const again = figureOf({ data, axes: scene.axes, fits: figure.scene.fits });
    expect(again.report.fits.map(({ outputs }) => outputs)).toEqual(figure.report.fits.map(({ outputs }) => outputs));
  }
});

test("every class of an implicit family has its name and its curve", () => {
  const figure = figureOf({ pair: { w: [-2, 0, 2], w0: [0, 1, 0] }, fits: [] });
  expect(readTable(sampleCsv(figure)).classes).toHaveLength(3);
  expect(cellsOf(curvesCsv(figure))[0]).toHaveLength(4);
});

test("a table's names come back", () => {
  for (const [feature, classes] of [
    ["Größe, cm", ["no", "Yes"]],
    ["=1+1", ["+", "-"]],
    ["class", ["-1", "1"]],
  ]) {
    expect(readTable(sampleCsv(named(feature, classes)))).toEqual({
      ...POINTS,
      features: [feature],
      classes,
      skipped: [],
    });
  }
  expect(readTable(sampleCsv(named("x", ["well", "ill"]))).classes).toEqual(["0: well", "1: ill"]);
});

test("whatever the names, the classes keep their order and no cell is a formula", () => {
  const unit = fc.constantFrom(
    "=",
    "+",
    "-",
    "@",
    "1",
    "a",
    "A",
    " ",
    ",",
    ";",
    "\t",
    "\n",
    '"',
    "'",
    "NA",
    "class",
    ".",
  );
  const name = fc.string({ unit, maxLength: 5 });
  const holds = (feature, classes) => {
    const figure = named(feature, classes);
    expect(readTable(sampleCsv(figure))).toMatchObject(POINTS);
    const ofWorld = {
      ...SCREENING,
      titles: [feature],
      scene: { ...SCREENING.scene, classes: classes.map((name) => ({ name })) },
    };
    expect(readTable(sampleCsv(ofWorld))).toMatchObject(SCREENING.report.data);
    for (const csv of [
      sampleCsv(figure),
      curvesCsv(figure),
      sampleCsv(ofWorld),
      curvesCsv(ofWorld),
      decisionsCsv(ofWorld),
    ]) {
      expect(
        cellsOf(csv)
          .flat()
          .filter((cell) => /^\s*[-+=@]/.test(cell) && Number.isNaN(Number(cell))),
      ).toEqual([]);
      expect(csv).not.toMatch(/[;\t][ "]*[-+=@]/);
    }
  };
  fc.assert(fc.property(name, fc.tuple(name, name), holds), { seed: 1, numRuns: 300 });
});

test("there is no sample of infinite data", () => {
  expect(() => sampleCsv(figureOf({ n: "infinite", fits: [] }))).toThrow("Infinite data has no sample");
});

test("the curves hold the exact posterior and each visible fit", () => {
  const figure = figureOf({ fits: [polynomial(1), histogram({ visible: false }), polynomial(3)] });
  const [header, first, ...rest] = cellsOf(curvesCsv(figure));
  const titles = ["Exact posterior", "polynomial (1)", "polynomial (2)"];
  expect(header).toEqual(["x", ...titles.flatMap((title) => [`${title}: class 0`, `${title}: class 1`])]);
  expect(rest).toHaveLength(figure.report.at.length - 1);
  expect(Number(first[2])).toBeCloseTo(1 / (1 + Math.exp(10)), 15);
  expect(Number(first[6])).toBe(figure.report.fits[2].outputs[1][0]);

  expect(cellsOf(curvesCsv(named("age", ["no", "yes"])))[0]).toEqual(["age", "histogram: no", "histogram: yes"]);
  expect(cellsOf(curvesCsv(figureOf({ ...PLANE, fits: [] })))[1].slice(0, 2)).toEqual(["-3", "-2"]);
});

test("the script fits what it can, and says why it copies the rest", () => {
  const script = pythonScript(
    figureOf({ fits: [polynomial(5), logistic({ passes: 1 }), histogram({ visible: false })] }),
  );
  expect(script).toContain('fits["polynomial"] = polynomial(degree=5, clip=False)');
  expect(script).toContain('because its training was paused.\nfits["logistic"] = numbers(2,');
  expect(script).not.toMatch(/histogram|sklearn/);
  expect(pythonScript(figureOf({ n: "infinite", fits: [logistic()] }))).toContain("fitted to infinite data");
});

test("the script holds every digit of the data, and names only as strings", () => {
  const figure = figureOf({ fits: [] });
  const [, digits] = /^X = numbers\(1, """([^"]*)/m.exec(pythonScript(figure));
  expect(digits.trim().split(/\s+/).map(Number)).toEqual(figure.report.data.x);
  expect(pythonScript(named('"\nprint(1)\\', ["a", "b"]))).toContain(String.raw`["\"\nprint(1)\\"], ["a", "b"]`);
});

test("a named world's sample comes back with its names, flipped labels and all", () => {
  expect(readTable(sampleCsv(SCREENING))).toMatchObject({ ...SCREENING.report.data, classes: ["healthy", "ill"] });
});

test("no two columns share a heading, whatever the fits are called", () => {
  const fits = ["A", "A", "A (1)", "Exact posterior"].map((name) => polynomial(1, { name }));
  const [header] = cellsOf(curvesCsv(figureOf({ fits })));
  expect(new Set(header).size).toBe(11);
});

test("the decisions hold each confusion table, which with the losses gives the risk", () => {
  const [header, ...rows] = cellsOf(decisionsCsv(SCREENING));
  const choices = ["says healthy", "says ill", "don’t know"];
  expect(header).toEqual(["method", "risk", "class", "auc", ...choices, ...choices.map((name) => `loss: ${name}`)]);
  expect(rows.map(([method, , name]) => `${method} ${name}`)).toEqual([
    "Exact posterior healthy",
    "Exact posterior ill",
    "Mine healthy",
    "Mine ill",
  ]);
  // Φ(2 / √2), for unit Gaussians that are 2 apart.
  expect(Number(rows[1][3])).toBeCloseTo(0.92135, 4);
  for (const own of [rows.slice(0, 2), rows.slice(2)]) {
    const terms = own.flatMap((row) => choices.map((_, j) => row[4 + j] * row[7 + j]));
    expect(terms.reduce((sum, term) => sum + term)).toBeCloseTo(Number(own[0][1]), 12);
  }
  expect(() => decisionsCsv(named("age", ["no", "yes"]))).toThrow("need a known world");
});

test("the script corrects a fit once, and only where there are priors", () => {
  expect(pythonScript(SCREENING)).toContain(
    'fits["Mine"] = corrected(logistic(degree=1, penalty=0), training=[1, 1], world=[9, 1])',
  );
  const data = { ...POINTS, features: ["x"], classes: ["a", "b"] };
  for (const scene of [{ data }, { n: "infinite" }]) {
    expect(pythonScript(figureOf({ ...scene, fits: [polynomial(1, { adjust: true })] }))).not.toMatch(
      /corrected|adjust/,
    );
  }
});

test("the script holds the losses in Decide, and only there", () => {
  expect(pythonScript(SCREENING)).toContain("loss = np.array([[0, 1, 0.6], [5, 0, 0.6]])");
  expect(pythonScript(figureOf({ decision: { reject: 0.3 }, fits: [] }))).not.toContain("loss");
});

test("an external fit without its provider is left out of the curves and of the script", () => {
  const alone = figureOf({ fits: [logistic()] });
  const withAbsent = figureOf({ fits: [{ method: "external", name: "Mine" }, logistic()] });
  expect(curvesCsv(withAbsent)).toBe(curvesCsv(alone));
  expect(pythonScript(withAbsent)).toBe(pythonScript(alone));
});
