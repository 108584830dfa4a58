// What the browser tests share: a served site, and a way to act on a figure as a user would.

import { test as base, expect } from "@playwright/test";
import { serve } from "../../bin/serve.mjs";

export { expect };

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

/** One `<posterior-lab>`, in a page or a frame. */
export class Lab {
  constructor(page, element = page.locator("posterior-lab").first()) {
    this.page = page;
    this.element = element;
    this.plot = element.locator("[part=plot]");
  }

  settled() {
    return this.element.evaluate(async (element) => {
      await customElements.whenDefined("posterior-lab");
      await element.settled();
    });
  }

  async set(scene) {
    await this.element.evaluate((element, scene) => void Object.assign(element, { scene }), scene);
    await this.settled();
  }

  async scene() {
    await this.settled();
    return this.element.evaluate((element) => element.scene);
  }

  async report() {
    await this.settled();
    return this.element.evaluate((element) => element.report);
  }

  handle(name) {
    return this.element.getByRole("slider", { name, exact: true });
  }

  button(name) {
    return button(this.element, name);
  }

  tab(name) {
    return this.element.getByRole("tab", { name, exact: true });
  }

  /** Opens a question, or a tab of controls. */
  async open(name) {
    await this.tab(name).click();
    await this.settled();
  }

  async center(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** The pixel at those shares of the plot's width and height, far zones included. */
  async inPlot(across, down) {
    const { x, y, width, height } = await this.plot.boundingBox();
    return [x + across * width, y + down * height];
  }

  async click(across, down) {
    await this.page.mouse.click(...(await this.inPlot(across, down)));
    await this.settled();
  }

  async drag(name, right, down = 0) {
    const [x, y] = await this.center(this.handle(name));
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + right, y + down, { steps: 6 });
    await this.page.mouse.up();
    await this.settled();
  }

  async type(name, value) {
    const field = this.element.getByRole("spinbutton", { name, exact: true }).first();
    await field.fill(String(value));
    await field.press("Enter");
    await this.settled();
  }
}

export const test = base.extend({
  /** The address of dist/, ending in a slash. */
  site: [
    async ({ browserName: _ }, use) => {
      const { url, close } = await serve("dist");
      await use(url);
      await close();
    },
    { scope: "worker" },
  ],

  /** Any error in the page fails the test. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },

  /** The lab's own page, as it opens. */
  lab: async ({ page, site }, use) => {
    await page.goto(site);
    const lab = new Lab(page);
    await lab.settled();
    await use(lab);
  },
});
