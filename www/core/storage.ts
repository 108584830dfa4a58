// What a page keeps through a reload. Where the host allows no storage, as in a sandboxed frame, nothing is kept.

const PREFIX = "posterior-lab:";

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Without a `text`, forgets the key. */
export function remember(key: string, text?: string): void {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
  } catch {
    // There is no storage, or it is full. The page works as before.
  }
}
