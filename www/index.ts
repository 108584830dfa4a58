import { loadCore } from "./core/load.js";
import { packedWasm } from "./generated/api-wasm.js";

export { evaluate } from "./api/evaluate.js";
export { type Data, fit, type Model } from "./api/fit.js";
export { repeat } from "./api/repeat.js";
export type { FullScene, Point, Scene } from "./core/scene.js";
export type { Notice, Report, Runs, View } from "./generated/core.js";
export type { Method } from "./generated/methods.js";
export { type Columns, readTable, type Table } from "./table/table.js";

await loadCore(packedWasm);
