// Tables as NumPy, Weka and Orange save them, and as programs print them.

import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { readTable } from "../../dist/index.js";

const COLUMNS = { features: ["height", "pulse"], label: "fit" };
const ROWS = [
  [1.625, 58, 1],
  [1.75, 104, 0],
  [1.875, 66, 1],
  [1.5, 91, 0],
];
const POINTS = {
  x: ROWS.map((row) => row.slice(0, 2)),
  y: [1, 0, 1, 0],
  features: COLUMNS.features,
  classes: ["0", "1"],
  skipped: [],
};
const body = (separator, format = String) => ROWS.map((row) => `${row.map(format).join(separator)}\n`).join("");
const reasons = ({ skipped }) => skipped.map(({ line, reason }) => `${line}: ${reason}`);
const ARFF = "@relation run\n@attribute height numeric\n@attribute pulse integer\n@attribute fit {0,1}\n@data\n";

const SAME = {
  "savetxt's defaults": `# height pulse fit\n${body(" ", (value) => value.toExponential(18))}`,
  "savetxt with three decimals": `# height pulse fit\n${body(" ", (value) => value.toFixed(3))}`,
  "savetxt with a fixed width": `# height pulse fit\n${body(" ", (value) => value.toFixed(3).padStart(9))}`,
  "savetxt with commas": `# height,pulse,fit\n${body(",")}`,
  "savetxt with commas in the rows alone": `# height pulse fit\n${body(",")}`,
  "savetxt with commas in the header alone": `# height, pulse, fit\n${body(" ")}`,
  "savetxt with tabs": `# height\tpulse\tfit\n${body("\t")}`,
  "notes above the names": `# The "fun run", 1,2,3\n# \n# a; 1\n# b; 2\n# c; 3\n# at the gate\n# height pulse fit\n${body(" ")}`,
  "notes below the names": `# height pulse fit\n# m 1/min -\n# ----- ----- -----\n# Source: the club\n# Heat 2 only\n${body(" ")}`,
  "three words below names with commas": `# height,pulse,fit\n# taken at noon\n# Units: metres, beats, none\n${body(",")}`,
  "a title above the comment": `Fun run\n\n# height pulse fit\n${body(" ")}`,
  "a footer": `# height pulse fit\n${body(" ")}# 4 5 6\n# That is "all, 4 rows of it\n`,
  "comments around a plain header": `# one,two,three\nheight,pulse,fit\n${body(",")}# 1,2,3\n`,
  "a comment sign without a space": `#Fun run, second heat\n#height pulse fit\n${body(" ")}`,
  "another comment sign": `% height pulse fit\n${body(" ")}`,
  "a comment sign before a tab": `#\theight\tpulse\tfit\n${body("\t")}`,
  ARFF: ARFF + body(","),
  "ARFF in capitals, with comments and quotes": `% A run, 'timed\n\n@RELATION 'a run'\n@ATTRIBUTE\t'height'\tREAL % m\n@Attribute "pulse" NUMERIC\n@ATTRIBUTE fit{ '0', '1' }\n\n@DATA\n% 1,2,0\n${body(", ", (value) => `'${value}'`).replace("\n", " % first\n")}%\n`,
  "ARFF with tabs": ARFF + body("\t"),
  "Orange's three rows": `height\tpulse\tfit\ncontinuous\tcontinuous\t0 1\nunit=m\t\tclass\n${body("\t")}`,
  "Orange's three rows with commas": `height,pulse,fit\nc,c,d\n,,c\n${body(",")}`,
  "Orange's rows without flags": `height\tpulse\tfit\nc\t\td\n\t\t\n${body("\t")}`,
  "Orange's types alone": `height\tpulse\tfit\nc\tc\td\n${body("\t")}`,
  "Orange's prefixes": `C#height,pulse,cD#fit\n${body(",")}`,
};
for (const [name, text] of Object.entries(SAME)) {
  test(`reads ${name}`, () => {
    for (const saved of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
      expect(readTable(saved, COLUMNS)).toEqual(POINTS);
      expect(readTable(saved).classes).toEqual(POINTS.classes);
    }
  });
}

test("a comment that does not name every column names none", () => {
  for (const comment of ["# two words", "# now four words here", "# 1.25 70 1"]) {
    expect(readTable(`${comment}\n${body(" ")}`)).toEqual({ ...POINTS, features: ["Column 1", "Column 2"] });
  }
});

test("a comment among the rows is listed, and comments count as lines", () => {
  const table = readTable(
    `# Run\n# height pulse fit\n${body(" ")}# 1.2 80 1\n# the second heat begins here\n1.6 nan 1`,
  );
  expect(reasons(table)).toEqual(["7: it is a comment", "8: it is a comment", '9: "pulse" is missing']);
});

test("a # that belongs to a name or a cell is no comment", () => {
  const numbered = (separator, sign) => ROWS.map((row, i) => [`${sign}${i + 1}`, ...row].join(separator)).join("\n");
  expect(readTable(`#,height,pulse,fit\n${numbered(",", "#")}`)).toEqual(POINTS);
  expect(readTable(`# height pulse fit\n${numbered(" ", "")}`)).toEqual(POINTS);
  expect(readTable(`bib,height,pulse,fit\n${numbered(",", "# ")}`)).toEqual(POINTS);
  expect(readTable(numbered(",", "#A")).x).toEqual(POINTS.x);
  expect(readTable(`# of laps,pulse,fit\n${body(",")}`).features).toContain("# of laps");
  expect(readTable(`# laps,pulse,fit\n${body(",")}`, { ...COLUMNS, features: ["# laps", "pulse"] }).x).toEqual(
    POINTS.x,
  );
  expect(readTable(`"# height","pulse","fit"\n${body(",")}`, COLUMNS).x).toEqual(POINTS.x);
  expect(reasons(readTable(`#N/A,70,1\n${body(",")}`))).toEqual(['1: "Column 1" is missing']);
});

test("ARFF keeps quoted names and declared values as they are, and only ? is missing", () => {
  const text = String.raw`@relation genes
@attribute 'age, in \'years\'' numeric
@attribute seen date "yyyy-MM-dd HH:mm"
@attribute "gene type" {AA, Aa, NA, '5% {rare}, or less'}
@data
31,"2020-01-02 10:00",AA
?,?,Aa
45,?,Aa
52,?,NA
60,?,?
7,AA
28,?,'5% {rare}, or less'`;
  const table = readTable(text);
  expect(table).toMatchObject({ x: [31, 45, 52, 28], y: [1, 2, 3, 0], features: ["age, in 'years'"] });
  expect(table.classes).toEqual(["5% {rare}, or less", "AA", "Aa", "NA"]);
  expect(reasons(table)).toEqual([
    `7: "age, in 'years'" is missing`,
    '10: "gene type" is missing',
    "11: it has 2 cells, where the table has 3 columns",
  ]);
  expect(readTable(text, { features: table.features, label: "gene type", leaveOut: ["Aa"] }).x).toEqual([31, 52, 28]);
});

test("Orange's class is proposed as the label, and its metas are not proposed", () => {
  const rows = ROWS.map(([height, pulse, fit], i) => [fit, 70 - 3 * i, height, pulse, i < 2 ? "am" : "pm"]).join("\n");
  for (const header of [
    "fit,bib,height,pulse,type\n0 1,c,c,c,am pm\nclass,meta,,,",
    "cD#fit,mC#bib,C#height,C#pulse,D#type",
  ]) {
    expect(readTable(`${header}\n${rows}`)).toEqual(POINTS);
  }
});

test("rows that only resemble Orange's header are data", () => {
  expect(readTable("mark,grade\n,c\n4,d\n5,c\n6,d").skipped).toMatchObject([{ line: 2 }]);
  expect(readTable("C# skill,hired\n1.5,no\n4,yes").features).toEqual(["C# skill"]);
});

test("what these formats can say and the lab cannot use is refused by name", () => {
  for (const [text, cause] of [
    [`${ARFF}{0 1.5, 2 1}`, /Line 6 is a sparse row.*SparseToNonSparse/],
    [`${ARFF}1.5,60,1\n1.6,70,0,{3}`, "Line 7 has a weight"],
    [`${ARFF}1.5,60,'1`, "Line 6 has a quote"],
    [ARFF, "no rows of data"],
    [ARFF.replace("@data\n", body(",")), /Line 5 .* @data/],
    [ARFF.replace("integer", "relational"), '"pulse" is relational'],
    [`height,pulse,fit\nc,c,d\n,weight,class\n${body(",")}`, '"pulse" holds weights'],
    [`body height pulse fit\n${body(" ")}`, /Line 2 and 3 more have too few cells/],
  ]) {
    expect(() => readTable(text), text).toThrow(cause);
  }
});

const PRINTED = `
   town      body height  pulse  fit
0  Ayr             1.625     58  yes
1  St Ives                  104  no
2                  1.875     66  yes
3  Ely               1.5         no
4  Rye              1.25     80
5  Deal             1.75     91  no`;

test("in an aligned table a cell belongs to the column that it stands in", () => {
  const heights = readTable(PRINTED, { features: ["body height"], label: "fit" });
  expect(heights).toMatchObject({ x: [1.625, 1.875, 1.5, 1.75], y: [1, 1, 0, 0] });
  expect(reasons(heights)).toEqual(['4: "body height" is missing', '7: "fit" is missing']);
  expect(readTable(PRINTED, { features: ["pulse"], label: "town" }).classes).toEqual(["Ayr", "Deal", "Rye", "St Ives"]);
  const rows = "       58  yes\n1.75  104  no\n1.88   66  yes\n1.50   91  no";
  expect(reasons(readTable(`# height pulse fit\n${rows}`))).toEqual(['2: "height" is missing']);
  const unnamed = readTable(rows);
  expect(reasons(unnamed)).toEqual(['1: "Column 1" is missing']);
});

test("a value of two words does not make up for a blank cell", () => {
  for (const text of [
    "fit     town height pulse\nyes Los Ojos    1.5      \n no      Ely   1.75   104\nyes      Rye   1.25    66",
    "    town height pulse fit\nLos Ojos    1.5       yes\n     Ely   1.75   104  no\n     Rye   1.25    66 yes",
    "fit town     height pulse\nyes Palo Sol 1.5         \nno  Ely      1.75   104\nyes Rye      1.25   66",
  ]) {
    expect(readTable(text, { features: ["pulse"], label: "fit" }).x).toEqual([104, 66]);
    expect(readTable(text, { features: ["height"], label: "town" }).classes[1]).toMatch(/^\w+ \w+$/);
  }
});

test("where the columns do not line up, a row with a cell too few is left out", () => {
  for (const short of ["1 70", "1  70"]) {
    const table = readTable(`fit height pulse\n1 1.6250 58\n${short}\n0 1.7500 91`, {
      ...COLUMNS,
      features: ["height"],
    });
    expect(table.x).toEqual([1.625, 1.75]);
    expect(reasons(table)).toEqual(["3: it has 2 cells, where the table has 3 columns"]);
  }
});

test("however a table is spaced, no cell takes its neighbour's value", () => {
  const cell = fc.option(fc.oneof(fc.nat(9), fc.nat(99_999)), { nil: "", freq: 8 });
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 6 });
  const spacing = fc.tuple(fc.constantFrom("padStart", "padEnd", "trim"), fc.integer({ min: 1, max: 4 }));
  const holds = (some, [pad, gap], sign) => {
    const full = Array.from({ length: 8 }, (_, i) => [i + 10, i + 20, i + 30]);
    const data = [...some, ...full].map((row, i) => [i % 2 ? "up" : "dn", ...row]);
    const lines = [["way", "a", "b", "c"], ...data].map((row) => row.map((value) => String(value)[pad](5)));
    const text = lines.map((cells, i) => (i ? " ".repeat(sign.length) : sign) + cells.join(" ".repeat(gap))).join("\n");
    const { x, skipped } = readTable(text, { features: ["b"], label: "way" });
    const kept = data.filter((_, i) => !skipped.some(({ line }) => line === i + 2));
    expect(x).toEqual(kept.map((row) => row[2]));
    expect(kept).toEqual(expect.arrayContaining(data.filter((row) => !row.includes(""))));
    if (pad !== "trim") expect(kept).toEqual(data.filter((row) => row[2] !== ""));
  };
  fc.assert(fc.property(rows, spacing, fc.constantFrom("", "# "), holds), { seed: 1, numRuns: 500 });
});

test("an aligned cell may hold a number or a time with a space in it", () => {
  const rows = ["23   12 000   no    2024-01-01 10:00", "35   35 500   yes   2024-01-02 11:30"];
  const text = ["age  income   ill   seen", ...rows, ...rows].join("\n");
  const { x } = readTable(text, { features: ["age", "income"], label: "ill" });
  expect(x.slice(0, 2).flat()).toEqual([23, 12_000, 35, 35_500]);
});

test("the types under the header of a printed tibble are not its names", () => {
  const text = "  age   bmi ill\n<dbl> <dbl> <chr>\n   23  20.5 no\n   35  31.2 yes\n   41  22.9 no\n   58  28.4 yes";
  expect(readTable(text)).toMatchObject({ features: ["age", "bmi"], y: [0, 1, 0, 1] });
});
