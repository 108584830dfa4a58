import { importSource } from "./source.mjs";

const constants = await importSource("generated/constants.ts");

/** The name of every method in the core as last built, so that a new one is tested and timed without being listed. */
export const METHODS = [...new Set(constants.METHODS.map(([name]) => name))];
