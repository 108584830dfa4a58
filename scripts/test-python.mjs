import { installBrowser } from "./steps/browser.mjs";
import { CRATE, installWheel, PYTHON, python } from "./steps/python.mjs";
import { run, say } from "./steps/run.mjs";

await import("./build.mjs");
await installWheel();
installBrowser();

say("Checking the Python's format, lints and types");
process.env.PYO3_PYTHON = PYTHON;
run("cargo", "clippy", "--locked", "--package", CRATE, "--no-deps", "--", "--deny", "warnings");
python("ruff", "format", "--check");
python("ruff", "check");
python("mypy", "--config-file", "python/pyproject.toml", "--cache-dir", "target/mypy", "python/posterior_lab");

say("Running the Python tests");
process.env.HYPOTHESIS_STORAGE_DIRECTORY = "target/hypothesis";
python("pytest", "--quiet", "python/tests");

say("Running the widget in JupyterLab");
run("npx", "playwright", "test", "--config", "python/tests/playwright.config.mjs");
