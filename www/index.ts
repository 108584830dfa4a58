export { evaluate, repeat } from "./api/evaluate.js";
export { type Data, fit, type Model } from "./api/fit.js";
export type { Scene } from "./core/scene.js";
export type { FullScene, Method, Notice, Point, Report, Runs, View, Wrappers } from "./generated/core.js";
export { type Columns, readTable, type Table } from "./table/table.js";
