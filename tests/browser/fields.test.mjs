// Fields show what they hold, read what people type, and obey the locks.

import { expect, test } from "./lab.mjs";

const fieldOf = (lab, name) => lab.element.getByRole("spinbutton", { name, exact: true }).first();
const meanOf = async (lab, k) => (await lab.scene()).classes[k].density[0].mean;

test("a field shows every digit, and takes the number that they round to", async ({ lab }) => {
  await lab.set({ points: [{ x: -100.125 }] });
  await lab.handle("Added point 1, class 0").focus();
  await expect(fieldOf(lab, "Added point 1")).toHaveValue("-100.125");
  await lab.type("Added point 1", -100);
  expect((await lab.scene()).points[0].x).toBe(-100);
});

test("a field takes a true minus, a decimal comma and a fraction, or says that it cannot", async ({ page, lab }) => {
  await lab.handle("Mean of class 0").focus();
  const type = async (text) => {
    await fieldOf(lab, "Mean of class 0").selectText();
    await page.keyboard.type(`${text}\n`);
  };
  for (const [text, mean] of Object.entries({ "−2": -2, "-1,5": -1.5, "-9/4": -2.25 })) {
    await type(text);
    expect(await meanOf(lab, 0)).toBe(mean);
  }
  await type("two");
  await expect(lab.element.getByRole("alert")).toContainText("“two” is not a number");
  await expect(fieldOf(lab, "Mean of class 0")).toHaveValue("-2.25");
  await page.keyboard.press("ArrowUp");
  expect(await meanOf(lab, 0)).toBe(-1.25);
});

test("Escape takes back what was half typed", async ({ page, lab }) => {
  await lab.handle("Mean of class 0").press("Enter");
  await page.keyboard.type("-3");
  await page.keyboard.press("Escape");
  await expect(lab.handle("Mean of class 0")).toBeFocused();
  await lab.open("Sample");
  await fieldOf(lab, "Points").fill("5");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  expect([await meanOf(lab, 0), (await lab.scene()).n]).toEqual([0, 200]);
});

test("a drag enters what was being typed, and then drags", async ({ lab }) => {
  await lab.open("Sample");
  await fieldOf(lab, "Points").fill("50");
  await lab.drag("Mean of class 1", 60);
  expect((await lab.scene()).n).toBe(50);
  expect(await meanOf(lab, 1)).toBeGreaterThan(2.5);
});

test("the centers' fields of a hidden fit are its own", async ({ lab }) => {
  const fits = [
    { method: "kernels", centers: [0, 1] },
    { method: "kernels", centers: [-1, 2, 3], visible: false },
  ];
  await lab.set({ fits, view: { selected: 1 } });
  await lab.element.getByText("Each center").click();
  await lab.type("Kernel center 1", -2);
  expect((await lab.scene()).fits.map(({ centers }) => centers.join())).toEqual(["0,1", "-2,2,3"]);
});

test("a lock holds for fields, buttons and clicks", async ({ lab }) => {
  await lab.set({ view: { selected: 2, locked: ["class-0", "points", "centers"] } });
  await lab.element.getByText("Each center").click();
  for (const name of ["Kernels", "Evenly from"]) await expect(fieldOf(lab, name)).toBeDisabled();
  await expect(lab.button("Add a kernel")).toBeDisabled();
  await lab.open("World");
  await lab.element.getByText("Classes and parts").click();
  for (const name of ["Mean of class 0", "Spread of class 0"]) await expect(fieldOf(lab, name)).toBeDisabled();
  await expect(fieldOf(lab, "Mean of class 1")).toBeEnabled();
  await lab.click(0.3, 0.4);
  expect((await lab.scene()).points).toEqual([]);
});

test("a control that cannot act is off, and a refusal speaks of the screen", async ({ lab }) => {
  const classes = [0, 1, 2, 3, 4].map((mean) => ({ density: [{ mean }] }));
  const fits = Array.from({ length: 16 }, () => ({ method: "kernels", centers: [0] }));
  await lab.set({ classes, fits, view: { selected: 0 } });
  await lab.open("World");
  await lab.element.getByText("Classes and parts").click();
  await expect(lab.button("Add a class")).toBeDisabled();
  await lab.open("Settings");
  await lab.element.getByText("Each center").click();
  for (const name of ["+ Add a fit", "Remove Kernel center 1"]) await expect(lab.button(name)).toBeDisabled();
  await lab.type("Width σ", "");
  await expect(lab.element.getByRole("alert")).toContainText("This field needs a number.");
  await lab.type("Width σ", -1);
  await expect(lab.element.getByRole("alert")).toHaveText("Width σ must be a number from 10⁻¹⁵ to 10¹⁵, not −1.");
});

test("a preset on the same axis keeps the widths and centers, and takes its own sample size away again", async ({
  lab,
}) => {
  const fits = [
    { method: "histogram", width: 0.3 },
    { method: "kernels", centers: [-1, 0.5, 4], sigma: 0.8 },
  ];
  await lab.set({ fits });
  const choose = (name) => lab.element.getByLabel("Preset world").selectOption(name);
  await choose("Two humps");
  expect((await lab.scene()).fits).toMatchObject(fits);
  await choose("Means 3 apart");
  expect((await lab.scene()).n).toBe(40);
  await lab.drag("Mean of class 1", 30);
  await choose("Unequal priors");
  expect((await lab.scene()).n).toBe(200);
});

test("an arrow key moves a probability by a hundredth", async ({ lab }) => {
  await fieldOf(lab, "P(class 1)").press("ArrowUp");
  expect((await lab.scene()).classes[1].prior).toBe(0.51);
  await lab.open("Decide");
  await fieldOf(lab, "Threshold").press("ArrowDown");
  await expect(fieldOf(lab, "Threshold")).toHaveValue("0.49");
});
