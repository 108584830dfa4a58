import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { importSource } from "../../scripts/steps/source.mjs";
import { allViolations, violations } from "./axe.mjs";
import { expect, Lab } from "./lab.mjs";
import {
  button,
  chooseFile,
  dialogIn,
  expectToDrag,
  labInFrame,
  offlineFile,
  openChoices,
  openDialog,
  SCREENING,
  saved,
  share,
  snippetFor,
  snippetIn,
  test,
} from "./page.mjs";

const { fromFragment } = await importSource("page/link.ts");

const CAPTION = `Drag "it" & </script><b>don't</b> stop`;

const addressIn = (page) => dialogIn(page).getByLabel("Where the lab is published");

/** Waits for the snippet to follow the last choice. */
async function expectSnippet(page, expected) {
  const scene = async () => fromFragment(/#v1[\w-]+/.exec(await snippetIn(page).inputValue())[0]);
  await expect.poll(scene).toMatchObject(expected);
}

const ITEMS = ["Copy link", "QR code", "Embed", "Add to worksheet", "Export"];

test("the Share menu works by keyboard, and takes the focus back from each dialog", async ({ page, lab: _ }) => {
  const menu = button(page, "Share");
  const press = async (key, name) => {
    await page.keyboard.press(key);
    await expect(button(page, name)).toBeFocused();
  };
  await menu.press("Enter");
  await expect(page.getByRole("list", { name: "Share" }).getByRole("button")).toHaveText(ITEMS);
  await press("Tab", "Copy link");
  await press("ArrowUp", "Export");
  await press("ArrowDown", "Copy link");
  await press("End", "Export");
  await press("Escape", "Share");
  await expect(menu).toHaveAttribute("aria-expanded", "false");
  await press("ArrowUp", "Export");
  await page.keyboard.press("Tab");
  await expect(menu).toHaveAttribute("aria-expanded", "false");

  for (const name of ["QR code", "Embed", "Export"]) {
    await menu.press("Space");
    await button(page, name).press("Enter");
    await expect(dialogIn(page)).toBeVisible();
    await press("Escape", "Share");
    await expect(button(page, name)).toBeHidden();
  }
});

test("a click outside closes the Share menu, and adds no point", async ({ page, lab }) => {
  await button(page, "Share").click();
  await lab.click(0.3, 0.2);
  await expect(button(page, "Embed")).toBeHidden();
  expect((await lab.scene()).points).toEqual([]);
  await lab.click(0.3, 0.2);
  expect((await lab.scene()).points).toHaveLength(1);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 640 } });

  test("the Share menu fits, passes axe, and works by touch", async ({ page, lab }) => {
    await button(page, "Share").tap();
    for (const name of ITEMS) await expect(button(page, name)).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await allViolations(page.locator(".menu[slot]"))).toEqual([]);
    }
    await page.touchscreen.tap(...(await lab.inPlot(0.3, 0.2)));
    await expect(button(page, "Export")).toBeHidden();
    expect((await lab.scene()).points).toEqual([]);
    await button(page, "Share").tap();
    await button(page, "Export").tap();
    await expect(dialogIn(page)).toContainText("Python script");
  });
});

test("a figure in Decide is whole in a link, a scene file, both snippets and the offline file", async ({
  page,
  lab,
  visit,
}) => {
  await lab.set(SCREENING);
  const scene = await lab.scene();
  expect(scene).toMatchObject(SCREENING);
  await share(page, "QR code");
  const link = await dialogIn(page).getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  await openDialog(page, "Export");
  expect(JSON.parse(await saved(page, "Save scene"))).toEqual(scene);
  await page.keyboard.press("Escape");
  const frame = await snippetFor(page, "Frame");
  const script = await snippetFor(page, "Script");
  await openDialog(page, "Embed");
  const file = await offlineFile(page);

  for (const [open, figure] of [
    [() => visit(frame), labInFrame(page)],
    [() => visit(script), lab],
    [() => page.goto(link), lab],
    [() => page.goto(file), lab],
  ]) {
    await open();
    await expect(figure.handle("Threshold")).toBeVisible();
    expect(await figure.scene()).toEqual(scene);
  }
});

test("Copy link opens the same scene, and says what goes along", async ({ page, lab, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.set({ data: { x: [1, 2, 3], y: [0, 1, 0] } });
  const scene = await lab.scene();
  await share(page, "Copy link");
  await expect(page.locator("#toast")).toContainText(/Your data goes along.*only on this computer/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  await expect.poll(() => lab.scene()).toEqual(scene);
});

test("the published address is asked for once, and serves every route", async ({ page, lab }) => {
  const dialog = await openDialog(page, "Embed");
  await expect(dialog).toContainText("useless to students");
  await addressIn(page).fill("javascript:alert(1)");
  await expect(dialog).toContainText("Give the full address");
  for (const typed of ["https://example.edu/ml/", "https://example.edu/ml/index.html#v1", " example.edu/ml"]) {
    await addressIn(page).fill(typed);
    await expect(snippetIn(page)).toHaveValue(/src="https:\/\/example\.edu\/ml\/embed\.html#v1-/);
  }
  await expect(dialog).not.toContainText("useless to students");
  await button(dialog, "QR code").click();
  await page.locator("dialog.link").getByLabel("Where the lab is published").fill("example.edu/ai");
  await page.keyboard.press("Escape");
  await expect(snippetIn(page)).toHaveValue(/example\.edu\/ai\/embed/);
  await page.reload();
  await lab.settled();
  await (await openDialog(page, "Embed")).getByRole("radio", { name: /^Script/ }).check();
  await expect(snippetIn(page)).toHaveValue(/^<script src="https:\/\/example\.edu\/ai\/posterior-lab\.js">/);
});

test("the teacher's choices reach the preview and the frame, not the teacher's lab", async ({ page, lab, visit }) => {
  const before = await lab.scene();
  const dialog = await openChoices(page);
  await button(dialog, "Slide").click();
  for (const name of ["Scores", "Kernels", "A click adds a point", "Spreads", "Class 0"]) {
    await dialog.getByRole("checkbox", { name, exact: true }).click();
  }
  await dialog.getByLabel("Caption").fill(CAPTION);
  await expect(dialog.locator("posterior-lab").getByRole("slider")).toHaveCount(1);
  await expect(dialog.locator("posterior-lab").getByText(CAPTION)).toBeVisible();
  await expectSnippet(page, { view: { caption: CAPTION } });
  // The frame's heights follow once the figure has been measured.
  await expect(page.locator(".ruler")).toHaveCount(0);
  const snippet = await snippetIn(page).inputValue();
  expect(await lab.scene()).toEqual(before);

  await visit(`<div style="width: 900px">${snippet}</div>`);
  const frame = page.locator("iframe");
  await expect(frame).toHaveAttribute("title", `Posterior Lab: ${CAPTION}`);
  const embedded = new Lab(page, frame.contentFrame().locator("posterior-lab"));
  await expect(embedded.element.getByText(CAPTION)).toBeVisible();
  const home = await embedded.scene();
  const spare = Number(await frame.getAttribute("height")) - (await embedded.element.boundingBox()).height;
  expect(spare).toBeGreaterThan(8);
  expect(spare).toBeLessThan(60);
  await embedded.click(0.3, 0.2);
  expect(await embedded.scene()).toEqual(home);
  await expectToDrag(embedded);
  await embedded.button("Reset").click();
  expect(await embedded.scene()).toEqual(home);
});

test("the script's snippet holds the scene, whatever its caption says", async ({ page, lab, visit }) => {
  await lab.set({ n: 30, view: { caption: CAPTION } });
  const scene = await lab.scene();
  await (await openDialog(page, "Embed")).getByRole("radio", { name: /^Script/ }).check();
  await visit(await snippetIn(page).inputValue());
  expect(await lab.scene()).toEqual(scene);
});

test("a lab opened from a file makes a file that works offline", async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(pathToFileURL("dist/index.html").href);
  const lab = new Lab(page);
  await lab.settled();
  const dialog = await openDialog(page, "Embed");
  await dialog.getByLabel("Caption").fill(CAPTION);
  const file = await offlineFile(page);

  const requests = [];
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  await page.goto(file);
  await expectToDrag(lab);
  await expect(page).toHaveTitle(`Posterior Lab: ${CAPTION}`);
  expect(requests).toEqual([file]);
});

test("the offline file carries our licence, Lit's, Inter's and the crates'", async ({ page, lab }) => {
  await lab.settled();
  await openDialog(page, "Embed");
  const text = readFileSync(new URL(await offlineFile(page)), "utf8");
  for (const folder of [".", "node_modules/lit", "node_modules/@fontsource-variable/inter"]) {
    expect(text.includes(readFileSync(`${folder}/LICENSE`, "utf8").replaceAll("\r", "").trim()), folder).toBe(true);
  }
  expect(/^wasm-bindgen \d/m.test(text)).toBe(true);
});

test("on a projector Present doubles the type and folds the controls, and its QR code opens the scene", async ({
  page,
  lab,
}) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await lab.drag("Mean of class 1", 30);
  const scene = await lab.scene();
  await lab.open("Sample");
  await button(page, "Present").click();
  await expect(lab.element.locator("canvas")).toHaveCSS("font-size", "28px");
  await expect(lab.button("New sample")).toBeHidden();
  await page.waitForFunction(() => document.fullscreenElement);

  const code = await (await openDialog(page, "QR code")).getByRole("img").screenshot();
  const { data, width, height } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    return { data: context.getImageData(0, 0, width, height).data, width, height };
  }, code.toString("base64"));
  await button(page, "Close").click();
  await page.evaluate(() => document.exitFullscreen());
  await expect(lab.button("New sample")).toBeVisible();

  await page.goto("about:blank");
  await page.goto(jsQR(data, width, height).data);
  await expect.poll(() => lab.scene()).toEqual(scene);
});

test("a warning leads a QR code for this computer, until the published address is given", async ({ page, lab }) => {
  await lab.settled();
  await button(page, "Present").click();
  const dialog = await openDialog(page, "QR code");
  const warning = dialog.getByText("useless to students");
  const code = dialog.getByRole("img");
  const above = await warning.boundingBox();
  const small = await code.boundingBox();
  expect(above.y + above.height).toBeLessThan(small.y);
  await addressIn(page).fill("example.edu/ml");
  await expect(warning).toHaveCount(0);
  expect((await code.boundingBox()).height).toBeGreaterThan(1.5 * small.height);
});

test("where the clipboard and downloads are blocked, there is text to select", async ({ context, site }) => {
  // The browser logs each thing that it blocks, so this page is not the one that is watched for errors.
  const page = await context.newPage();
  await page.goto(site);
  await page.setContent(`<iframe sandbox="allow-scripts" src="${site}" width="1200" height="700"></iframe>`);
  const frame = page.frameLocator("iframe");
  await new Lab(page, frame.locator("posterior-lab")).settled();
  const dialog = await openDialog(frame, "Copy link");
  await expect(dialog.getByRole("textbox", { name: "Link" })).toHaveValue(/#v1-/);
  await button(dialog, "Copy").click();
  await expect(dialog).toContainText("The text is selected");
  await button(dialog, "Close").click();
  await button(await openDialog(frame, "Export"), "Sample CSV").click();
  await dialog.getByText("No download?").click();
  await expect(dialog.getByRole("textbox")).toHaveValue(/^x,class/);
});

test("the small preview of the whole lab keeps its targets large enough", async ({ page, lab }) => {
  await lab.set({ view: { selected: 2 } });
  const dialog = await openDialog(page, "Embed");
  await new Lab(page, dialog.locator("posterior-lab")).settled();
  expect(await violations(page)).toEqual([]);
});

for (const [colorScheme, width] of Object.entries({ light: 1280, dark: 360 })) {
  test(`axe finds nothing in the dialogs, ${colorScheme} at ${width} px`, async ({ page, lab }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    const check = async () => {
      expect(await allViolations(dialogIn(page))).toEqual([]);
      expect(await dialogIn(page).evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
    };
    const dialog = await openDialog(page, "Use my data…");
    await check();
    await chooseFile(dialog, "a.csv", "x,y\n1,a\n2,b\nNA,a\n");
    await expect(button(dialog, "Use 2 rows")).toBeEnabled();
    await check();
    await page.keyboard.press("Escape");
    await openDialog(page, "Export");
    await saved(page, "SVG");
    await check();
    await page.keyboard.press("Escape");
    await lab.set({ view: { panels: ["world", "posterior"], controls: ["history"] } });
    await openChoices(page);
    await expect(snippetIn(page)).toBeVisible();
    await check();
    await button(page, "QR code").click();
    await expect(page.getByRole("img", { name: /^Scan/ })).toBeVisible();
    await check();
  });
}
