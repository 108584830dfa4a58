import { buildWheel } from "./steps/python.mjs";

await import("./build.mjs");
console.log(await buildWheel());
