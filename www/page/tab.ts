// What the lab's page leaves for the next one in the same tab.

const KEY = "posterior-lab:left";

export function leaveOnExit(note: () => unknown): void {
  const store = (text?: string): void => {
    try {
      if (text) sessionStorage.setItem(KEY, text);
      else sessionStorage.removeItem(KEY);
    } catch {
      // There is no storage, or the scene is too large for it. The address and the history still have theirs.
    }
  };
  addEventListener("pagehide", () => store(JSON.stringify(note())));
  // From here on the note goes stale, and after a crash no newer one would replace it.
  addEventListener("pageshow", () => store());
}

/** The last page's note. It is there until this page has loaded. */
export function leftInTab(): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

export const isReload = (): boolean =>
  performance.getEntriesByType("navigation").some((entry) => (entry as PerformanceNavigationTiming).type === "reload");

/** A file is told of no referrer. */
export const isFromLessons = (): boolean =>
  location.protocol === "file:" || document.referrer.startsWith(new URL("lessons", location.href).href);
