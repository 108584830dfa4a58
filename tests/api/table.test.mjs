import { expect, test } from "@playwright/test";
import fc from "fast-check";
import Papa from "papaparse";
import { readTable } from "../../dist/index.js";
import { importSource } from "../../scripts/steps/source.mjs";

const { decodeFile } = await importSource("table/decode.ts");
const { parseSheet } = await importSource("table/sheet.ts");
const { finish, inSlices } = await importSource("table/steps.ts");

const SEEDED = { seed: 1, numRuns: 300 };
const COLUMNS = { features: ["dose"], label: "result" };
const CLEAN = "dose,result\n1.5,no\n-2.25,yes\n1234.5,no\n4,yes\n";
const POINTS = { x: [1.5, -2.25, 1234.5, 4], y: [0, 1, 0, 1], classes: ["no", "yes"], skipped: [] };
const BODY = CLEAN.slice(CLEAN.indexOf("\n") + 1);
const european = (text) => text.replaceAll(",", ";").replaceAll(".", ",");
const doses = (separator, cells) =>
  ["dose", ...cells].map((cell, i) => cell + separator + (i ? i % 2 : "result")).join("\n");
const rowsOf = (count) =>
  doses(
    ",",
    Array.from({ length: count }, (_, i) => i / 8),
  );

const SAME = {
  "semicolons and decimal commas": european(CLEAN),
  "quoted decimal commas": CLEAN.replace(/(-?\d+)\.(\d+)/g, '"$1,$2"'),
  tabs: CLEAN.replaceAll(",", "\t"),
  "aligned by spaces": CLEAN.replaceAll(",", "   ").replace(/^/gm, "  "),
  "a Markdown table in a fence": `\`\`\`\n${CLEAN.trim().replaceAll(",", " | ").replace(/^|$/gm, "|")}\n\`\`\``,
  "grouped by commas": CLEAN.replace("1234.5", '"1,234.5"'),
  "grouped by points": european(CLEAN).replace("1234", "1.234"),
  "grouped by narrow spaces": european(CLEAN).replace("1234", "1\u202f234"),
  "grouped by apostrophes": CLEAN.replace("1234", "1’234"),
  "an accountant's prices": 'dose,result\n$1.50,no\n($2.25),yes\n"$1,234.50",no\n$4.00,yes',
  "typeset and full-width": CLEAN.replace("-", "−").replace("1.5", "１．５"),
  "a byte-order mark and a sep= line": `\ufeffsep=;\r\n${european(CLEAN)}`,
  "mixed line ends": CLEAN.replace("\n", "\r\n").replace("no\n", "no\r"),
  "titles with commas": `Trial, spring\nWard 3, 2024\n\n${european(CLEAN)}`,
  "notes as wide as the table": `Exported by,admin\nRows,4\nYear,2024\nSite,12\n${CLEAN}`,
  "notes with numbers of the table": `Exported,2024-05-01\nRows,4\n\nresult,dose\n${BODY.replace(/(.+),(.+)/g, "$2,$1")}`,
  "a header under group names": `Given,Seen\n${CLEAN}`,
  "blank rows and trailing separators": `${CLEAN.replaceAll("\n", ",,\n \n")},,,\n`,
  "trailing separators below the header only": `dose,result\n${BODY.replaceAll("\n", ",\n")}`,
  "R's write.csv": '"","dose","result"\n"1",1.5,"no"\n"2",-2.25,"yes"\n"3",1234.5,"no"\n"4",4,"yes"\n',
  "R's write.table": '"dose" "result"\n"1" 1.5 "no"\n"2" -2.25 "yes"\n"3" 1234.5 "no"\n"4" 4 "yes"\n',
  "R's write.table with commas": '"dose","result"\n"7",1.5,"no"\n"2",-2.25,"yes"\n"9",1234.5,"no"\n"4",4,"yes"\n',
  "spaces before quotes": CLEAN.replace(/,(\w+)/g, ', "$1"'),
  "case and spaces": " Dose , RESULT\n1.5,no\n-2.25,yes\n1234.5,No \n4, YES\n",
};
for (const [name, text] of Object.entries(SAME)) {
  test(`reads ${name} as the clean table`, () => {
    expect(readTable(text, COLUMNS)).toMatchObject(POINTS);
    expect(readTable(text)).toMatchObject(POINTS);
  });
}

test("without a header no row is lost", () => {
  for (const text of [BODY, european(BODY), `Trial\n\n${BODY}`, `Trial, spring\n\n${european(BODY)}`]) {
    expect(readTable(text)).toMatchObject({ ...POINTS, features: ["Column 1"] });
  }
  expect(readTable(`Trial, spring\n\n${BODY.replaceAll(",", ",ward,")}`)).toMatchObject(POINTS);
  expect(readTable("1.5,Rome,no\n2.5,Rome,no\n3.5,Oslo,yes\n4.5,Oslo,yes").x).toHaveLength(4);
  expect(readTable(`NA,yes\n${BODY}`)).toMatchObject({ ...POINTS, skipped: [{ line: 1 }] });
  expect(readTable(`<1,yes\n${BODY}`)).toMatchObject({ ...POINTS, skipped: [{ line: 1 }] });
  expect(readTable(`7,rare\n${BODY}`).x).toHaveLength(5);
  expect(readTable("2007,rare\n2008,a\n2009,b\n2010,a\n2011,b").x).toHaveLength(5);
  expect(readTable("<1,1\n2.5,0\n3.5,1\n4.5,0\n5.5,1\n").skipped).toMatchObject([{ line: 1 }]);
});

test("an odd first row is not taken for the header", () => {
  expect(readTable(`dose,result\nunknown,yes\n${BODY}`, COLUMNS)).toMatchObject({ ...POINTS, skipped: [{ line: 2 }] });
  const rows = `dose,ward,result\n9,east,maybe\n${BODY.replaceAll(",", ",west,")}`;
  expect(readTable(rows, COLUMNS).x).toEqual([9, ...POINTS.x]);
});

test("a header may hold numbers, or one of its column's values", () => {
  expect(readTable(`dose,yes\n${BODY}`)).toMatchObject({ ...POINTS, features: ["dose"] });
  expect(readTable(`2019,result\n${BODY}`)).toMatchObject({ ...POINTS, features: ["2019"] });
  expect(readTable("0,1\n.5,0\n1.5,1\n2.5,0\n3.5,1\n4.5,1\n").x).toEqual([0.5, 1.5, 2.5, 3.5, 4.5]);
  expect(
    readTable(`id,10,20,result\n${BODY.replace(/^(?=.)/gm, "7,0.5,")}`, { ...COLUMNS, features: ["20"] }),
  ).toMatchObject(POINTS);
});

test("rows that are left out are listed by line", () => {
  const text = 'note,dose,result\n,(mg),\n"a\nb",1,0\n\n,NA,1\n,10²,1\n,2,\n,3,5,1\n,1e16,1\n,2,1\nTotal,9,4\n';
  const { x, classes, skipped } = readTable(text, COLUMNS);
  expect({ x, classes }).toEqual({ x: [1, 2], classes: ["0", "1"] });
  expect(skipped.map(({ line, reason }) => `${line}: ${reason}`)).toEqual([
    '2: "(mg)" in "dose" is not a number',
    '6: "dose" is missing',
    '7: "10²" in "dose" is not a number',
    '8: "result" is missing',
    "9: it has 4 cells, where the table has 3 columns",
    '10: "1e16" in "dose" is beyond ±1e15',
    '12: "Total" sums up other rows',
  ]);
});

test("the column, then the table, says what 1.234 and 1,234 are", () => {
  const read = (text, decimal) => readTable(text, { ...COLUMNS, decimal }).x;
  expect(read(doses(";", ["1.234", "2,5"]))).toEqual([1234, 2.5]);
  expect(read(doses(";", ["1.234", "0.125"]))).toEqual([1.234, 0.125]);
  expect(read(doses(",", ['"1,234"', "950"]))).toEqual([1234, 950]);
  expect(read(doses(",", ['"$1,234"', '"$5,678"']))).toEqual([1234, 5678]);
  expect(read(doses(",", ['"45,000"', '"52,300"']))).toEqual([45000, 52300]);
  expect(read(doses(";", ["1,234", "5,678"]))).toEqual([1.234, 5.678]);
  expect(read("dose\tother\tresult\n1.234\t0,5\t0\n950\t1,5\t1")).toEqual([1234, 950]);
  for (const text of [
    doses(";", ["1.234", "950"]),
    doses("\t", ["1,234", "950"]),
    doses(",", ['"1,234"', '"5,678"']),
    doses(";", ["1.234", "2,5", "2.5"]),
  ]) {
    expect(() => read(text)).toThrow(/line 2, "1.234" in "dose" is ambiguous/);
    expect([read(text, ".")[0], read(text, ",")[0]].sort()).toEqual([1.234, 1234]);
  }
});

test("classes are sorted as numbers, else as folded text", () => {
  const classes = (...labels) =>
    readTable(`dose;result\n${labels.map((l, i) => `${i};${l}`).join("\n")}`, COLUMNS).classes;
  expect(classes("10", "9", "-1", "9.0", "0,5")).toEqual(["-1", "0.5", "9", "10"]);
  expect(classes("B", "a", "10", "9")).toEqual(["10", "9", "a", "B"]);
  expect(classes("décès", "DE\u0301CE\u0300S", "None", "-")).toEqual(["décès", "None"]);
  expect(classes("-", "+")).toEqual(["+", "-"]);
});

test("an odd label is counted, and can be left out", () => {
  const text = "Day,Heat,Damage\n3/22/82,69,0\n6/27/82,80,NA\n1/24/85,53,1\n4/29/85,75,0\n1/28/86,31,Lost at launch";
  const { columns } = finish(parseSheet(text));
  expect(columns.map(({ kind }) => kind)).toEqual(["date", "number", "number"]);
  expect(columns[2].labels.map(({ name, count }) => [name, count])).toEqual([
    ["0", 2],
    ["1", 1],
    ["Lost at launch", 1],
  ]);
  expect(readTable(text, { features: ["Heat"], label: "Damage", leaveOut: ["lost at launch"] })).toMatchObject({
    x: [69, 53, 75],
    classes: ["0", "1"],
    skipped: [{ line: 3 }, { line: 6, reason: '"Lost at launch" is left out' }],
  });
  expect(() => readTable(text, { features: ["Day"], label: "Damage" })).toThrow('"Day" holds dates');
});

test("the proposal passes over ids and takes a label with few values", () => {
  const rows = Array.from({ length: 12 }, (_, i) => [i + 1, 900 - i, ["a", "b"][i % 2], i / 4, i * i, 2007 + (i % 3)]);
  const table = readTable(["n,PatientID,kind,bill,mass,year", ...rows].join("\n"));
  expect(table).toMatchObject({ features: ["bill", "mass"], classes: ["a", "b"] });
  expect(table.x[2]).toEqual([0.5, 4]);
});

const REFUSED = [
  ["", "empty"],
  ["dose,result", "no rows of data"],
  ["dose\n1\n2", "one column"],
  ["age,result\n1,a\n2,b", 'no column "dose". The columns are "age", "result"'],
  ["dose,dose,result\n1,2,a\n2,3,b", '"dose (column 1)", "dose (column 2)"'],
  ["dose,result\n1,5,no\n2,25,yes\n3,5,no", "decimal comma"],
  ["dose,result\n7,5,no\n2,25,yes\n4,no\n3,yes", "decimal comma"],
  ['dose,result\n1,a\n2,"b\n3,a', "Line 3 has a quote"],
  ["dose,result\n1,a\n2,A", "only one value"],
  ["dose,result\n1,a\n2,b\n3,c\n4,d\n5,e\n6,f", '"result" has 6 different values'],
  ["dose,result\nlow,a\nhigh,b", '"low" in "dose" is not a number'],
  ["dose,result\n5%,a\n0.05,b", "mixes numbers with % and plain numbers"],
  ["dose,result\n1,s\ufffd\n2,no", "CSV UTF-8"],
  [`${"1,".repeat(1001)}\n`, "more than 1000 columns"],
];
test("what cannot be read gets a message that names the cause", () => {
  for (const [text, cause] of REFUSED) expect(() => readTable(text, COLUMNS), text).toThrow(cause);
  expect(() => readTable(CLEAN, { features: "dose", label: "result" })).toThrow("features must list");
  expect(() => readTable(CLEAN, { features: ["dose"], label: "dose" })).toThrow("different columns");
  expect(() => readTable(CLEAN, { ...COLUMNS, leaveOut: ["maybe"] })).toThrow('no value "maybe"');
});

test("100,000 rows are read in many steps, and one more is refused", async () => {
  const text = rowsOf(100_000).replaceAll("\n", "\r\n");
  expect(readTable(text).x.every((x, i) => x === i / 8)).toBe(true);
  expect((await inSlices(parseSheet(text))).rows.at(-1).line).toBe(100_001);
  expect([...parseSheet(text)].length).toBeGreaterThan(100);
  await expect(inSlices(parseSheet(text), AbortSignal.abort())).rejects.toThrow("aborted");
  expect(() => readTable(`${text}\n1,1`)).toThrow("more than 100,000 rows");
  expect(() => readTable("x".repeat(50_000_001))).toThrow("larger than 50 MB");
});

test("a file must be UTF-8", async () => {
  expect(await decodeFile(new Blob(["\ufeffé"]))).toBe("é");
  await expect(decodeFile(new Blob([Buffer.from("é,a", "latin1")]))).rejects.toThrow("CSV UTF-8");
});

test("random tables come back whole, however they are cut into pieces", () => {
  const note = fc.string({ unit: fc.constantFrom("a", " ", ",", ";", '"', "\n", "\t", "é") });
  const row = fc.tuple(fc.double({ min: -1e15, max: 1e15, noNaN: true }), note);
  const dialect = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
    quotes: fc.boolean(),
  });
  const whole = (some, options, copies) => {
    const rows = Array(copies)
      .fill([[0.5, ""], ...some])
      .flat();
    const data = rows.map(([x, note], i) => [x, note, ["no", "yes"][i % 2]]);
    const { x, skipped } = readTable(Papa.unparse([["dose", "note", "result"], ...data], options), COLUMNS);
    expect([x.join(), skipped]).toEqual([rows.map(([x]) => x).join(), []]);
  };
  fc.assert(fc.property(fc.array(row, { minLength: 1 }), dialect, fc.constantFrom(1, 1, 1, 2, 400), whole), {
    ...SEEDED,
    numRuns: 100,
  });
});

test("any text gives finite points or a plain Error", () => {
  const piece = fc.constantFrom(
    "1",
    "2.5",
    "1,234",
    "a",
    "b",
    "NA",
    ",",
    ",",
    ";",
    "\t",
    "\n",
    "\n",
    '"',
    " ",
    "-",
    "e9",
  );
  const holds = (text) => {
    let table;
    try {
      table = readTable(text);
    } catch (error) {
      return error.name === "Error";
    }
    return table.x.flat().every(Number.isFinite) && table.y.every((k) => k in table.classes);
  };
  fc.assert(fc.property(fc.string({ unit: piece, maxLength: 60, size: "max" }), holds), { ...SEEDED, numRuns: 3000 });
});

test("a feature of yes and no is read as 1 and 0", () => {
  for (const [yes, no] of [
    ["yes", "No"],
    ["TRUE", "false"],
    ["Y", "N"],
  ]) {
    const table = readTable(doses(",", [yes, no, "NA", no, "maybe", yes, "1"]), COLUMNS);
    expect(table.x).toEqual([1, 0, 0, 1, 1]);
    expect(table.skipped.map(({ reason }) => reason)).toEqual([
      '"dose" is missing',
      '"maybe" in "dose" is not yes or no',
    ]);
  }
  expect(readTable(doses(",", ["2.5", "no", "4", "yes", "0", "7"]), COLUMNS).x).toEqual([2.5, 4, 0, 7]);
  expect(() => readTable(doses(",", ["F", "F", "M", "F"]), COLUMNS)).toThrow('"F" in "dose" is not a number');
});

test("a table of yes and no alone keeps its header and every row", () => {
  const answers = fc.array(fc.tuple(fc.boolean(), fc.boolean()), { maxLength: 8 });
  const holds = (some, separator) => {
    const rows = [...some, [true, true], [false, false]];
    const lines = [["smoker", "ill"], ...rows.map((row) => row.map((is) => (is ? "yes" : "no")))];
    expect(readTable(lines.map((line) => line.join(separator)).join("\n"))).toMatchObject({
      features: ["smoker"],
      x: rows.map(([smoker]) => Number(smoker)),
      y: rows.map(([, ill]) => Number(ill)),
    });
  };
  fc.assert(fc.property(answers, fc.constantFrom(",", "\t", " "), holds), SEEDED);
});

test("NA is missing unless it is kept as a class", () => {
  const text = "dose,result\n1,EU\n2,NA\n3,\n4,na\nNA,NA\n6,?\n7,EU";
  expect(() => readTable(text)).toThrow(/only one value.*"NA" counts as missing/);
  expect(readTable(`${text}\n8,AS`, COLUMNS).classes).toEqual(["AS", "EU"]);
  expect(readTable(text, { ...COLUMNS, keep: ["NA"] })).toMatchObject({
    x: [1, 2, 4, 7],
    y: [0, 1, 1, 0],
    classes: ["EU", "NA"],
    skipped: [{ line: 4 }, { line: 6 }, { line: 7 }],
  });
  expect(() => readTable(text, { ...COLUMNS, keep: ["N/A"] })).toThrow('no value "N/A" to keep');
  expect(() => readTable(text, { ...COLUMNS, keep: "NA" })).toThrow("keep must list");
});
