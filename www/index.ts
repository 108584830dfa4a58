export { evaluate, repeat } from "./api/evaluate.js";
export { type Data, fit, type Model } from "./api/fit.js";
export { score } from "./api/score.js";
export type { Outputs } from "./core/outputs.js";
export type { Scene } from "./core/scene.js";
export type { FullScene, Method, Notice, Point, Report, Runs, Scores, View, Wrappers } from "./generated/core.js";
export { type Columns, readTable, type Table } from "./table/table.js";
