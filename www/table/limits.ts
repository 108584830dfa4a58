import { MAX_SAMPLE } from "../generated/constants.js";

export { MAX_CLASSES, MAX_COORDINATE, MAX_NAME } from "../generated/constants.js";

export const MAX_ROWS = MAX_SAMPLE;
export const MAX_COLUMNS = 1000;
export const MAX_SIZE = 50_000_000;

export const TOO_LARGE = `This table is larger than ${MAX_SIZE / 1e6} MB. Keep only the columns and rows that you need.`;
export const TOO_LONG = `This table has more than ${MAX_ROWS.toLocaleString("en")} rows. Use a random sample of them.`;
export const TOO_WIDE = `This table has more than ${MAX_COLUMNS} columns. Keep only those that you need.`;
