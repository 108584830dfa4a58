// What a user does on the site, through one of the drivers.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Tries a check for a while, as input and dialogs take their time. */
export async function eventually(check) {
  for (let tries = 1; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (tries === 50) throw error;
      await sleep(200);
    }
  }
}

/** A method's `within` is the selector of what holds the figure. */
export class User {
  constructor(browser, site) {
    this.browser = browser;
    this.site = site;
  }

  async open(path) {
    await this.browser.open("about:blank");
    await this.browser.open(new URL(path, this.site).href);
  }

  /** As JSON text, because a driver may round the numbers that it carries. */
  async read(within = "body") {
    const settled = async (within) => {
      const lab = document.querySelector(`${within} posterior-lab`);
      await lab.settled();
      return JSON.stringify({ scene: lab.scene, report: lab.report });
    };
    return JSON.parse(await eventually(() => this.browser.run(settled, within)));
  }

  /** The pixel at those shares of a part of the figure. */
  place(part, across = 0.5, down = 0.5, within = "body") {
    const pixel = (part, across, down, within) => {
      const lab = document.querySelector(`${within} posterior-lab`);
      lab.scrollIntoView({ block: "center", behavior: "instant" });
      const { x, y, width, height } = lab.shadowRoot.querySelector(part).getBoundingClientRect();
      return [x + across * width, y + down * height];
    };
    return this.browser.run(pixel, part, across, down, within);
  }

  async drag(name, [right, down], within) {
    await this.read(within);
    await sleep(300);
    const [x, y] = await this.place(`[role=slider][aria-label="${name}"]`, 0.5, 0.5, within);
    await this.browser.drag([x, y], [x + right, y + down]);
  }

  /** Clicks the last control in sight whose words start with `label`, in the page or in a figure. */
  async click(label, controls = "button, label, summary") {
    const middle = (label, controls) => {
      const roots = [document, ...[...document.querySelectorAll("posterior-lab")].map((lab) => lab.shadowRoot)];
      const isWanted = (one) => !one.disabled && one.checkVisibility() && one.textContent.trim().startsWith(label);
      const control = roots.flatMap((root) => [...root.querySelectorAll(controls)]).findLast(isWanted);
      if (!control) throw new Error(`Nothing in sight says "${label}".`);
      control.scrollIntoView({ block: "center", behavior: "instant" });
      const { x, y, width, height } = control.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    // Two clicks in quick succession would pass for a double click, which a dialog ignores.
    await sleep(600);
    await this.browser.drag(await eventually(() => this.browser.run(middle, label, controls)));
  }

  async fill(label, text) {
    await this.click(label, "label");
    await this.browser.type(text);
  }

  /** Waits until the element is in sight and its words match. */
  sees(selector, pattern) {
    const words = (selector) => {
      const element = document.querySelector(selector);
      return element.checkVisibility() ? element.textContent : "";
    };
    return eventually(async () => assert.match(await this.browser.run(words, selector), pattern));
  }

  drop(name, text) {
    const drop = (name, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    return this.browser.run(drop, name, text);
  }

  /** The text of the file that a button saves. It is taken from the page, as the drivers have no downloads. */
  async save(label) {
    await this.browser.run(() => {
      window.saved = undefined;
      HTMLAnchorElement.prototype.click = function () {
        window.saved = fetch(this.href).then((response) => response.blob());
      };
    });
    await this.click(label);
    const text = async () => {
      const file = await window.saved;
      return file.type === "image/png" ? file.slice(1, 4).text() : file.text();
    };
    return eventually(() => this.browser.run(text));
  }
}
