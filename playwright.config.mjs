import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/steps/browser.mjs";

export default defineConfig({
  testDir: "tests",
  testMatch: "**/*.test.mjs",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "dot",
  use: { launchOptions: launchOptions(), viewport: { width: 1280, height: 720 } },
});
