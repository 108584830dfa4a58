import { readFileSync, writeFileSync } from "node:fs";
import { licences } from "./licences.mjs";

/** The oldest browsers that the README promises. */
const TARGET = ["safari16.4", "ios16.4", "chrome111", "firefox121"];

async function build(options) {
  // Imported late, as the build may only just have installed it.
  const esbuild = await import("esbuild");
  return esbuild.build({ bundle: true, minify: true, target: TARGET, ...options });
}

/** A host may name no charset. esbuild escapes strings, but not regular expressions or Lit's templates. */
const inAscii = (script) =>
  script.replace(/[\u0080-\uffff]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Writes a script or a style sheet into `dist`, with the licences of what is in it. Returns its source files. */
export async function bundle(entryPoints, options) {
  // Papa Parse would hand itself to a host's RequireJS, and not to us.
  const define = { define: "undefined", ...options?.define };
  const { metafile } = await build({ entryPoints, outdir: "dist", metafile: true, ...options, define });
  const sources = Object.keys(metafile.inputs);
  const notice = `/*!\n${licences(sources).replaceAll("*/", "* /")}*/\n`;
  for (const path of Object.keys(metafile.outputs).filter((path) => /\.(js|css)$/.test(path))) {
    const code = readFileSync(path, "utf8");
    writeFileSync(path, (path.endsWith(".js") ? inAscii(code) : code) + notice);
  }
  return sources;
}

/** Lets a script import a style sheet as its minified text. */
export const cssAsText = {
  name: "css-as-text",
  setup(plugin) {
    plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

/** The font is inside, because a sandboxed frame may not fetch one, and the offline file has nowhere to. */
export const FONT_INSIDE = { loader: { ".woff2": "dataurl" } };

/** What an offline HTML file holds, as a script: under `file://` that is the only kind of file that a page can read. */
export function writeOfflineParts(name, scriptFile, styleFile) {
  const read = (file) => readFileSync(`dist/${file}`, "utf8");
  // Inside a <script>, "<!--" can keep the parser from seeing the end tag.
  const script = (read("posterior-lab.js") + read(scriptFile)).replaceAll("<!--", "\\x3c!--");
  const parts = JSON.stringify({ script, style: read(styleFile) });
  writeFileSync(`dist/${name}`, `document.currentScript.parts = ${parts};\n`);
}
