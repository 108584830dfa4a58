// Runs scenes away from the page, so that neither a slow figure nor a class's files hold up the teacher.

import { compileCore } from "../core/load.js";
import { gzippedWasm } from "../generated/api-wasm.js";
import init from "../generated/core.js";
import { JOBS, type Jobs } from "./jobs.js";

const loading = compileCore(gzippedWasm).then((module) => init({ module_or_path: module }));

addEventListener("message", async ({ data: [job, input] }: MessageEvent<[keyof Jobs, unknown[]]>) => {
  try {
    await loading;
    postMessage({ result: Reflect.apply(JOBS[job], undefined, input) });
  } catch (error) {
    postMessage({ problem: (error as Error).message });
  }
});
