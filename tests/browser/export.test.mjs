import { readFileSync } from "node:fs";
import { expect } from "./lab.mjs";
import { button, chooseFile, dialogIn, importTable, openDialog, SCREENING, saved, test } from "./page.mjs";

const PLANE = { classes: [{ density: [{ mean: [0, 0] }] }, { density: [{ mean: [2, 1] }] }] };

const FIGURES = {
  line: {},
  plane: PLANE,
  "line in Decide": SCREENING,
  "plane in Decide": { ...PLANE, decision: SCREENING.decision, view: { mode: "decide" } },
};

const INTER = readFileSync("node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2", "base64");

/** An SVG takes its type from the machine's fonts, which differ. This gives it the one that the PNG is drawn in. */
function withInter(svg) {
  const face = `@font-face { font-family: Inter; font-weight: 100 900; src: url(data:font/woff2;base64,${INTER}) }`;
  return Buffer.from(String(svg).replace("<title>", `<style>${face}</style><title>`));
}

/** The share of pixels in which two images clearly differ, at a size that evens out how type is smoothed. */
const difference = (page, ...sources) =>
  page.evaluate(async (sources) => {
    const pixels = async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const large = new OffscreenCanvas(1200, 880);
      large.getContext("2d").drawImage(image, 0, 0, 1200, 880);
      const context = new OffscreenCanvas(300, 220).getContext("2d");
      context.imageSmoothingQuality = "high";
      context.drawImage(large, 0, 0, 300, 220);
      return context.getImageData(0, 0, 300, 220).data;
    };
    const [a, b] = await Promise.all(sources.map(pixels));
    return a.filter((level, i) => Math.abs(level - b[i]) > 20).length / a.length;
  }, sources);

for (const [name, scene] of Object.entries(FIGURES)) {
  test(`the SVG and the PNG show the same figure, on white: ${name}`, async ({ page, lab }) => {
    await page.emulateMedia({ colorScheme: "dark" });
    await lab.set(scene);
    const { width } = await lab.element.locator("canvas").boundingBox();
    await openDialog(page, "Export");
    const svg = await saved(page, "SVG");
    const png = await saved(page, "PNG");
    expect(Math.abs(png.readUInt32BE(16) - 4 * width)).toBeLessThan(4);
    const images = [
      `data:image/svg+xml;base64,${withInter(svg).toString("base64")}`,
      `data:image/png;base64,${png.toString("base64")}`,
    ];
    expect(await difference(page, ...images)).toBeLessThan(0.005);
  });
}

test("names and captions stay text in the SVG", async ({ page, lab }) => {
  const name = "<script>a&b";
  const caption = "]]></desc><script>alert(1)</script>";
  const data = { x: [1, 2, 3, 4], y: [0, 1, 0, 1], features: [name], classes: ["no\u0001", "yes"] };
  await lab.set({ data, view: { caption } });
  await openDialog(page, "Export");
  const read = (text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml");
    const texts = (selector) => [...svg.querySelectorAll(selector)].map((element) => element.textContent);
    return { faults: texts("parsererror, script"), desc: texts("desc"), texts: texts("text") };
  };
  expect(await page.evaluate(read, String(await saved(page, "SVG")))).toEqual({
    faults: [],
    desc: [caption],
    texts: expect.arrayContaining([`P(yes | ${name})`]),
  });
});

test("the sample's file imports again to the same fits", async ({ page, lab }) => {
  await lab.set({ n: 40, fits: [{ method: "logistic" }], view: { selected: 0 } });
  const { data } = await lab.report();
  const formula = await lab.element.getByText(/^g\(x\)/).textContent();
  await openDialog(page, "Export");
  const sample = await saved(page, "Sample CSV");
  await page.keyboard.press("Escape");
  await importTable(page, sample);
  expect((await lab.scene()).data).toMatchObject(data);
  await lab.open("Settings");
  await expect(lab.element.getByText(/^g\(x\)/)).toHaveText(formula);
});

test("the curves hold the exact posterior, and the script the fits", async ({ page, lab }) => {
  await lab.set({ fits: [{ method: "logistic" }] });
  await openDialog(page, "Export");
  const [header, ...rows] = String(await saved(page, "Curves CSV"))
    .trim()
    .split("\r\n");
  expect(header).toBe("x,Exact posterior: class 0,Exact posterior: class 1,Logistic: class 0,Logistic: class 1");
  expect(rows).toHaveLength(901);
  const gaps = rows.map((row) => row.split(",")).map(([x, , p]) => Math.abs(p - 1 / (1 + Math.exp(2 - 2 * x))));
  expect(Math.max(...gaps)).toBeLessThan(1e-12);
  expect(String(await saved(page, "Python script"))).toContain('fits["Logistic"] = logistic(');
});

test("infinite data says that it has no sample", async ({ page, lab }) => {
  await lab.set({ n: "infinite" });
  await button(await openDialog(page, "Export"), "Sample CSV").click();
  await expect(dialogIn(page).getByRole("alert")).toContainText("no sample to save");
});

test("a scene file opens to the same scene, with its data", async ({ page, lab }) => {
  await lab.set({ data: { x: [0.1, 2, 3], y: [0, 1, 0] }, view: { caption: `"\\${"[".repeat(40)}` } });
  const scene = await lab.scene();
  const dialog = await openDialog(page, "Export");
  const file = await saved(page, "Save scene");
  await lab.set({});
  await chooseFile(dialog, "scene.json", `\ufeff${file}`);
  await expect(dialog).toHaveCount(0);
  expect(await lab.scene()).toEqual(scene);
});

test("a bad scene file names its cause, and leaves the figure as it was", async ({ page, lab }) => {
  const before = await lab.scene();
  const dialog = await openDialog(page, "Export");
  for (const [content, cause] of [
    ["[".repeat(1e6), "16 levels"],
    [" ".repeat(20e6 + 1), "20 MB"],
    ["x,y", "not a scene"],
    ['{"n": -1}', "n must be"],
    ["null", "The scene"],
  ]) {
    await chooseFile(dialog, "scene.json", content);
    await expect(dialog.getByRole("alert")).toContainText(cause);
  }
  expect(await lab.scene()).toEqual(before);
});

test("Decide has a file of its own, and the others use the given names", async ({ page, lab }) => {
  await expect(button(await openDialog(page, "Export"), "Decisions CSV")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await lab.set(SCREENING);
  const { risk } = (await lab.report()).fits[0];
  await openDialog(page, "Export");
  expect(String(await saved(page, "Decisions CSV"))).toContain(`Mine,${risk},ill,`);
  expect(String(await saved(page, "Curves CSV"))).toContain("Mine: healthy,Mine: ill");
  expect(String(await saved(page, "Python script"))).toContain('fits["Mine"] = corrected(logistic(');
  expect(String(await saved(page, "SVG"))).toMatch(/>threshold 0\.17.*1,000 cases/s);
});

test("in Decide no file holds an answer until Reveal", async ({ page, lab }) => {
  await lab.set({ ...SCREENING, view: { mode: "decide", predictFirst: true } });
  const dialog = await openDialog(page, "Export");
  await button(dialog, "Decisions CSV").click();
  await expect(dialog.getByRole("alert")).toContainText("hidden until you press Reveal");
  expect(String(await saved(page, "Python script"))).not.toMatch(/Mine|bayes\(|corrected\(/);
  expect(String(await saved(page, "SVG"))).not.toMatch(/Mine|It finds/);
});
