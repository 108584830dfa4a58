// Uses the built site in Firefox and WebKit, and leaves a screenshot of each check in test-results.
// On Debian: apt-get install firefox-esr webkit2gtk-driver xvfb xauth
// An argument picks the checks that it is a part of: npm run check:browsers -- homework

import { mkdirSync, writeFileSync } from "node:fs";
import { serve } from "../../bin/serve.mjs";
import * as drivers from "./drivers.mjs";
import { LAB } from "./lab.mjs";
import { User } from "./user.mjs";
import { WORKSHEETS } from "./worksheets.mjs";

const checks = Object.entries({ ...LAB, ...WORKSHEETS }).filter(([name]) => name.includes(process.argv[2] ?? ""));

const site = await serve("dist");
mkdirSync("test-results", { recursive: true });
for (const [kind, launch] of Object.entries(drivers)) {
  const browser = await launch();
  try {
    for (const [i, [name, check]] of checks.entries()) {
      const failure = await check(new User(browser, site.url)).catch((error) => error);
      console.log(`${failure ? "FAILED" : "ok"}  ${browser.name}: ${name}`);
      writeFileSync(`test-results/${kind}-${i + 1}.png`, await browser.screenshot(), "base64");
      if (!failure) continue;
      console.log(failure.message.slice(0, 600));
      process.exitCode = 1;
    }
  } finally {
    await browser.close();
  }
}
await site.close();
