// What a page keeps through a reload.

const PREFIX = "posterior-lab:";

/** `sessionStorage` lasts as long as the tab. */
type Area = "localStorage" | "sessionStorage";

/** What the browser would not store, as in a sandboxed frame or when it is full. This lasts as long as the page. */
const unstored = new Map<string, string | undefined>();

export function recall(key: string, area: Area = "localStorage"): string | undefined {
  try {
    return unstored.get(key) ?? window[area].getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Without a `text`, forgets the key. Says whether that will outlast the page. */
export function remember(key: string, text?: string, area: Area = "localStorage"): boolean {
  unstored.delete(key);
  try {
    if (text === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, text);
  } catch {
    unstored.set(key, text);
  }
  return !unstored.has(key);
}

/** Calls back whenever another tab has changed the key. */
export function watch(key: string, changed: () => void): void {
  addEventListener("storage", (event) => event.key === PREFIX + key && changed());
}

/** One value in the storage. */
export interface Stored<T> {
  /** Anything may have been written there, so the caller checks what it gets. */
  read(): T | undefined;
  /** Without a value, forgets it. */
  write(value?: T): void;
}

export const storedJson = <T>(key: string, area?: Area): Stored<T> => ({
  read() {
    try {
      return JSON.parse(recall(key, area) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  },
  write: (value) => remember(key, JSON.stringify(value), area),
});
