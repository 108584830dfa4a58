// An LMS hands a teacher a whole class's files as one zip.

import { type UnzipFileFilter, type UnzipFileInfo, type Unzipped, unzipSync } from "fflate";
import { words } from "../words/worksheet.js";
import { LIMITS } from "./limits.js";
import type { Source } from "./source.js";

const MAX_BYTES = 50_000_000;
/** Each file may have folders of its own. A damaged zip may claim billions of entries. */
const MAX_ENTRIES = 10 * LIMITS.answerFiles;
/** Folders, and what macOS adds to an archive. */
const NOT_HANDED_IN = /\/$|(^|\/)(\.|__MACOSX\/)/;

/** Unpacks the entries that `filter` picks. The library's own errors say nothing that a teacher could act on. */
function unzip(bytes: Uint8Array, filter: UnzipFileFilter): Unzipped {
  try {
    return unzipSync(bytes, { filter });
  } catch (cause) {
    throw new Error(words.file.damaged, { cause });
  }
}

function entriesOf(bytes: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  unzip(bytes, (entry) => {
    if (entries.push(entry) > MAX_ENTRIES) throw new RangeError();
    return false;
  });
  return entries;
}

async function filesIn(archive: Source): Promise<Source[]> {
  if (archive.size > MAX_BYTES) throw new Error(words.file.tooLarge(MAX_BYTES));
  const bytes = await archive.bytes();
  // An entry is picked by its place, as two may have one name. It is unpacked only once its size has been checked.
  const sourceOf = ({ name, size, originalSize }: UnzipFileInfo, place: number): Source => ({
    name,
    size: Math.max(size, originalSize),
    async bytes() {
      let count = 0;
      return unzip(bytes, () => count++ === place)[name];
    },
  });
  const files = entriesOf(bytes)
    .map(sourceOf)
    .filter(({ name }) => !NOT_HANDED_IN.test(name));
  if (files.length === 0) throw new Error(words.file.emptyZip);
  if (files.length > LIMITS.answerFiles) throw new Error(words.file.tooMany(LIMITS.answerFiles));
  return files;
}

/** The files, with those of each zip in its place. A zip that cannot be opened stays, and says why when it is read. */
export async function unpacked(sources: Source[]): Promise<Source[]> {
  const open = (source: Source): Source[] | Promise<Source[]> =>
    /\.zip$/i.test(source.name)
      ? filesIn(source).catch((error) => [{ name: source.name, size: 0, bytes: () => Promise.reject(error) }])
      : [source];
  return (await Promise.all(sources.map(open))).flat();
}
