// An LMS hands a teacher a whole class's files as one zip.

import { unzipSync } from "fflate";
import { words } from "../words/worksheet.js";
import type { Source } from "./class.js";
import { LIMITS } from "./limits.js";

const MAX_BYTES = 50_000_000;
/** Folders, and what macOS adds to an archive. */
const NOT_HANDED_IN = /\/$|(^|\/)(\.|__MACOSX\/)/;

async function filesIn(archive: Source): Promise<Source[]> {
  if (archive.size > MAX_BYTES) throw new Error(words.file.tooLarge(MAX_BYTES));
  const bytes = await archive.bytes();
  const entries: { name: string; size: number }[] = [];
  const list = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }): boolean => {
    if (!NOT_HANDED_IN.test(name)) entries.push({ name, size: Math.max(size, originalSize) });
    if (entries.length > LIMITS.answerFiles) throw new RangeError(words.file.tooMany(LIMITS.answerFiles));
    return false;
  };
  try {
    unzipSync(bytes, { filter: list });
  } catch (cause) {
    throw cause instanceof RangeError ? cause : new Error(words.file.damaged, { cause });
  }
  // Each is unpacked only once its size has been found to be within the limit.
  return entries.map(({ name, size }) => ({
    name,
    size,
    bytes: async () => unzipSync(bytes, { filter: (file) => file.name === name && file.originalSize <= size })[name],
  }));
}

/** The files, with those of each zip in its place. A zip that cannot be opened stays, and says why when it is read. */
export async function unpacked(sources: Source[]): Promise<Source[]> {
  const open = (source: Source): Source[] | Promise<Source[]> =>
    /\.zip$/i.test(source.name)
      ? filesIn(source).catch((error) => [{ name: source.name, size: 0, bytes: () => Promise.reject(error) }])
      : [source];
  return (await Promise.all(sources.map(open))).flat();
}
