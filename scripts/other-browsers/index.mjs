// Uses the built site in Firefox and WebKit, and holds their numbers against those of Node's V8, to the last bit.
// On Debian: apt-get install firefox-esr webkit2gtk-driver xvfb xauth

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../../bin/serve.mjs";
import { evaluate } from "../../dist/index.js";
import { METHODS } from "../steps/methods.mjs";
import { importSource } from "../steps/source.mjs";
import * as drivers from "./drivers.mjs";

const { toFragment } = await importSource("page/link.ts");

/** Tries a check for a while, as input and dialogs take their time. */
async function eventually(check) {
  for (let tries = 1; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (tries === 50) throw error;
      await sleep(200);
    }
  }
}

function use(browser, site) {
  const open = async (path) => {
    await browser.open("about:blank");
    await browser.open(site + path);
  };
  // As JSON text, because a driver may round the numbers that it carries.
  const read = async (within = "body") => {
    const text = await browser.run(async (within) => {
      const lab = document.querySelector(`${within} posterior-lab`);
      await lab.settled();
      return JSON.stringify({ scene: lab.scene, report: lab.report });
    }, within);
    return JSON.parse(text);
  };
  const place = (selector, across = 0.5, down = 0.5, within = "body") =>
    browser.run(
      (selector, across, down, within) => {
        const lab = document.querySelector(`${within} posterior-lab`);
        lab.scrollIntoView({ block: "center", behavior: "instant" });
        const { x, y, width, height } = lab.shadowRoot.querySelector(selector).getBoundingClientRect();
        return [x + across * width, y + down * height];
      },
      selector,
      across,
      down,
      within,
    );
  const drag = async (name, right, within) => {
    await read(within);
    await sleep(300);
    const [x, y] = await place(`[role=slider][aria-label="${name}"]`, 0.5, 0.5, within);
    await browser.drag([x, y], [x + right, y]);
  };
  const press = (label) =>
    eventually(() =>
      browser.run((label) => {
        const isWanted = (button) =>
          !button.disabled && button.offsetParent && button.textContent.trim().startsWith(label);
        [...document.querySelectorAll("button")].findLast(isWanted).click();
      }, label),
    );

  return {
    async "the same link gives the same numbers"() {
      const plane = [0, 1, 2].map((k) => ({ density: [{ mean: [k, k % 2], sd: [1, 0.7], correlation: 0.3 }] }));
      for (const world of [{ points: [{ x: -100, class: 0 }] }, { classes: plane }]) {
        const scene = { ...world, seed: 7, fits: METHODS.map((method) => ({ method })) };
        await open(`#${await toFragment(scene)}`);
        await eventually(async () => assert.equal((await read()).scene.seed, 7));
        const { report } = await read();
        const { data, truth, fits } = JSON.parse(JSON.stringify(evaluate(scene, report.at)));
        assert.deepEqual([report.data, report.truth, report.fits], [data, truth, fits]);
      }
    },
    async "drags, a click and a key"() {
      await open("");
      await drag("Mean of class 1", 40);
      await eventually(async () => assert.ok((await read()).scene.classes[1].density[0].mean > 2.4));
      await browser.drag(await place("[part=plot]", 0.044, 0.9));
      await eventually(async () => assert.deepEqual((await read()).scene.points, [{ x: -100, class: 0 }]));
      await sleep(300);
      await browser.pressRight();
      await eventually(async () => assert.equal((await read()).scene.points[0].x, -80));
      await drag("Kernel center 1", -110);
      await eventually(async () => assert.equal((await read()).report.fits[2].notices[0].code, "stray-kernel"));
    },
    async "a lesson's challenge"() {
      await open("lessons.html");
      const verdict = () =>
        browser.run(() => document.querySelector("#why-challenge-1 .verdict [role=status]").textContent);
      await drag("Mean of class 1", 150, "#why-challenge-1");
      await eventually(async () => assert.match(await verdict(), /^Solved/));
    },
    async "a table comes in, and each file goes out"() {
      await open("");
      await read();
      await browser.run(() => {
        const rows = Array.from({ length: 30 }, (_, i) => `${i},5;${i % 3 && i > 9 ? "ja" : "nein"}`);
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([`Dosis;Wirkung\n${rows.join("\n")}`], "versuch.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));

        const makeAddress = URL.createObjectURL;
        URL.createObjectURL = (file) => makeAddress(Object.assign(window, { file }).file);
        HTMLAnchorElement.prototype.click = () => {};
      });
      await press("Use 30 rows");
      await eventually(async () => assert.equal((await read()).scene.data.x[29], 29.5));
      await press("Share");
      await press("Export");
      for (const [label, wanted] of [
        ["SVG", /<svg.*Dosis/s],
        ["PNG", /PNG/],
        ["Sample CSV", /29\.5/],
        ["Python", /sklearn/],
      ]) {
        await press(label);
        await eventually(async () =>
          assert.match(
            await browser.run(async () => (await file.text()).slice(0, file.type === "image/png" ? 4 : 1e6)),
            wanted,
          ),
        );
      }
    },
  };
}

const site = await serve("dist");
mkdirSync("test-results", { recursive: true });
for (const [kind, launch] of Object.entries(drivers)) {
  const browser = await launch();
  for (const [i, [name, check]] of Object.entries(use(browser, site.url)).entries()) {
    const failure = await check().catch((error) => error);
    console.log(
      `${failure ? "FAILED" : "ok"}  ${browser.name}: ${name}${failure ? `\n${failure.message.slice(0, 600)}` : ""}`,
    );
    writeFileSync(`test-results/${kind}-${i + 1}.png`, await browser.screenshot(), "base64");
    if (failure) process.exitCode = 1;
  }
  await browser.close();
}
await site.close();
