import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

// Every step names its files from the project's root.
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

/** Progress goes to stderr, because `npm pack --json` owns stdout while it builds. */
export function say(message) {
  console.error(`▸ ${message}`);
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}

// On Windows npm and npx are batch files, which only a shell can start.
const needsShell = (command) => process.platform === "win32" && /^np[mx]$/.test(command);

/** Runs a command in view, and ends the script if it fails. */
export function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { stdio: ["ignore", 2, 2], shell: needsShell(command) });
  if (status !== 0) fail(`${[command, ...args].join(" ")} failed${error ? `: ${error.message}` : "."}`);
}

/** What a command prints, or undefined if it is missing or fails. */
export function ask(command, ...args) {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}
