// A table has at most as many rows as the core's largest sample. These limits are the reader's own.

export const MAX_COLUMNS = 1000;
/** In bytes for a file, and in characters for text. */
export const MAX_SIZE = 50_000_000;
