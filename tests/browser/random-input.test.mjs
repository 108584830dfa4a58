// Seeded runs of whatever a hand might do. `MONKEY_RUNS=40 npx playwright test random-input` makes more of them.

import { evaluate } from "../../dist/index.js";
import { expect, test } from "./lab.mjs";

const RUNS = Number(process.env.MONKEY_RUNS ?? 5);
const ACTIONS = 120;
const PRESETS = [
  "Two humps",
  "Different covariances",
  "Three in a row",
  "An implicit pair",
  "A rare disease",
  "Calibrated and useless",
  "Three classes",
];
const KEYS = [
  "Tab",
  "Shift+Tab",
  "ArrowLeft",
  "ArrowUp",
  "Shift+ArrowRight",
  "Delete",
  "Escape",
  "Enter",
  "Space",
  "Control+z",
  "Control+Shift+z",
  "3",
  "-",
];

test.use({ hasTouch: true });

/** Park and Miller's generator. */
function randomFrom(seed) {
  let state = 1 + seed * 7919;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const pixels = (lab) => lab.element.locator(".surface canvas").evaluate((canvas) => canvas.toDataURL());

for (let seed = 1; seed <= RUNS; seed++) {
  test(`random input leaves a true, current figure, seed ${seed}`, async ({ lab, page }) => {
    const random = randomFrom(seed);
    const pick = (options) => options[Math.floor(random() * options.length)];
    const devtools = await page.context().newCDPSession(page);
    const within = async (selector) => {
      const boxes = await lab.element
        .locator(selector)
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
      const { x, y, width, height } = pick(boxes) ?? { x: 0, y: 0, width: 1, height: 1 };
      return [x + random() * width, Math.max(y + random() * height, 110)];
    };
    const finger = async (ending) => {
      const [x, y] = await within(".handle");
      const [toX, toY] = await within(".surface");
      await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
      await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: toX, y: toY }] });
      await devtools.send("Input.dispatchTouchEvent", { type: ending, touchPoints: [] });
    };
    const pressOn = (selector) => async () => {
      await page.mouse.move(...(await within(selector)));
      await page.mouse.down();
    };
    const operate = () =>
      lab.element
        .locator(".above button, .side button, .side summary, .side [type=checkbox]")
        .evaluateAll((all, share) => all[Math.floor(share * all.length)]?.click(), random());
    // A fit's calibration, the chart of Decide, an experiment or another preset.
    const choose = () =>
      lab.element.locator("select:enabled").evaluateAll(
        (all, [which, share]) => {
          const menu = all[Math.floor(which * all.length)];
          const option = menu?.options[Math.floor(share * menu.options.length)];
          if (!option || option.disabled) return;
          option.selected = true;
          menu.dispatchEvent(new Event("change"));
        },
        [random(), random()],
      );
    const move = async () => page.mouse.move(...(await within(".surface")), { steps: 2 });
    const actions = [
      pressOn(".handle"),
      pressOn(".surface"),
      move,
      move,
      () => page.mouse.up(),
      () => page.mouse.up(),
      () => finger(pick(["touchEnd", "touchCancel"])),
      () => page.keyboard.press(pick(KEYS)),
      () => page.keyboard.press(pick(KEYS)),
      operate,
      choose,
      () =>
        random() < 0.3 &&
        page.setViewportSize(
          pick([
            { width: 1280, height: 720 },
            { width: 360, height: 640 },
            { width: 800, height: 500 },
          ]),
        ),
    ];

    await page.getByLabel("Preset world").selectOption(PRESETS[seed % PRESETS.length]);
    // Enter on a link would leave the page.
    await page.getByRole("link").evaluateAll((links) => {
      for (const link of links) link.inert = true;
    });
    for (let i = 0; i < ACTIONS; i++) await pick(actions)();
    await page.mouse.up();
    await lab.element.getByRole("button", { name: "Pause" }).evaluateAll((all) => all[0]?.click());
    await page.mouse.move(0, 0);

    const scene = await lab.scene();
    const report = await lab.report();
    expect(report.fits).toEqual(evaluate(scene, report.at).fits);
    // What was left on the canvas is what a fresh drawing gives.
    await page.evaluate(() => scrollTo(0, 0));
    await expect(async () => {
      const left = await pixels(lab);
      await lab.settled();
      expect(left === (await pixels(lab))).toBe(true);
      expect(left.length).toBeGreaterThan(20_000);
    }).toPass({ timeout: 10_000 });
  });
}
