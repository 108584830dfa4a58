import { Exhibit, expect, test } from "./article.mjs";

const SCREENS = [
  [800, 600],
  [900, 700],
  [1024, 768],
  [1280, 720],
  [1920, 1080],
];

/** The parts of a slide that scroll, or that run out of their box. */
const overflowing = (figure) =>
  figure.evaluate((figure) => {
    const lab = figure.querySelector("posterior-lab");
    return [figure, lab, ...lab.shadowRoot.querySelectorAll(".main, .side")]
      .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
      .map((box) => box.className || box.localName);
  });

for (const [width, height] of SCREENS) {
  test(`every slide fits ${width} × ${height}, in each state that it offers`, async ({ open, page }) => {
    test.slow();
    await page.setViewportSize({ width, height });
    await open("posterior-figure-1");
    await page.getByRole("banner").getByRole("button", { name: "Present" }).click();
    const faults = [];
    for (const id of await page.locator("figure").evaluateAll((figures) => figures.map(({ id }) => id))) {
      const lab = new Exhibit(page, id);
      await expect(lab.figure).toBeVisible();
      for (const control of [undefined, ...(await lab.figure.locator(".cues .phrase, .hint summary").all())]) {
        await control?.press("Enter");
        await lab.settled();
        await page.evaluate(
          () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
        );
        const boxes = await overflowing(lab.figure);
        if (boxes.length > 0) faults.push(`${id}, ${(await control?.textContent()) ?? "at first"}: ${boxes}`);
      }
      await page.keyboard.press("PageDown");
    }
    expect(faults).toEqual([]);
  });
}

test("a slide fits again when the screen changes, and with the moral of a solved challenge", async ({ open, page }) => {
  const lab = await open("more-classes-challenge-1");
  await lab.drag("Mean of class 1", 0, -85);
  await lab.figure.getByRole("button", { name: "Present" }).click();
  await expect(lab.figure.locator(".moral")).toBeVisible();
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => overflowing(lab.figure)).toEqual([]);
  }
});

test("on a phone a slide scrolls, and its figure never runs over its words", async ({ open, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open("posterior-figure-1");
  await page.getByRole("banner").getByRole("button", { name: "Present" }).click();
  for (const id of await page.locator("figure").evaluateAll((figures) => figures.map(({ id }) => id))) {
    const lab = new Exhibit(page, id);
    await lab.settled();
    await expect.poll(() => overflowing(lab.figure), id).not.toContain("posterior-lab");
    await page.keyboard.press("PageDown");
  }
});
