#!/usr/bin/env node
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { copySite } from "./copy.mjs";
import { serve } from "./serve.mjs";

const SITE = fileURLToPath(new URL("../dist", import.meta.url));
const OPTIONS = { port: { type: "string", default: "8173" }, help: { type: "boolean", short: "h" } };
const USAGE = `Usage:
  posterior-lab [--port N]                  Serve the lab to this machine
  posterior-lab copy FOLDER                 Copy the static site into a folder, to publish it
  posterior-lab build WORKSHEET.md OUT.html Make the students' offline file, or with OUT.zip a SCORM package
  posterior-lab mark WORKSHEET.md FILES...  Mark handed-in files, or a folder or a zip of them, and print a CSV`;

async function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) return USAGE;
  if (!existsSync(SITE)) throw new Error("The site is not built yet. Run npm run build.");

  const [command, path, ...others] = positionals;
  if (command === "copy" && path && others.length === 0) {
    copySite(SITE, path);
    return `The site is in ${path}.`;
  }
  if ((command === "build" && others.length === 1) || (command === "mark" && others.length > 0)) {
    // Imported late, as it starts the core.
    const worksheets = await import("./worksheets.mjs");
    return worksheets[command](path, ...others);
  }
  if (command !== undefined) throw new Error(USAGE);
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65535) {
    throw new Error("--port must be a whole number from 0 to 65535.");
  }
  const { url } = await serve(SITE, Number(values.port));
  return `Posterior Lab is at ${url} (Ctrl+C stops it)`;
}

try {
  console.log(await main());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
