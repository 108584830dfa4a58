// What the lessons' browser tests share.

import { test as base, button, expect, Lab } from "../browser/lab.mjs";

export { expect };

/** A figure or a challenge, by its anchor. */
export class Exhibit extends Lab {
  constructor(page, id) {
    const figure = page.locator(`#${id}`);
    super(page, figure.locator("posterior-lab"));
    this.figure = figure;
    this.verdict = figure.locator(".verdict [role=status]");
    this.next = button(figure, "Next round");
    this.reset = button(figure, "Reset");
  }

  field(name) {
    return this.figure.getByRole("spinbutton", { name, exact: true });
  }

  /** Fills in the fields of the first lesson's challenge. */
  async answer(w, w0) {
    await this.field("w").fill(w);
    await this.field("w0").fill(w0);
    await this.settled();
  }

  /** What the first lesson's challenge says: its verdict, the μ of its task, and its fields. */
  async expectRound(verdict, mu, [w, w0]) {
    await expect(this.verdict).toHaveText(verdict);
    await expect(this.figure.locator("figcaption .live")).toHaveText(mu);
    await expect(this.field("w")).toHaveValue(w);
    await expect(this.field("w0")).toHaveValue(w0);
  }

  /** Clicks the words in the text that drive this figure. */
  async follow(words) {
    await this.page.locator(".lesson > p .phrase").getByText(words, { exact: true }).click();
    await this.settled();
  }
}

/** The parts of a slide that scroll, or that run out of their box, once it has been laid out. */
export const overflowing = (slide) =>
  slide.evaluate(async (slide) => {
    const lab = slide.querySelector("posterior-lab");
    await Promise.all([lab?.settled(), document.fonts.ready]);
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const inner = lab ? [lab, ...lab.shadowRoot.querySelectorAll(".main, .side")] : slide.querySelectorAll(".display");
    return [slide, ...inner]
      .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
      .map((box) => box.className || box.localName);
  });

/** Presses a key until the presentation goes no further, and yields each step on the way. */
export async function* slides(page, key = "PageDown") {
  const slide = page.locator(".shown");
  const place = () => page.evaluate(() => Object.entries(sessionStorage).find(([key]) => /present/.test(key))[1]);
  let last;
  for (let now = await place(); now !== last; now = await place()) {
    last = now;
    yield { slide, name: `${(await slide.getAttribute("id")) ?? "words"} ${now}` };
    await page.keyboard.press(key);
  }
}

/** A window on the whole screen cannot be resized, so this refuses it, as a frame may. */
export const withoutFullScreen = (page) => page.addInitScript(() => delete Element.prototype.requestFullscreen);

export const test = base.extend({
  /** Opens the lessons or the gallery, and scrolls to a figure. */
  open: ({ page, site }, use) =>
    use(async (id, article = "lessons") => {
      await page.emulateMedia({ reducedMotion: "reduce" });
      await page.goto(`${site}${article}.html`);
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
