/** What a key asks of the history. With Alt it is no shortcut: AltGr+Z types a letter on some keyboards. */
export function historyAction({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): "undo" | "redo" | undefined {
  if (!(ctrlKey || metaKey) || altKey || !/^[yz]$/i.test(key)) return undefined;
  return shiftKey || /y/i.test(key) ? "redo" : "undo";
}
