// The draft to and from files.

import { download } from "../page/output.js";
import { toast } from "../page/toast.js";
import { words } from "../words/editor.js";
import { fileName, textOf } from "../worksheet/file.js";
import type { Source } from "../worksheet/source.js";
import type { Draft } from "./draft.js";
import { insertAfter } from "./edits.js";

const MAX_IMAGE_BYTES = 1_000_000;

export const sourceOf = (file: File): Source => ({
  name: file.name,
  size: file.size,
  bytes: async () => new Uint8Array(await file.arrayBuffer()),
});

export function chooseFile(accept: string, take: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.addEventListener("change", () => input.files?.[0] && take(input.files[0]));
  input.click();
}

export function saveDraft({ sheet }: Draft): void {
  download(new File([sheet.text], fileName("md", sheet.title), { type: "text/markdown" }));
}

export async function openDraft(draft: Draft, file: File): Promise<void> {
  draft.open(await textOf(sourceOf(file)));
  toast(words.opened(file.name));
}

export async function addImage(draft: Draft, file: File): Promise<void> {
  if (!file.type.startsWith("image/")) throw new Error(words.notImage(file.name));
  if (file.size > MAX_IMAGE_BYTES) throw new Error(words.imageTooLarge(MAX_IMAGE_BYTES));
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  draft.apply(insertAfter(draft.sheet, draft.place, `![${words.describeImage}](${address})`), words.describeImage);
  draft.editor.focus();
}
