/** The HTML that each child was made from, before any script changed it. */
const sources = new WeakMap<Node, string>();

const sourceOf = (node: Node): string => (node instanceof Element ? node.outerHTML : `text ${node.textContent}`);

/** Gives a parent new children, but leaves in place each one that would be made from the same HTML again. */
export function patch(parent: HTMLElement, html: string): void {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const wanted = [...content.childNodes].filter((node) => node instanceof Element || node.textContent?.trim());
  const wantedSources = new Set(wanted.map(sourceOf));
  const old = [...parent.childNodes].filter((node) => wantedSources.has(sources.get(node) ?? "") || node.remove());

  // A node that is moved loses its focus, so those that stay are only ever stepped over.
  let next = 0;
  for (const node of wanted) {
    const source = sourceOf(node);
    const found = old.findIndex((candidate, i) => i >= next && sources.get(candidate) === source);
    if (found < 0) {
      sources.set(node, source);
      parent.insertBefore(node, old[next] ?? null);
    } else {
      for (const passed of old.slice(next, found)) passed.remove();
      next = found + 1;
    }
  }
  for (const left of old.slice(next)) left.remove();
}
