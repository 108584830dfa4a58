// A student's work in a frame or an offline file outlives a reload.

import { importSource } from "../../scripts/steps/source.mjs";
import { expect } from "./lab.mjs";
import { button, expectToDrag, labInFrame, offlineFile, openDialog, SCREENING, snippetFor, test } from "./page.mjs";

const { toFragment } = await importSource("page/link.ts");

const task = (caption) => ({ view: { panels: ["world", "posterior"], controls: [], predictFirst: true, caption } });
const frame = async (course, scene, more = "") =>
  `<iframe title="Figure" ${more} width="600" height="650" src="${course.lab}embed.html#${await toFragment(scene)}"></iframe>`;

async function sketchOn(lab) {
  await expect(lab.plot).toBeVisible();
  await lab.settled();
  const { mouse } = lab.page;
  await mouse.move(...(await lab.inPlot(0.2, 0.8)));
  await mouse.down();
  await mouse.move(...(await lab.inPlot(0.8, 0.2)), { steps: 8 });
  await mouse.up();
  const { sketch } = (await lab.scene()).view;
  expect(sketch.length).toBeGreaterThan(1);
  return sketch;
}

async function sceneAfterReload(lab) {
  await lab.page.reload();
  await expect(lab.plot).toBeVisible();
  return lab.scene();
}

test("a frame keeps a sketch apart from its neighbour's, until Start again", async ({ page, visit, course }) => {
  await visit((await frame(course, task("One"))) + (await frame(course, task("Two"))));
  const first = labInFrame(page, 0);
  const second = labInFrame(page, 1);
  await expect(first.plot).toBeVisible();
  await expect(first.button("Start again")).toBeHidden();
  const home = await first.scene();
  const place = await first.plot.boundingBox();
  const sketch = await sketchOn(first);
  await expect(first.button("Start again")).toBeVisible();
  expect(await first.plot.boundingBox()).toEqual(place);

  expect((await sceneAfterReload(first)).view.sketch).toEqual(sketch);
  await expect(second.plot).toBeVisible();
  expect((await second.scene()).view.sketch).toEqual([]);
  await expect(second.button("Start again")).toBeHidden();

  await first.button("Start again").click();
  expect(await first.scene()).toEqual(home);
  expect(await sceneAfterReload(first)).toEqual(home);
  await expect(first.button("Start again")).toBeHidden();
});

test("each offline file keeps its own work, and Reset forgets it", async ({ page, lab }) => {
  const files = [];
  for (const n of [30, 40]) {
    await lab.set({ n });
    await openDialog(page, "Embed");
    files.push(await offlineFile(page, `${n}.html`));
    await page.keyboard.press("Escape");
  }
  await page.goto(files[0]);
  const home = await lab.scene();
  await expectToDrag(lab);
  const worked = await lab.scene();
  await page.goto(files[1]);
  expect(await lab.scene()).toEqual({ ...home, n: 40 });
  await page.goto(files[0]);
  expect(await sceneAfterReload(lab)).toEqual(worked);
  await lab.button("Reset").click();
  await expect(button(page, "Start again")).toBeHidden();
  expect(await sceneAfterReload(lab)).toEqual(home);
});

test("a table is not stored with the work, and a move to another world is", async ({ page, visit, lab: teachers }) => {
  await teachers.set({ data: { x: [1, 2.125, 3, 4], y: [0, 1, 0, 1] } });
  await visit(await snippetFor(page, "Frame"));
  const lab = labInFrame(page);
  await expect(lab.plot).toBeVisible();
  await lab.click(0.5, 0.2);
  expect(await page.evaluate(() => Object.values(localStorage).join())).not.toContain("2.125");
  expect(await sceneAfterReload(lab)).toMatchObject({ data: { y: [0, 1, 0, 1] }, points: [{ class: 1 }] });
  await lab.element.evaluate((element) => element.edit({ n: 12 }));
  const moved = await lab.scene();
  expect(await sceneAfterReload(lab)).toEqual(moved);
});

test("stored work that cannot be read gives way to the teacher's figure", async ({ page, visit, course }) => {
  await visit(await frame(course, task("One")));
  const lab = labInFrame(page);
  await sketchOn(lab);
  await page.evaluate(() => localStorage.setItem(localStorage.key(0), '{"n": -1}'));
  expect((await sceneAfterReload(lab)).view).toMatchObject({ caption: "One", sketch: [] });
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("without storage, Start again still works", async ({ page, visit, course }) => {
  await visit(await frame(course, task("One"), 'sandbox="allow-scripts"'));
  const lab = labInFrame(page);
  await sketchOn(lab);
  await lab.button("Start again").click();
  expect((await lab.scene()).view.sketch).toEqual([]);
});

test("a moved threshold outlives a reload, beside the teacher's names and training", async ({
  page,
  visit,
  course,
}) => {
  await visit(await frame(course, SCREENING));
  const lab = labInFrame(page);
  await lab.handle("Threshold").press("ArrowUp");
  await expect(lab.button("Start again")).toBeVisible();
  const worked = await lab.scene();
  expect(worked.decision.loss).not.toEqual(SCREENING.decision.loss);
  expect(await sceneAfterReload(lab)).toEqual(worked);
  await lab.button("Start again").click();
  expect(await lab.scene()).toMatchObject(SCREENING);
});
