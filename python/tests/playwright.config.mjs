import base from "../../playwright.config.mjs";

export default { ...base, testDir: ".", testMatch: "*.spec.mjs", outputDir: "../../test-results/python", workers: 1 };
