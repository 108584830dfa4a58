// The first four are a scene's own limits.
export const MAX_ROWS = 100_000;
export const MAX_CLASSES = 5;
export const MAX_COORDINATE = 1e15;
export const MAX_NAME = 200;

export const MAX_COLUMNS = 1000;
export const MAX_SIZE = 50_000_000;

export const TOO_LARGE = `This table is larger than ${MAX_SIZE / 1e6} MB. Keep only the columns and rows that you need.`;
export const TOO_LONG = `This table has more than ${MAX_ROWS.toLocaleString("en")} rows. Use a random sample of them.`;
export const TOO_WIDE = `This table has more than ${MAX_COLUMNS} columns. Keep only those that you need.`;
