// What the lessons' browser tests share.

import { test as base, Lab } from "../browser/lab.mjs";

export { expect } from "../browser/lab.mjs";

/** A figure or a challenge, by its anchor. */
export class Exhibit extends Lab {
  constructor(page, id) {
    const figure = page.locator(`#${id}`);
    super(page, figure.locator("posterior-lab"));
    this.figure = figure;
    this.verdict = figure.locator(".verdict [role=status]");
  }

  /** Clicks the words in the text that drive this figure. */
  async follow(words) {
    await this.page.locator(".lesson > p .phrase").getByText(words, { exact: true }).click();
    await this.settled();
  }
}

export const test = base.extend({
  /** Opens the article, and scrolls to a figure. */
  open: ({ page, site }, use) =>
    use(async (id) => {
      await page.emulateMedia({ reducedMotion: "reduce" });
      await page.goto(`${site}lessons.html`);
      await page.evaluate(async () => {
        await document.fonts.ready;
        await Promise.all([...document.querySelectorAll("posterior-lab")].map((lab) => lab.ready()));
      });
      const exhibit = new Exhibit(page, id);
      await exhibit.settled();
      await exhibit.figure.evaluate((figure) => figure.scrollIntoView({ block: "center" }));
      return exhibit;
    }),
});
