import { expect } from "./lab.mjs";
import { button, chooseFile, dialogIn, importTable, longTable, openDialog, SCREENING, test } from "./page.mjs";

/** One in four is ill at 0, and three in four at 1: the intercept is −ln 3, and the slope 2 ln 3. */
const TWO_BY_TWO = "smoker,ill\n0,no\n0,no\n0,no\n0,yes\n1,no\n1,yes\n1,yes\n1,yes\n";

/** What the browser sends when the user drops a file or pastes text. */
const send = (target, kind, text) =>
  target.evaluate(
    (element, [kind, text]) => {
      const data = new DataTransfer();
      if (kind === "drop") data.items.add(new File([text], text.startsWith("{") ? "scene.json" : "table.csv"));
      else data.setData("text/plain", text);
      const options = { bubbles: true, composed: true, cancelable: true, dataTransfer: data, clipboardData: data };
      element.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
    },
    [kind, text],
  );

test("a formula in two features says which column is which", async ({ page, lab }) => {
  await importTable(page, "age,dose,ill\n31,0.5,no\n45,1.5,yes\n52,0.7,no\n38,1.1,no\n40,0.9,yes\n60,1.2,yes\n");
  await expect(lab.element.locator(".formula")).toContainText("x₂");
  await expect(lab.element.getByText("x₁ is age, and x₂ is dose.")).toBeVisible();
});

test("a chosen file shows its logistic coefficients, and one undo goes back", async ({ page, lab }) => {
  const before = await lab.scene();
  await importTable(page, TWO_BY_TWO);
  await expect(lab.element.getByText(/−1\.099 \+ 2\.197/)).toBeVisible();
  expect((await lab.scene()).data).toMatchObject({ features: ["smoker"], classes: ["no", "yes"] });
  await lab.button("Undo").click();
  expect({ ...(await lab.scene()), view: null }).toEqual({ ...before, view: null });
});

test("the message that rows are loaded lets the pointer through", async ({ page, lab }) => {
  await importTable(page, TWO_BY_TWO);
  const toast = page.locator("#toast");
  await expect(toast).toContainText("8 rows loaded");
  const under = await page.evaluate(([x, y]) => document.elementFromPoint(x, y).localName, await lab.center(toast));
  expect(under).toBe("posterior-lab");
});

for (const kind of ["drop", "paste"]) {
  test(`a ${kind} anywhere opens the preview`, async ({ page, lab }) => {
    await send(lab.plot, kind, TWO_BY_TWO.replaceAll(",", "\t"));
    await button(page, "Use 8 rows").click();
    expect((await lab.scene()).data.y).toEqual([0, 0, 0, 1, 0, 1, 1, 1]);
  });
}

test("a dropped scene file opens", async ({ lab }) => {
  await send(lab.plot, "drop", '{"n": 12}');
  await expect.poll(async () => (await lab.scene()).n).toBe(12);
});

test("a paste into a field stays there", async ({ page, lab }) => {
  await send(lab.element.getByRole("spinbutton").first(), "paste", "1\n2");
  await expect(dialogIn(page)).toHaveCount(0);
});

test("a stray label is one click from gone, and skipped rows are listed", async ({ page, lab }) => {
  const dialog = await openDialog(page, "Use my data…");
  await chooseFile(dialog, "a.csv", "heat,leak\n66,0\n70,1\n80,NA\n69,0\nwarm,0\n57,1\n31,Not yet flown\n");
  await expect(dialog).toContainText("Only one row has “Not yet flown”");
  await dialog.getByRole("checkbox", { name: "Not yet flown (1 row)" }).uncheck();
  await expect(dialog.getByRole("textbox", { name: "3 rows left out" })).toHaveValue(
    'Line 4: "leak" is missing\nLine 6: "warm" in "heat" is not a number\nLine 8: "Not yet flown" is left out',
  );
  await button(dialog, "Use 4 rows").click();
  expect((await lab.scene()).data).toMatchObject({ x: [66, 70, 69, 57], classes: ["0", "1"] });
});

test("the user changes the columns, and names stay text", async ({ page, lab }) => {
  const name = "<img src=x onerror=alert(1)>";
  const dialog = await openDialog(page, "Use my data…");
  await chooseFile(dialog, "a.csv", `a,b,${name},class,sex\n1.5,2,3,u,<b>f\n4,5,6,v,<b>f\n7,8,9,u,m\n2,1,0,v,m\n`);
  await dialog.getByLabel("Label").selectOption("sex");
  await dialog.getByLabel("Feature", { exact: true }).selectOption("b");
  await dialog.getByLabel("Second feature").selectOption(name);
  await expect(dialog.getByRole("columnheader", { name })).toBeVisible();
  await button(dialog, "Use 4 rows").click();
  const { data } = await lab.scene();
  expect(data).toMatchObject({ features: ["b", name], classes: ["<b>f", "m"], y: [0, 0, 1, 1] });
  expect(data.x[1]).toEqual([5, 6]);
});

test("an ambiguous number waits for the decimal mark, and shows how it was read", async ({ page, lab }) => {
  const dialog = await openDialog(page, "Use my data…");
  await chooseFile(dialog, "a.csv", "pay;left\n1.200;no\n950;yes\n2.400;no\n1.100;yes\n");
  await expect(dialog.getByRole("alert")).toContainText("is ambiguous");
  await expect(button(dialog, /^Use /)).toBeDisabled();
  await dialog.getByLabel("Decimal mark").selectOption(".");
  await expect(dialog.getByRole("cell", { name: "1.200 → 1.2", exact: true })).toBeVisible();
  await dialog.getByLabel("Decimal mark").selectOption(",");
  await button(dialog, "Use 4 rows").click();
  expect((await lab.scene()).data.x).toEqual([1200, 950, 2400, 1100]);
});

test("a refused file names its cause, and leaves the figure as it was", async ({ page, lab }) => {
  const before = await lab.scene();
  const dialog = await openDialog(page, "Use my data…");
  for (const [content, cause] of [
    [Buffer.from("âge,y\n1,a\n2,b\n", "latin1"), "CSV UTF-8"],
    ["", "empty"],
    [longTable(100_001), "more than 100,000 rows"],
  ]) {
    await chooseFile(dialog, "good.csv", TWO_BY_TWO);
    await expect(button(dialog, "Use 8 rows")).toBeEnabled();
    await chooseFile(dialog, "bad.csv", content);
    await expect(dialog.getByRole("alert")).toContainText(cause);
    await expect(button(dialog, /^Use /)).toHaveCount(0);
  }
  expect(await lab.scene()).toEqual(before);
});

test("data too large for a link says what to use, and survives a reload", async ({ page, lab }) => {
  await importTable(page, longTable(30_000));
  const scene = await lab.scene();
  await expect(await openDialog(page, "Copy link")).toContainText("a scene file or the offline HTML file");
  await expect(dialogIn(page)).toContainText(/under Export.*under Embed/);
  await page.waitForFunction(() => history.state.scene);
  await page.reload();
  await lab.open("Sample");
  await expect(lab.element).toContainText("30,000 rows");
  expect(JSON.stringify(await lab.scene()) === JSON.stringify(scene)).toBe(true);
});

test("a class called NA is one tick from kept, and the preview shows yes as 1", async ({ page, lab }) => {
  const dialog = await openDialog(page, "Use my data…");
  await chooseFile(dialog, "a.csv", "member,region\nyes,EU\nno,NA\nno,EU\nyes,NA\nno,NA\n");
  await expect(dialog.getByRole("alert")).toContainText('"NA" counts as missing');
  await dialog.getByRole("checkbox", { name: /^NA/ }).check();
  await expect(dialog.getByRole("cell", { name: "yes → 1", exact: true })).toHaveCount(2);
  await button(dialog, "Use 5 rows").click();
  expect((await lab.scene()).data).toMatchObject({ x: [1, 0, 0, 1, 0], y: [0, 1, 0, 1, 1], classes: ["EU", "NA"] });
});

test("the preview says which spellings it takes for one class", async ({ page, lab: _ }) => {
  const dialog = await openDialog(page, "Use my data…");
  await chooseFile(dialog, "a.csv", "height,gene\n1.5,Bb\n2.5,Bb\n3.5,bb\n4.5,CC\n");
  await expect(dialog).toContainText("“Bb” and “bb” count as one class.");
});

test("the chooser offers Weka's files, and reads one", async ({ page, lab }) => {
  const dialog = await openDialog(page, "Use my data…");
  await expect(dialog.locator("input[type=file]")).toHaveAttribute("accept", /\.arff,/);
  await chooseFile(
    dialog,
    "a.arff",
    "@relation r\n@attribute 'lap time' real\n@attribute won {n,y}\n@data\n61,y\n75,n\n",
  );
  await button(dialog, "Use 2 rows").click();
  expect((await lab.scene()).data).toMatchObject({ x: [61, 75], features: ["lap time"] });
});

const tableOf = (labels) =>
  ["x,y", ...Array.from({ length: 30 }, (_, i) => `${i},${labels[i % labels.length]}`)].join("\n");

for (const [what, labels, loss, shown] of [
  [
    "in order",
    ["no", "yes"],
    [
      [0, 1],
      [5, 0],
    ],
    1,
  ],
  [
    "by name",
    ["well", "ILL"],
    [
      [0, 5],
      [1, 0],
    ],
    0,
  ],
  ["unless the classes differ in number", ["a", "b", "c"], null, 1],
]) {
  test(`a table takes over Decide, the fits' names and the losses, ${what}`, async ({ page, lab }) => {
    const [healthy, ill] = SCREENING.classes;
    await lab.set({
      ...SCREENING,
      classes: [{ ...healthy, name: "well" }, ill],
      view: { ...SCREENING.view, selected: 0 },
    });
    const before = await lab.scene();
    await importTable(page, tableOf(labels));
    expect(await lab.scene()).toMatchObject({
      data: { classes: labels.toSorted() },
      training: { priors: null, flip: 0 },
      decision: { loss, reject: 0.6 },
      fits: [{ name: "Mine" }],
      view: { ...SCREENING.view, class: shown },
    });
    await lab.button("Undo").click();
    expect(await lab.scene()).toEqual(before);
  });
}
