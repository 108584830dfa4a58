// Editors such as Moodle's delete an element that they do not know, so a <div> may stand in for ours.

const MARK = "data-posterior-lab";
const RENAMED = new Map([
  [MARK, "scene"],
  ["data-theme", "theme"],
]);

function replace(placeholder: HTMLElement): void {
  // An editor that works in the page itself would save the element, and lose it.
  if (placeholder.isContentEditable) return;
  const lab = document.createElement("posterior-lab");
  for (const { name, value } of placeholder.attributes) {
    // A strict Content Security Policy lets a script set a style only this way.
    if (name === "style") lab.style.cssText = value;
    else lab.setAttribute(RENAMED.get(name) ?? name, value);
  }
  // What cannot shrink to the room on a slide scrolls, and does not run off it.
  if (placeholder.closest(".reveal .slides")) lab.style.overflow ||= "hidden auto";
  placeholder.replaceWith(lab);
}

function replaceWithin(node: Node): void {
  if (!(node instanceof HTMLElement)) return;
  if (node.hasAttribute(MARK)) replace(node);
  else node.querySelectorAll<HTMLElement>(`[${MARK}]`).forEach(replace);
}

/** Puts a figure in the place of each `<div data-posterior-lab='…'>`, now and whenever the host adds one. */
export function replacePlaceholders(): void {
  replaceWithin(document.documentElement);
  new MutationObserver((records) => {
    for (const { addedNodes } of records) addedNodes.forEach(replaceWithin);
  }).observe(document, { childList: true, subtree: true });
}
