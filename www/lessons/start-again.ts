/** "Start again" unfolds a button that clears the work on every figure of the page. */
export function setUpStartingAgain(clears: (() => Promise<void>)[]): void {
  for (const offer of document.querySelectorAll<HTMLDetailsElement>("details.again")) {
    offer.querySelector("button")?.addEventListener("click", async () => {
      await Promise.allSettled(clears.map((clear) => clear()));
      offer.open = false;
      offer.querySelector("summary")?.focus();
    });
  }
}
