import { copyFileSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const isForBrowsers = (name) => !name.startsWith(".") && !name.endsWith(".d.ts") && name !== "command.js";

function filesIn(site, inner = "") {
  return readdirSync(join(site, inner))
    .filter(isForBrowsers)
    .map((name) => join(inner, name))
    .flatMap((file) => (statSync(join(site, file)).isDirectory() ? filesIn(site, file) : [file]));
}

/** Copies the site into a folder. If that would change a file that is there, it copies nothing. */
export function copySite(site, folder) {
  const files = filesIn(site);
  const isThere = (file) => lstatSync(join(folder, file), { throwIfNoEntry: false });
  const isSame = (file) =>
    isThere(file).isFile() && readFileSync(join(folder, file)).equals(readFileSync(join(site, file)));
  const inTheWay = files.filter((file) => isThere(file) && !isSame(file));
  if (inTheWay.length > 0) {
    throw new Error(
      `Nothing was copied, because ${folder} has its own ${inTheWay.join(", ")}. Name a new folder, or move those away.`,
    );
  }
  for (const file of files.filter((file) => !isThere(file))) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    copyFileSync(join(site, file), join(folder, file));
  }
}
