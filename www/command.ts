// What the command and the build need of worksheets, on the API's instance of the core.

import { currentCore } from "./api/instance.js";
import * as engine from "./worksheet/engine.js";
import { type Measure, remembering } from "./worksheet/facts.js";

export { unpacked } from "./worksheet/archive.js";
export { check } from "./worksheet/check.js";
export { markClass, marksCsv } from "./worksheet/class.js";
export { textOf } from "./worksheet/file.js";
export { errorsIn } from "./worksheet/mistake.js";
export { offlinePage, scormPackage } from "./worksheet/package.js";
export { readWorksheet } from "./worksheet/read.js";
export { render } from "./worksheet/render.js";

export const measure: Measure = remembering(async (scene) => engine.measure(currentCore(), scene));
