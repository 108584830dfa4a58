import { buildCore } from "./steps/core.mjs";
import { buildSite } from "./steps/site.mjs";
import { installPackages } from "./steps/toolchain.mjs";

await installPackages();
await buildCore();
await buildSite();
