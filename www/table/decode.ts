import { MAX_SIZE, TOO_LARGE } from "./limits.js";

export const NOT_UTF8 = 'This file is not UTF-8 text. Save it as "CSV UTF-8", or copy its cells and paste them.';

/** The text of a chosen or dropped file. */
export async function decodeFile(file: Blob): Promise<string> {
  if (file.size > MAX_SIZE) throw new Error(TOO_LARGE);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(NOT_UTF8, { cause });
  }
}
