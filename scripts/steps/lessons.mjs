import { readFileSync, writeFileSync } from "node:fs";
import { fail } from "./run.mjs";

/** Writes dist/lessons.html, with its script and styles. Its numbers come from dist/index.js, which must be built. */
export async function buildLessons(bundle) {
  const { Mistake, readLessons } = await import("../lessons/lesson.mjs");
  let lessons;
  try {
    lessons = readLessons();
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    fail(error.message);
  }
  const parts = {
    contents: lessons.map(({ id, heading }) => `<li><a href="#${id}">${heading}</a></li>`),
    lessons: lessons.map(({ html }) => html),
  };
  const page = readFileSync("lessons.html", "utf8").replace(/<!-- (contents|lessons) -->/g, (_, part) =>
    parts[part].join("\n"),
  );
  writeFileSync("dist/lessons.html", page);
  await bundle({ lessons: "www/lessons/main.ts" });
  await bundle({ lessons: "www/lessons/styles/index.css" }, { loader: { ".woff2": "file" }, plugins: [sharedStyles] });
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
