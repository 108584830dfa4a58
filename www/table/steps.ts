/** Work that pauses often, so that a page can stay alive while it runs. */
export type Steps<T> = Generator<void, T, void>;

const SLICE_MS = 10;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Runs the steps in short tasks. It rejects with the signal's reason once that is aborted. */
export async function inSlices<T>(steps: Steps<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    for (const end = performance.now() + SLICE_MS; performance.now() < end; ) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  }
}

export function* each<T>(items: T[], visit: (item: T, index: number) => void): Steps<void> {
  for (let i = 0; i < items.length; i++) {
    visit(items[i], i);
    if (i % 1024 === 1023) yield;
  }
}
