import { words } from "../words/table.js";
import { MAX_SIZE } from "./limits.js";

/** The text of a chosen or dropped file. */
export async function decodeFile(file: Blob): Promise<string> {
  if (file.size > MAX_SIZE) throw new Error(words.tooLarge(MAX_SIZE));
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(words.notUtf8, { cause });
  }
}
