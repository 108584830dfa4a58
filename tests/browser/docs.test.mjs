// The examples in the docs run, and give the values that they state.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { evaluate } from "../../dist/index.js";
import { expect, Lab } from "./lab.mjs";
import { test } from "./page.mjs";

/** Turns `value; // → 0.25` into a statement that throws unless the value agrees, to the digits shown. */
function checked(code) {
  return code.replace(/^(.+); \/\/ → (.+)$/gm, (_, value, stated) => {
    const digits = /\.(\d+)/.exec(stated)?.[1].length ?? 0;
    const round = `(_, x) => (typeof x === "number" && ${digits} ? Number(x.toFixed(${digits})) : x)`;
    return `{
      const [found, stated] = [${value}, ${stated}].map((x) => JSON.stringify(x, ${round}));
      if (found !== stated) throw new Error(found + " is not " + stated);
    }`;
  });
}

for (const name of ["api", "data", "embedding", "your-classifier"]) {
  const blocks = [...readFileSync(`docs/${name}.md`, "utf8").matchAll(/^```(json|js|html)\n(.*?)^```/gms)];
  for (const [i, [, language, code]] of blocks.entries()) {
    const title = `${name}.md, example ${i + 1}`;
    if (language === "json") {
      test(title, () => expect(evaluate(JSON.parse(code)).fits.length).toBeGreaterThan(0));
    } else if (language === "js") {
      test(title, async () => {
        expect(code).toContain("// →");
        const module = checked(code).replace("posterior-lab", pathToFileURL("dist/index.js").href);
        await import(`data:text/javascript,${encodeURIComponent(module)}`);
      });
    } else {
      test(title, async ({ page, visit, course }) => {
        await visit(checked(code).replaceAll("https://example.edu/posterior-lab/", course.lab));
        const isFramed = code.includes("<iframe");
        const lab = new Lab(page, (isFramed ? page.frameLocator("iframe") : page).locator("posterior-lab"));
        await lab.settled();
        await expect(lab.handle("Mean of class 1")).toBeInViewport();
        if (isFramed) await expect(page.locator("iframe")).toHaveAttribute("height", /^\d{3,}$/);
      });
    }
  }
}

test("the docs' own classifier follows a student into the plane, with more classes and an empty one", async ({
  page,
  visit,
  course,
}) => {
  const [, code] = /^```html\n(.*?)^```/ms.exec(readFileSync("docs/your-classifier.md", "utf8"));
  await visit(code.replaceAll("https://example.edu/posterior-lab/", course.lab));
  const lab = new Lab(page);
  const classes = [0, 1, 1, 1].map((prior, k) => ({ prior, density: [{ mean: [2 * k, k % 2] }] }));
  await lab.set({ classes, n: 3000, fits: (await lab.scene()).fits });
  const { truth, fits } = await lab.report();
  expect(fits[1].errorRate).toBeCloseTo(truth.bayesError, 2);
});
