import { rustfmt } from "./steps/format.mjs";
import { run } from "./steps/run.mjs";

rustfmt();
run("npx", "biome", "check", "--write");
