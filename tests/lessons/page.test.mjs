import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { allViolations } from "../browser/axe.mjs";
import { Lab } from "../browser/lab.mjs";
import { Exhibit, expect, slides, test } from "./article.mjs";

const settleAll = (page) =>
  page.evaluate(async () => {
    for (const lab of document.querySelectorAll("posterior-lab")) await lab.settled();
  });

// To preload is to fetch the style sheets, which file:// forbids.
const violations = (page) => allViolations(page.locator("html"), { preload: false });

test("a sketch is marked at Reveal and not before, and its link can be handed in", async ({ open, page }) => {
  const lab = await open("posterior-figure-1");
  const mark = page.locator('[data-figure="posterior-figure-1"]');
  await page.mouse.move(...(await lab.inPlot(0.1, 0.87)));
  await page.mouse.down();
  await page.mouse.move(...(await lab.inPlot(0.42, 0.87)), { steps: 8 });
  await page.mouse.move(...(await lab.inPlot(0.67, 0.13)), { steps: 8 });
  await page.mouse.move(...(await lab.inPlot(0.95, 0.13)), { steps: 8 });
  await page.mouse.up();
  await lab.settled();
  await expect(mark).toHaveText("?");

  await lab.button("Reveal").click();
  const [, distance] = (await lab.report()).sketch.distance;
  expect(distance).toBeLessThan(0.1);
  await expect(mark).toHaveText(distance.toFixed(3));

  const [tab] = await Promise.all([page.waitForEvent("popup"), lab.figure.getByText("Open in the lab").click()]);
  const { sketch } = (await lab.scene()).view;
  await expect.poll(async () => (await new Lab(tab).scene()).view.sketch).toEqual(sketch);
  expect((await new Lab(tab).scene()).view.controls).toContain("fits");
});

test("a phrase drives its figure, and the text's number is the figure's", async ({ open, page }) => {
  const lab = await open("outliers-figure-1");
  await lab.follow("Add points at ±100");
  expect((await lab.scene()).points.map(({ x }) => x)).toEqual([-100, 100]);
  const [, distance] = (await lab.report()).fits[0].distance;
  await expect(page.getByText("The line falls flat")).toContainText(distance.toFixed(3));
  await expect(lab.plot).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator("#outliers > p [aria-current]")).toHaveText("Add points at ±100");

  await lab.click(0.5, 0.05);
  await expect(page.locator("#outliers > p [aria-current]")).toHaveCount(0);
});

test("a live number follows a drag", async ({ open, page }) => {
  const lab = await open("posterior-figure-2");
  const error = page.locator('[data-figure="posterior-figure-2"]');
  await expect(error).toHaveText("15.9%");
  await lab.drag("Mean of class 1", 100);
  const { bayesError } = (await lab.report()).truth;
  expect(bayesError).toBeLessThan(0.1);
  await expect(error).toHaveText(`${(100 * bayesError).toFixed(1)}%`);
});

test("each coloured term has the colour of a fit in its lesson", async ({ open, page }) => {
  await open("posterior-figure-1");
  const strays = await page.evaluate(async () => {
    const strays = [];
    const colors = (elements) => [...elements].map((element) => getComputedStyle(element).color);
    for (const lesson of document.querySelectorAll(".lesson")) {
      const drawn = [];
      for (const figure of lesson.querySelectorAll("figure")) {
        const lab = figure.querySelector("posterior-lab");
        for (const scene of [
          lab.scene,
          ...[...figure.querySelectorAll(".phrase")].map((a) => JSON.parse(a.dataset.scene)),
        ]) {
          lab.scene = { ...scene, view: { panels: ["scores"] } };
          await lab.settled();
          drawn.push(...colors(lab.shadowRoot.querySelectorAll(".fit .swatch")));
        }
      }
      const terms = [...lesson.querySelectorAll('[class*="fit-"]')];
      strays.push(...terms.filter((term) => !drawn.includes(colors([term])[0])).map((term) => term.textContent));
    }
    return strays;
  });
  expect(strays).toEqual([]);
});

test("present mode shows every figure, whole and live, and every heading, formula and takeaway", async ({
  open,
  page,
}) => {
  await open("posterior-figure-1");
  await page.getByRole("banner").getByRole("button", { name: "Present" }).click();
  const ids = await page.locator("figure").evaluateAll((figures) => figures.map(({ id }) => id));
  const seen = new Set();
  const words = [];
  const outliers = [];
  for await (const { slide } of slides(page)) {
    const id = await slide.getAttribute("id");
    words.push(await slide.textContent());
    if (!id) continue;
    const lab = new Exhibit(page, id);
    if (id === "outliers-figure-1") outliers.push((await lab.scene()).points.length);
    if (seen.has(id)) continue;
    seen.add(id);
    await expect(page.locator("figure:visible")).toHaveId(id);
    await expect(lab.figure.locator("figcaption")).toBeInViewport({ ratio: 0.99 });
    await expect(lab.figure.locator(".open")).toBeInViewport({ ratio: 0.99 });
    if (id === "outliers-figure-2") {
      await lab.drag("Added point 1, class 1", -20);
      expect((await lab.scene()).points[0].x).toBeLessThan(-3);
      expect(await violations(page)).toEqual([]);
    }
  }
  expect([...seen]).toEqual(ids);
  expect(outliers).toEqual([0, 2, 0]);
  const shown = page.locator(".lesson :is(h2, h3), .lesson > blockquote, .lesson > p > .display");
  const missing = (await shown.allTextContents()).filter((text) => !words.some((slide) => slide.includes(text.trim())));
  expect(missing).toEqual([]);

  await page.keyboard.press("PageUp");
  await page.keyboard.press("Escape");
  await expect(page.locator("figure:visible")).toHaveCount(ids.length);
  await expect(page.locator(`#${ids.at(-1)}`)).toBeInViewport();
});

test("a lesson's anchor leads to it, once the figures above have taken their room", async ({ page, site }) => {
  await page.goto(`${site}lessons.html#costs`);
  await new Exhibit(page, "costs-figure-1").settled();
  await expect(page.locator("#costs h2")).toBeInViewport();
});

test("a lesson stands alone from file://, and asks nothing of the network", async ({ page }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`${pathToFileURL(resolve("dist/lessons.html"))}?only=kernels`);
  await expect(page.locator("h2:visible")).toHaveText("6 Kernels");
  await expect(page.getByText("Thomas Breuel")).toBeVisible();
  const lab = new Exhibit(page, "kernels-figure-1");
  await lab.follow("a single kernel at 5");
  expect((await lab.scene()).fits[0].centers).toContain(5);
  expect(await page.evaluate(async () => (await document.fonts.load("1em STIX2")).length)).toBe(1);
  expect(requests.filter((url) => !/^(file|data|blob):/.test(url))).toEqual([]);
  expect(await violations(page)).toEqual([]);
});

test("a lesson works in a frame, and tells its host how tall it is", async ({ page, site }) => {
  const body = `<iframe src="lessons.html?only=counting" width="900" height="700"></iframe>
    <script>onmessage = ({ data }) => (document.querySelector("iframe").height = data.height)</script>`;
  await page.route(`${site}course.html`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${site}course.html`);
  const frame = page.frameLocator("iframe");
  await frame.locator(".lesson > p").getByText("Wide bins", { exact: true }).click();
  await expect(frame.getByRole("spinbutton", { name: "Bin width" }).first()).toHaveValue("3");
  const hidden = () => frame.locator("html").evaluate((html) => html.scrollHeight - html.clientHeight);
  await expect.poll(hidden).toBeLessThan(2);
});

test("on a phone nothing is too wide, and a far phrase offers the way back", async ({ open, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const lab = await open("kernels-figure-1");
  await page.getByText("The derivation", { exact: true }).click();
  const tooWide = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll(".display")]
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => box.textContent.slice(0, 40)),
  );
  expect(tooWide).toEqual([]);

  await lab.follow("a single kernel at 5");
  await expect(lab.plot).toBeInViewport({ ratio: 0.99 });
  await page.getByRole("button", { name: "Back to the text" }).click();
  await expect(page.locator("#kernels > p [aria-current]")).toBeInViewport();
});

test("Print shows each figure's telling state, and then gives the student's back", async ({ page, site }) => {
  await page.goto(`${site}lessons.html?only=outliers`);
  const lab = new Exhibit(page, "outliers-figure-1");
  await lab.settled();
  await lab.click(0.5, 0.05);
  const printed = lab.element.evaluate(
    (element) => new Promise((resolve) => Object.assign(window, { print: () => resolve(element.report.data.x) })),
  );
  await lab.settled();
  await page.keyboard.press("ControlOrMeta+p");
  expect((await printed).slice(200)).toEqual([-100, 100]);
  await page.pdf();
  expect((await lab.scene()).points).toHaveLength(1);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme}`, async ({ open, page }) => {
    await page.emulateMedia({ colorScheme });
    await open("posterior-figure-1");
    await settleAll(page);
    await page.locator("details").evaluateAll((all) => all.map((details) => details.toggleAttribute("open", true)));
    expect(await violations(page)).toEqual([]);
  });
}

test("on a phone, solving a challenge that is taller than the screen shows at once", async ({ open, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const lab = await open("more-classes-challenge-1");
  await lab.element.evaluate((element) => element.scrollIntoView());
  await expect(lab.verdict).not.toBeInViewport();
  await lab.drag("Mean of class 1", 0, -100);
  await expect(lab.verdict).toHaveText("Solved");
  await expect(lab.verdict).toBeInViewport({ ratio: 1 });
});

test("a figure without fits tells a screen reader of no fits", async ({ open }) => {
  const lab = await open("posterior-challenge-1");
  await expect(lab.element.locator("canvas")).toHaveAccessibleName(/spread 1\. The exact posterior makes/);
});

test("the page's state reaches a screen reader in a browser that does not reflect ARIA", async ({ open, page }) => {
  await page.addInitScript(() => {
    for (const name of Object.keys(Element.prototype)) if (name.startsWith("aria")) delete Element.prototype[name];
  });
  const figure = await open("outliers-figure-1");
  await figure.follow("Add points at ±100");
  await expect(page.locator("#outliers > p [aria-current]")).toHaveCount(1);
  await page.goto(`${page.url()}?only=posterior`);
  await expect(page.locator("#posterior h2")).toHaveAttribute("aria-level", "1");
  const challenge = new Exhibit(page, "posterior-challenge-1");
  await challenge.answer("2", "-2");
  await expect(challenge.figure.getByRole("img", { name: "Met:", exact: true })).toBeVisible();
});

test("ticks and phrases keep their marks in a browser that knows no alternative text in CSS", async ({
  open,
  page,
}) => {
  // Such a browser drops the declaration, as this one does a value that it cannot parse.
  const body = readFileSync("dist/lessons.css", "utf8").replace(/(content: ?"[^"]*") ?\//g, "$1 ?");
  await page.route(/lessons\.css$/, (route) => route.fulfill({ contentType: "text/css", body }));
  await (await open("why-challenge-1")).drag("Mean of class 1", 150);
  const mark = (selector, part) =>
    page
      .locator(selector)
      .first()
      .evaluate((element, part) => getComputedStyle(element, part).content, part);
  expect(await mark(".contents .done", "::after")).toBe('"✓"');
  expect(await mark(".phrase", "::before")).toContain("▸");
});

test("every page leads to the others, and marks itself", async ({ page, site }) => {
  const pages = { Lab: "index", Lessons: "lessons", Gallery: "gallery", Worksheets: "worksheets" };
  await page.goto(`${site}worksheets.html`);
  const navigation = page.getByRole("navigation", { name: "Pages" });
  for (const [name, file] of Object.entries(pages)) {
    await navigation.getByRole("link", { name }).click();
    await expect(page).toHaveURL(new RegExp(`${file}\\.html`));
    await expect(navigation.getByRole("link")).toHaveText(Object.keys(pages));
    await expect(navigation.locator("[aria-current=page]")).toHaveText(name);
  }
});
