import axe from "axe-core";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** Each violation of any of axe's rules within a locator, as a line. */
export async function allViolations(within, options = {}, isExcused = () => false) {
  await within.page().evaluate(axe.source);
  const { violations } = await within.evaluate(
    (element, options) => window.axe.run(element === document.documentElement ? document : element, options),
    options,
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes
      .filter((node) => !isExcused(id, node))
      .map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`),
  );
}

/** The page's violations of WCAG 2.2 AA. Handles may crowd each other, as each has a number field as well. */
export function violations(page) {
  const isExcused = (rule, node) => rule === "target-size" && node.html.includes('class="handle"');
  return allViolations(page.locator("html"), { runOnly: { type: "tag", values: WCAG_22_AA } }, isExcused);
}
