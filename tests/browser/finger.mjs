// Touches as the browser gets them from a screen, so it scrolls and coasts by itself.

import { expect } from "./lab.mjs";

export async function fingerOn(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  /** Its events carry their own times, so that a busy machine does not slow the finger down. */
  const flick = ([x, y], right, down) => {
    const start = Date.now() / 1000 - 0.06;
    const sent = ["touchStart", ...Array(6).fill("touchMove"), "touchEnd"].map((type, step) => {
      const touchPoints = type === "touchEnd" ? [] : [{ x: x + (right * step) / 6, y: y + (down * step) / 6 }];
      return session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + 0.008 * step });
    });
    return Promise.all(sent);
  };
  return {
    async swipe([x, y], right, down) {
      await send("touchStart", [x, y]);
      for (let step = 1; step <= 8; step++) await send("touchMove", [x + (right * step) / 8, y + (down * step) / 8]);
      // The finger rests, so that the page does not coast.
      await page.waitForTimeout(150);
      await send("touchEnd");
    },
    async press(at, milliseconds) {
      await send("touchStart", at);
      await page.waitForTimeout(milliseconds);
      await send("touchEnd");
    },
    flick,
    fling: (from) =>
      expect(async () => {
        await flick(from, 0, -300);
        const lifted = await page.evaluate(() => scrollY);
        await page.waitForFunction((lifted) => scrollY > lifted + 100, lifted, { timeout: 2000 });
      }).toPass(),
  };
}

export async function onSlider(lab, name, share) {
  const slider = lab.element.getByRole("slider", { name, exact: true });
  await slider.evaluate((slider) => slider.scrollIntoView({ block: "end" }));
  const { x, y, width, height } = await slider.boundingBox();
  return [x + share * width, y + height / 2];
}
