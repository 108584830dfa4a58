// Writes the site's pages, each from the HTML file of its name, with the parts that they share filled in.

import { readFileSync, writeFileSync } from "node:fs";

/** The pages that the navigation leads to. */
const LABELS = {
  "index.html": "Lab",
  "lessons.html": "Lessons",
  "gallery.html": "Gallery",
  "worksheets.html": "Worksheets",
};

export const PAGES = [...Object.keys(LABELS), "embed.html", "sheet.html"];

const HEAD = `<meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <link rel="icon" href="icon.svg" />
    <script src="posterior-lab.js" defer></script>`;

function navigationOf(current) {
  const link = ([page, label]) => `<a href="${page}"${page === current ? ' aria-current="page"' : ""}>${label}</a>`;
  return `<nav aria-label="Pages">${Object.entries(LABELS).map(link).join(" ")}</nav>`;
}

/** A comment of one word, such as `<!-- head -->`, gives way to the part of that name. */
export function writePage(page, ownParts = {}) {
  const parts = { head: HEAD, navigation: navigationOf(page), ...ownParts };
  const partCalled = (name) => {
    if (!Object.hasOwn(parts, name)) throw new Error(`${page} asks for "${name}", which the build does not write.`);
    return parts[name];
  };
  const html = readFileSync(page, "utf8").replace(/<!-- (\w+) -->/g, (_, name) => partCalled(name));
  writeFileSync(`dist/${page}`, html);
}
