// The snippets, as the Embed dialog gives them, in the hosts that the docs name.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, Lab } from "./lab.mjs";
import { button, expectToDrag, labInFrame, offlineFile, openChoices, SCREENING, snippetFor, test } from "./page.mjs";

const CAPTION = `Déplacez μ 😀 & "see" <b>what's</b> *new*`;
const PLANE = [{ density: [{ mean: [0, 0] }] }, { density: [{ mean: [2, 1] }] }];
const SCENES = {
  "the whole lab": {},
  "a bare figure": { view: { panels: ["world", "posterior"], controls: [], caption: "Drag a mean. ".repeat(12) } },
  "three classes": { classes: [0, 2, 4].map((mean) => ({ density: [{ mean }] })), view: { selected: 2 } },
  "the plane": { classes: PLANE, fits: [{ method: "logistic" }] },
  "an experiment": { fits: [{ method: "logistic" }], view: { experiment: "reliability" } },
  "the lab in Decide": SCREENING,
  "a bare figure in Decide": { ...SCREENING, view: { mode: "decide", controls: [] } },
  "the plane in Decide": { classes: PLANE, fits: [{ method: "logistic" }], view: { mode: "decide" } },
  "the ROC alone": { ...SCREENING, view: { mode: "decide", panels: ["scores"], controls: ["losses"] } },
};

const pasted = (page, route) => (route === "Frame" ? labInFrame(page) : new Lab(page));
const overflowIn = (lab) => lab.element.evaluate(() => document.documentElement.scrollHeight - innerHeight);

/** What Moodle's editor saves of some HTML, after the page has been edited twice. */
async function throughMoodlesEditor(html) {
  const [editor] = await tinymce.init({
    selector: "textarea",
    license_key: "gpl",
    extended_valid_elements: "script[*],p[*],i[*]",
    convert_urls: false,
    sandbox_iframes: false,
    xss_sanitization: false,
  });
  editor.setContent(html);
  editor.setContent(editor.getContent());
  return editor.getContent();
}

for (const route of ["Script", "Frame"]) {
  test(`the ${route} snippet survives Moodle's editor, and works beside RequireJS`, async ({ page, lab, visit }) => {
    await lab.set({ n: 30, view: { caption: CAPTION } });
    const scene = await lab.scene();
    const snippet = await snippetFor(page, route);
    await visit('<textarea></textarea><script src="tinymce/tinymce.min.js"></script>');
    const saved = await page.evaluate(throughMoodlesEditor, `<p>Before</p>${snippet}<p>After</p>`);
    await visit(`<div id="column">${saved}</div>`, '<script src="require.js"></script>');
    const figure = pasted(page, route);
    await expect(figure.element.getByText(CAPTION)).toBeVisible();
    expect(await figure.scene()).toEqual(scene);
    await expectToDrag(figure);
    await page.evaluate("column.style.width = '400px'");
    if (route === "Frame") await expect.poll(() => overflowIn(figure)).toBe(0);
  });

  test(`the ${route} snippet keeps its letters in a host with no charset`, async ({ page, lab }) => {
    await lab.set({ view: { caption: CAPTION } });
    const html = `<!doctype html><link rel="icon" href="data:,">${await snippetFor(page, route)}`;
    // Our own server would name a charset.
    const host = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html));
    await once(host.listen(0, "127.0.0.1"), "listening");
    await page.goto(`http://127.0.0.1:${host.address().port}/`).finally(() => host.close());
    expect(await page.evaluate(() => document.characterSet)).not.toBe("UTF-8");
    await expect(pasted(page, route).element.getByText(CAPTION)).toBeVisible();
    if (route === "Frame") await expect(page.locator("iframe")).toHaveAttribute("title", `Posterior Lab: ${CAPTION}`);
  });

  test(`the ${route} snippet fits a reveal.js slide, under a heading`, async ({ page, lab, visit }) => {
    const slides = [];
    for (const name of ["the whole lab", "three classes", "the plane", "an experiment", "the lab in Decide"]) {
      await lab.set(SCENES[name]);
      slides.push(`<section><h2>A heading</h2>${await snippetFor(page, route)}</section>`);
    }
    await visit(
      `<div class="reveal"><div class="slides"><section>Title</section>${slides.join("")}</div></div>
      <script src="reveal/reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`,
      '<link rel="stylesheet" href="reveal/reveal.css"><style>.reveal h2 { font-size: 67px; margin: 0 0 20px }</style>',
    );
    await page.waitForFunction(() => Reveal.isReady());
    for (const i of slides.keys()) {
      await page.evaluate(() => Reveal.next());
      const figure = route === "Frame" ? labInFrame(page, i) : new Lab(page, page.locator(".present posterior-lab"));
      await expect(figure.plot).toBeVisible();
      await figure.settled();
      const overflow = () => Reveal.getCurrentSlide().scrollHeight - Reveal.getConfig().height;
      await expect.poll(() => page.evaluate(overflow)).toBeLessThanOrEqual(0);
      if (i === 0) await expectToDrag(figure);
    }
  });
}

for (const [name, scene] of Object.entries(SCENES)) {
  test(`a frame holds ${name} in any column, though its host does not listen`, async ({ page, lab, visit }) => {
    await lab.set(scene);
    await visit(`<div id="column">${await snippetFor(page, "Frame")}</div>`);
    const figure = labInFrame(page);
    await expect(figure.element.locator("canvas")).toBeVisible();
    for (const width of [320, 420, 560, 600, 700, 764, 800, 900, 950, 1100, 1145, 1190, 1250]) {
      await page.evaluate(`column.style.width = "${width}px"`);
      await expect.poll(() => figure.element.evaluate(() => innerWidth)).toBe(width);
      await figure.element.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
      await figure.settled();
      expect(await overflowIn(figure), `at ${width} px`).toBe(0);
    }
    const gap = await figure.element.evaluate((element) => innerHeight - element.offsetHeight);
    expect(gap, "under the figure in a wide column").toBeLessThan(160);
  });
}

test("a placeholder that the host adds later becomes a figure too", async ({ page, lab, visit, script }) => {
  await lab.set({ n: 30 });
  const [, placeholder] = (await snippetFor(page, "Script")).split("\n");
  await visit(`${script}<main></main><div contenteditable>${placeholder}</div>`);
  await page.locator("main").evaluate((main, innerHTML) => {
    Object.assign(main, { innerHTML });
  }, `<article>${placeholder}</article>`);
  await expect(page.locator("posterior-lab")).toHaveCount(1);
  expect((await new Lab(page, page.locator("article posterior-lab")).scene()).n).toBe(30);
});

const PAPER = { light: [255, 255, 255], dark: [0x14, 0x17, 0x1c] };
const paperOf = (lab) =>
  lab.element
    .locator("canvas")
    .evaluate((canvas) => [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data.slice(0, 3)]);

for (const [chosen, device, shown] of [
  ["Light", "dark", "light"],
  ["Dark", "light", "dark"],
  ["Automatic", "dark", "dark"],
]) {
  test(`${chosen} colours are ${shown} on a ${device} device, by every route`, async ({ page, lab, visit }) => {
    const expectShown = (figure) => expect.poll(() => paperOf(figure)).toEqual(PAPER[shown]);
    await page.emulateMedia({ colorScheme: device });
    const scene = await lab.scene();
    const dialog = await openChoices(page);
    await dialog.getByLabel("Colours").selectOption(chosen);
    await expectShown(new Lab(page, dialog.locator("posterior-lab")));
    const file = await offlineFile(page);
    await button(dialog, "Close").click();
    const snippets = { Frame: await snippetFor(page, "Frame"), Script: await snippetFor(page, "Script") };

    for (const [route, snippet] of Object.entries(snippets)) {
      await visit(snippet, '<meta name="color-scheme" content="light dark">');
      await expectShown(pasted(page, route));
      expect(await pasted(page, route).scene()).toEqual(scene);
    }
    await page.goto(file);
    await expectShown(lab);
    await expect(page.locator("html")).toHaveCSS("background-color", `rgb(${PAPER[shown].join(", ")})`);
  });
}

test("the theme attribute can change, and be taken away", async ({ page, visit, script }) => {
  await visit(`${script}<posterior-lab theme="dark"></posterior-lab>`);
  const lab = new Lab(page);
  await expect.poll(() => paperOf(lab)).toEqual(PAPER.dark);
  await lab.element.evaluate((element) => element.removeAttribute("theme"));
  await expect.poll(() => paperOf(lab)).toEqual(PAPER.light);
});
