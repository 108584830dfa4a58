// Ways out of the page. A sandbox may block downloads and the clipboard, so each has selectable text beside it.

import { html, render, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { words } from "../words/page.js";

/** Long enough for the browser to ask where to save. */
const MILLISECONDS_TO_KEEP = 60_000;

function addressOf(file: File): string {
  const address = URL.createObjectURL(file);
  setTimeout(() => URL.revokeObjectURL(address), MILLISECONDS_TO_KEEP);
  return address;
}

export function download(file: File): void {
  Object.assign(document.createElement("a"), { href: addressOf(file), download: file.name }).click();
}

/** Whether the text reached the clipboard. Safari takes only a write that starts in the click, so it may be a promise. */
export async function copy(text: string | Promise<string>): Promise<boolean> {
  try {
    const blob = Promise.resolve(text).then((text) => new Blob([text], { type: "text/plain" }));
    // The caller hears of a text that fails.
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

export function textToCopy(label: string, text: string, rows = 3): TemplateResult {
  const copyIt = async ({ target }: Event): Promise<void> => {
    const box = (target as Element).closest(".copyable") as HTMLElement;
    const isCopied = await copy(text);
    if (!isCopied) box.querySelector("textarea")?.select();
    box.querySelector("output")?.replaceChildren(isCopied ? words.copied : words.copyBlocked);
  };
  return html`<div class="copyable">
    <textarea readonly rows=${rows} aria-label=${label} .value=${text} @focus=${({ target }: Event) => (target as HTMLTextAreaElement).select()}></textarea>
    <button class="primary" @click=${copyIt}>${words.copy}</button>
    ${keyed(text, html`<output></output>`)}
  </div>`;
}

/** A page cannot tell that its download was blocked, so this always follows one. */
export function insteadOfDownload(file: File | undefined): unknown {
  if (!file) return undefined;
  // Megabytes of text are slow to lay out, so they wait until they are asked for.
  const fill = async ({ target }: Event): Promise<void> => {
    const isImage = file.type === "image/png";
    const content = isImage
      ? html`<img alt=${file.name} src=${addressOf(file)} />`
      : textToCopy(file.name, await file.text(), 6);
    render(content, (target as Element).lastElementChild as HTMLElement);
  };
  return keyed(
    file,
    html`<details @toggle=${fill}><summary>${words.downloadBlocked(file.name)}</summary><div></div></details>`,
  );
}
