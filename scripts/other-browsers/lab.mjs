// The checks of the lab's own page.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { evaluate } from "../../dist/index.js";
import { METHODS } from "../steps/methods.mjs";
import { importSource } from "../steps/source.mjs";
import { eventually } from "./user.mjs";

const { toFragment } = await importSource("page/link.ts");

/** Holds the figure's numbers against those of Node's V8, to the last bit. */
export function assertSameNumbers({ scene, report }) {
  const { data, truth, fits } = JSON.parse(JSON.stringify(evaluate(scene, report.at)));
  assert.deepEqual([report.data, report.truth, report.fits], [data, truth, fits]);
}

export const LAB = {
  async "the same link gives the same numbers"(user) {
    const plane = [0, 1, 2].map((k) => ({ density: [{ mean: [k, k % 2], sd: [1, 0.7], correlation: 0.3 }] }));
    for (const world of [{ points: [{ x: -100, class: 0 }] }, { classes: plane }]) {
      const scene = { ...world, seed: 7, fits: METHODS.map((method) => ({ method })) };
      await user.open(`#${await toFragment(scene)}`);
      await eventually(async () => assert.equal((await user.read()).scene.seed, 7));
      assertSameNumbers({ ...(await user.read()), scene });
    }
  },

  async "drags, a click and a key"(user) {
    await user.open("");
    await user.drag("Mean of class 1", [40, 0]);
    await eventually(async () => assert.ok((await user.read()).scene.classes[1].density[0].mean > 2.4));
    await user.browser.drag(await user.place("[part=plot]", 0.044, 0.9));
    await eventually(async () => assert.deepEqual((await user.read()).scene.points, [{ x: -100, class: 0 }]));
    await sleep(300);
    await user.browser.key("ArrowRight");
    await eventually(async () => assert.equal((await user.read()).scene.points[0].x, -80));
    await user.drag("Kernel center 1", [-110, 0]);
    await eventually(async () => assert.equal((await user.read()).report.fits[2].notices[0].code, "stray-kernel"));
  },

  async "Decide: the threshold is dragged, and the risks follow"(user) {
    await user.open("");
    await user.click("Decide");
    await user.drag("Threshold", [0, 50]);
    await eventually(async () => {
      const [[, falseAlarm], [miss]] = (await user.read()).scene.decision.loss;
      assert.ok(miss > 1.5 * falseAlarm);
    });
    assertSameNumbers(await user.read());
  },

  async "Calibrate: a sigmoid repairs the line"(user) {
    const miscalibration = async () => (await user.read()).report.experiment.rows[1].numbers.miscalibrationSquared;
    await user.open("");
    await user.click("Calibrate");
    const before = await eventually(miscalibration);
    await user.click("Line");
    await eventually(() =>
      user.browser.run(() => {
        const { shadowRoot } = document.querySelector("posterior-lab");
        shadowRoot.querySelector("select[aria-label=Calibrate]").focus();
      }),
    );
    await user.browser.key("ArrowDown");
    await eventually(async () => assert.ok((await miscalibration()) < before / 10));
    assertSameNumbers(await user.read());
  },

  async "a table comes in, and each file goes out"(user) {
    await user.open("");
    await user.read();
    const rows = Array.from({ length: 30 }, (_, i) => `${i},5;${i % 3 && i > 9 ? "ja" : "nein"}`);
    await user.drop("versuch.csv", `Dosis;Wirkung\n${rows.join("\n")}`);
    await user.click("Use 30 rows");
    await eventually(async () => assert.equal((await user.read()).scene.data.x[29], 29.5));
    await user.click("Share");
    await user.click("Export");
    const files = { SVG: /<svg.*Dosis/s, PNG: /PNG/, "Sample CSV": /29\.5/, Python: /sklearn/ };
    for (const [label, wanted] of Object.entries(files)) assert.match(await user.save(label), wanted);
  },
};
