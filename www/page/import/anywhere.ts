import { takeDrops } from "../drop.js";

/** Takes a file that is dropped, or cells that are pasted, anywhere on the page. */
export function takeAnywhere(take: (input: File | string) => void): void {
  takeDrops(([file]) => take(file));
  addEventListener("paste", (event) => {
    const target = event.composedPath()[0] as Element;
    if (target.matches?.("input:read-write, textarea:read-write:not(.paste)")) return;
    // A spreadsheet puts a picture of its cells beside their text, and a file manager a file's name beside the file.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const file = event.clipboardData?.files[0];
    const isTable = /[\r\n]/.test(text.trim()) || target.closest?.("dialog.import");
    const input = file && !file.type.startsWith("image/") ? file : isTable && text;
    if (!input) return;
    event.preventDefault();
    take(input);
  });
}
