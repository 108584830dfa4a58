// The places where a figure is embedded.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, Lab } from "./lab.mjs";
import { expectToDrag, openDialog, test } from "./page.mjs";

const FIGURE = `<posterior-lab scene='{"fits": [{"method": "logistic"}]}'></posterior-lab>`;

test("in a reveal.js deck, a drag and the arrow keys move the handle, not the slide", async ({
  page,
  visit,
  script,
}) => {
  await visit(
    `<div class="reveal"><div class="slides">
      <section>First</section><section>Second</section><section>Third</section><section>Fourth</section>
      <section>${FIGURE}</section><section>Last</section>
    </div></div>
    ${script}<script src="reveal/reveal.js"></script>
    <script>Reveal.initialize({ width: 1100, height: 900, transition: "none" })</script>`,
    '<link rel="stylesheet" href="reveal/reveal.css">',
  );
  const slide = () => page.evaluate(() => Reveal.getIndices().h);
  await page.waitForFunction(() => Reveal.isReady());
  for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowRight");
  expect(await page.evaluate(() => Reveal.getScale())).toBeLessThan(0.8);

  const lab = new Lab(page);
  await expectToDrag(lab);
  const mean = async () => (await lab.scene()).classes[1].density[0].mean;
  const before = await mean();
  await page.keyboard.press("ArrowLeft");
  expect(await mean()).toBeLessThan(before);
  expect(await slide()).toBe(4);
  // A lecturer's clicker sends this key.
  await page.keyboard.press("PageDown");
  expect(await slide()).toBe(5);
});

test("a sandboxed frame drags, and tells its host how tall it is", async ({ page, visit, course }) => {
  await visit(`<script>
      addEventListener("message", ({ data }) => {
        if (data.subject === "lti.frameResize") document.querySelector("iframe").height = data.height;
      });
    </script>
    <iframe title="Figure" sandbox="allow-scripts" width="1000" height="100" src="${course.lab}embed.html"></iframe>`);
  const frame = page.locator("iframe");
  const lab = new Lab(page, frame.contentFrame().locator("posterior-lab"));
  const spare = () => lab.element.evaluate(() => Math.abs(innerHeight - document.body.offsetHeight));
  await expect(lab.element).toBeVisible();
  await expect.poll(spare).toBeLessThanOrEqual(1);
  await expectToDrag(lab);
  await lab.set({ view: { panels: ["posterior"], controls: [] } });
  await expect.poll(spare).toBeLessThanOrEqual(1);
  expect(Number(await frame.getAttribute("height"))).toBeLessThan(500);
});

test("a frame with a damaged link says so, and shows no other figure", async ({ page, course }) => {
  await page.goto(`${course.lab}embed.html#v1-abc`);
  await expect(page.getByText("damaged or cut short")).toBeVisible();
  await expect(page.locator("posterior-lab")).toBeHidden();
});

test("a strict CSP blocks nothing that the figure needs", async ({ context, course, script }) => {
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
  const page = await context.newPage();
  const errors = [];
  // The policy also blocks the host's own icon.
  page.on("console", (message) => /favicon/.test(message.text()) || errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  const meta = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">`;
  writeFileSync(join(course.folder, "strict.html"), `<!doctype html>${meta}${script}${FIGURE}`);
  await page.goto(`${course.url}strict.html`);
  await expectToDrag(new Lab(page));
  expect(errors).toEqual([]);
});

test("the whole lab works under a sub-path, and asks for nothing outside it", async ({ page, course }) => {
  const outside = [];
  page.on("request", (request) => request.url().startsWith(course.lab) || outside.push(request.url()));
  await page.goto(course.lab);
  await expectToDrag(new Lab(page));
  await openDialog(page, "Embed");
  await expect(page.getByLabel("Code to paste")).toHaveValue(/\/term%201\/lab\/embed\.html#/);
  expect(outside).toEqual([]);
});
