import { readFileSync, rmSync } from "node:fs";
import { FONT_INSIDE, writeOfflineParts } from "./bundle.mjs";
import { writePage } from "./pages.mjs";
import { fail } from "./run.mjs";

const ARTICLE_STYLES = "www/reader/styles/index.css";

/** Writes all that is made of worksheets: the command's module, the articles, the student's page and the teacher's. */
export async function buildWorksheets(bundle) {
  const styles = { loader: { ".woff2": "file" }, plugins: [sharedStyles] };
  await bundle({ command: "www/command.ts" }, { format: "esm" });
  const lessons = await writeArticles();
  await bundle({ lessons: "www/reader/lessons.ts" });
  await bundle({ lessons: ARTICLE_STYLES }, styles);

  await bundle({ sheet: "www/reader/student.ts" });
  await bundle({ sheet: ARTICLE_STYLES }, { ...styles, ...FONT_INSIDE });
  writeOfflineParts("offline-sheet.js", "sheet.js", "sheet.css");

  // A page under `file://` can start a worker only from a text that it holds.
  await bundle({ worker: "www/editor/worker.ts" });
  const read = (path) => readFileSync(path, "utf8");
  const starts = {
    lecture: read("examples/lecture.md"),
    homework: read("examples/homework.md"),
    lessons: lessons.map(({ sheet }) => [sheet.title, sheet.text]),
  };
  const define = { WORKER_SOURCE: JSON.stringify(read("dist/worker.js")), STARTS: JSON.stringify(starts) };
  await bundle({ worksheets: "www/editor/main.ts" }, { define });
  await bundle({ worksheets: "www/editor/styles/index.css" }, styles);
  for (const part of ["sheet.css", "worker.js"]) rmSync(`dist/${part}`);
  for (const page of ["sheet.html", "worksheets.html"]) writePage(page);
}

/** Writes the lessons and the gallery, and returns the lessons. */
async function writeArticles() {
  // Imported late, as they run on dist/command.js.
  const { Mistake, readLessons } = await import("../lessons.mjs");
  const { layOutParts, partsOf } = await import("../parts.mjs");
  const { readGallery } = await import("../gallery.mjs");
  try {
    const lessons = await readLessons();
    writePage("lessons.html", layOutParts(partsOf(lessons)));
    writePage("gallery.html", await readGallery());
    return lessons;
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    fail(error.message);
  }
}

const sharedStyles = {
  name: "shared-styles",
  setup(plugin) {
    // The text takes the figures' own palette, with a class for each colour.
    plugin.onLoad({ filter: /palette\.css$/ }, ({ path }) => {
      const [light, dark] = readFileSync(path, "utf8").match(/\{[^}]*\}/g);
      const classes = [...light.matchAll(/--((class|fit)-\d+):/g)].map(
        ([, name]) => `.${name} { color: var(--${name}) }`,
      );
      const contents = `:root ${light} @media screen and (prefers-color-scheme: dark) { :root ${dark} } ${classes.join("")}`;
      return { contents, loader: "css" };
    });
    // Temml's sheet names a font file that its package lacks. The lessons' own sheet supplies the font.
    plugin.onLoad({ filter: /Temml-STIX2\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/@font-face \{[^}]*\}/, ""),
      loader: "css",
    }));
  },
};
