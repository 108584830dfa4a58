// Links and scene files as teachers saved them. They must open the same for ever: mend the code, never the fixtures.

import { readFileSync } from "node:fs";
import { evaluate } from "../../dist/index.js";
import { expect, Lab, test } from "../browser/lab.mjs";

const SAVED = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url), "utf8"));

/** These stop at a tolerance, so a better solver may move their last digits. The others are exact. */
const SOLVER_TOLERANCE = { network: 2e-3, svm: 2e-3, "implicit-pair": 1e-4, mixture: 1e-4, logistic: 1e-6 };

for (const { name, file, link, size, first, last, labels, at, fits, risks } of SAVED) {
  test(`version 1 opens from a link and from a file: ${name}`, async ({ page, site }) => {
    await page.goto(`${site}#${link}`);
    const lab = new Lab(page);
    const whole = await lab.scene();
    expect(whole).toMatchObject(file);

    for (const scene of [file, whole]) {
      const { data, truth, fits: results } = evaluate(scene, at);
      expect([data.x.length, data.x.slice(0, 3), data.x.slice(-2)]).toEqual([size, first, last]);
      if (labels) expect(data.y.join("")).toBe(labels);
      if (risks)
        expect([truth, ...results].map(({ risk }) => risk)).toEqual(risks.map((risk) => expect.closeTo(risk, 5)));
      expect(results).toHaveLength(fits.length);
      results.forEach(({ outputs, distance, errorRate }, i) => {
        const { method } = whole.fits[i];
        const gaps = [outputs[1][0], distance?.[1], errorRate].map((value, j) => Math.abs((value ?? 0) - fits[i][j]));
        expect(Math.max(...gaps), method).toBeLessThan(SOLVER_TOLERANCE[method] ?? 1e-7);
      });
    }
  });
}
