import { expect, overflowing, slides, test, withoutFullScreen } from "./article.mjs";

const SCREENS = [
  [800, 600],
  [900, 700],
  [1024, 768],
  [1280, 720],
  [1920, 1080],
];

const ARTICLES = [
  ["lessons", "posterior-figure-1"],
  ["gallery", "sheet-figure-1"],
];

for (const [article, first, width, height] of ARTICLES.flatMap((own) => SCREENS.map((size) => [...own, ...size]))) {
  test(`every slide of the ${article} fits ${width} × ${height}, at each of its steps`, async ({ open, page }) => {
    test.slow();
    await page.setViewportSize({ width, height });
    await open(first, article);
    await page.getByRole("banner").getByRole("button", { name: "Present" }).click();
    const faults = [];
    for await (const { slide, name } of slides(page)) {
      const hint = slide.locator(".hint:not([open]) summary");
      for (const control of [undefined, ...(await hint.all())]) {
        await control?.press("Enter");
        const boxes = await overflowing(slide);
        if (boxes.length > 0) faults.push(`${name}: ${boxes}`);
      }
    }
    expect(faults).toEqual([]);
  });
}

test("a slide fits again when the screen changes, and with the moral of a solved challenge", async ({ open, page }) => {
  await withoutFullScreen(page);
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
  for await (const { slide, name } of slides(page)) {
    await expect.poll(() => overflowing(slide), name).not.toContain("posterior-lab");
  }
});
