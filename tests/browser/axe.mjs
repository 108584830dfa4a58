import { createRequire } from "node:module";

const AXE = createRequire(import.meta.url).resolve("axe-core");
const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** Each violation of WCAG 2.2 AA, as a line. Handles may crowd each other, as each has a number field as well. */
export async function violations(page) {
  await page.addScriptTag({ path: AXE });
  const { violations } = await page.evaluate((values) => axe.run({ runOnly: { type: "tag", values } }), WCAG_22_AA);
  const isExcused = (rule, node) => rule === "target-size" && node.html.includes('class="handle"');
  return violations.flatMap(({ id, nodes }) =>
    nodes
      .filter((node) => !isExcused(id, node))
      .map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`),
  );
}
