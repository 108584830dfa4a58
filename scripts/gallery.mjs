// The gallery is one worksheet, with a "##" heading for each group of figures and a "###" heading for each figure.

import { readFileSync } from "node:fs";
import { render } from "../dist/command.js";
import { readChecked } from "./lessons.mjs";

const SOURCE = "examples/gallery.md";

const NAME = /<h3>\s*(.*?)\s*<\/h3>/g;

const anchorOf = (name) => name.toLowerCase().replace(/[^a-z\d]+/g, "-");

/** Each figure's scene under its anchor, and the HTML of the page's contents and body. */
export async function readGallery() {
  const { sheet, numbers } = await readChecked(SOURCE, readFileSync(SOURCE, "utf8"));
  const { html } = render(sheet, { hasLab: true, numbers });
  const namesIn = (part) => [...part.matchAll(NAME)].map(([, name]) => name);
  const link = (name) => `<a href="#${anchorOf(name)}">${name}</a>`;
  const listed = (group) => {
    const entries = namesIn(group).map((name) => `<li>${link(name)}</li>`);
    return `<p class="group"><b>${group.split("</h2>")[0]}</b></p><ol>${entries.join("")}</ol>`;
  };
  // Present takes each section's first heading as the title of its slides.
  const written = (group) => {
    const anchored = group.replace(NAME, (_, name) => `<h3 id="${anchorOf(name)}">${link(name)}</h3>`);
    return `<section class="lesson"><h2>${anchored}</section>`;
  };
  const [introduction, ...groups] = html.split("<h2>");
  return {
    scenes: Object.fromEntries(namesIn(html).map((name, i) => [anchorOf(name), sheet.blocks[i].scene])),
    contents: `${introduction}<nav class="contents" aria-label="Contents">${groups.map(listed).join("\n")}</nav>`,
    body: groups.map(written).join("\n"),
  };
}
