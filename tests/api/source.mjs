export { importSource } from "../../scripts/steps/source.mjs";
