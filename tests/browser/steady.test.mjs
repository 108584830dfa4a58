// A double click does one thing, and nothing moves under the pointer.

import { expect } from "./lab.mjs";
import { button, chooseFile, longTable, openDialog, test } from "./page.mjs";

test("a double click on the plot adds one point", async ({ page, lab }) => {
  await page.mouse.dblclick(...(await lab.inPlot(0.3, 0.4)));
  expect((await lab.scene()).points).toHaveLength(1);
});

test("a double click that closes a dialog does not fall through to the figure", async ({ page, lab }) => {
  const dialog = await openDialog(page, "Use my data…");
  await chooseFile(dialog, "table.csv", longTable(100));
  await button(dialog, "Use 100 rows").dblclick({ delay: 60 });
  const { data, points } = await lab.scene();
  expect([data.y.length, points]).toEqual([100, []]);
});

test("a double click removes one of a list, and undoes two steps", async ({ lab }) => {
  await lab.set({ points: [1, 2, 3].map((x) => ({ x })) });
  await lab.open("Sample");
  await lab.element.getByText("Seed and my points").click();
  await lab.button("Remove Added point 1").dblclick({ delay: 60 });
  expect((await lab.scene()).points.map(({ x }) => x)).toEqual([2, 3]);
  await lab.button("Remove Added point 1").click();
  await lab.button("Undo").dblclick({ delay: 60 });
  expect((await lab.scene()).points).toHaveLength(3);
});

test("a notice that comes or goes moves no button of its fit", async ({ lab }) => {
  await lab.set({ fits: [{ method: "logistic", passes: 1 }], view: { selected: 0 } });
  const places = () => Promise.all(["Finish", "Remove"].map((name) => lab.button(name).boundingBox()));
  const before = await places();
  await lab.button("Finish").click();
  await expect(lab.element.getByText("Stopped after")).toHaveCount(0);
  expect(await places()).toEqual(before);
});

for (const [name, tab, selected] of [
  ["Ridge", "Settings", 2],
  ["Points", "Sample", 3],
]) {
  test(`the slider “${name}” keeps its place and its length through a drag`, async ({ page, lab }) => {
    await lab.set({ view: { selected } });
    await lab.open(tab);
    const slider = lab.element.getByRole("slider", { name, exact: true });
    const box = await slider.boundingBox();
    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    await page.mouse.down();
    // On the way, the number grows long, and with few points the fit gets a notice.
    for (const share of [0.3, 0.12, 0.07, 0]) {
      await page.mouse.move(box.x + share * box.width, box.y + box.height / 2);
      await lab.settled();
      const { x, y, width } = await slider.boundingBox();
      expect(Math.hypot(x - box.x, y - box.y, width - box.width)).toBeLessThan(0.1);
    }
  });
}

test("a right click during a drag leaves no handle stuck to the pointer", async ({ page, lab }) => {
  const [x, y] = await lab.center(lab.handle("Mean of class 1"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 40, y);
  await page.mouse.down({ button: "right" });
  await page.mouse.up();
  await page.mouse.up({ button: "right" });
  const dropped = await lab.scene();
  await page.mouse.move(x + 120, y, { steps: 3 });
  expect(await lab.scene()).toEqual(dropped);
  expect(dropped.classes[1].density[0].mean).toBeGreaterThan(2.3);
});

test("unhurried clicks on one button each count, though the browser counts them up", async ({ page, lab }) => {
  await lab.open("Sample");
  await lab.element.getByText("Seed and my points").click();
  await page.mouse.move(...(await lab.center(lab.element.getByText("Add a point", { exact: true }))));
  for (const clickCount of [1, 2, 3]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(300);
  }
  expect((await lab.scene()).points).toHaveLength(3);
});

test("the button that opens the menu of fits stays under the pointer", async ({ lab }) => {
  const opener = lab.element.getByText("+ Add a fit");
  const before = await opener.boundingBox();
  await opener.click();
  await expect(lab.button(/^Histogram Count/)).toBeInViewport();
  await lab.settled();
  expect((await opener.boundingBox()).y).toBe(before.y);
});

test("in a window of any width, each question leaves the posterior a plot that can be read", async ({ lab, page }) => {
  for (const view of [{ mode: "decide" }, { mode: "calibrate" }, { experiment: "error-split" }]) {
    await lab.set({ view });
    for (const width of [600, 780, 900, 960, 1024]) {
      await page.setViewportSize({ width, height: 700 });
      const height = async () => (await lab.plot.boundingBox()).height;
      await expect.poll(height, `${JSON.stringify(view)} at ${width}`).toBeGreaterThan(150);
    }
  }
});
