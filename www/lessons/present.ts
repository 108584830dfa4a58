// Present mode: one figure at a time, filling the screen and still live.

export function setUpPresenting(figures: HTMLElement[]): void {
  const place = document.getElementById("place") as HTMLElement;
  let shown: HTMLElement | undefined;

  const show = (figure: HTMLElement | undefined): void => {
    const before = shown;
    shown = figure;
    document.documentElement.classList.toggle("presenting", shown !== undefined);
    // The element's own `present` would fold away its scores and controls, which a lesson has already cut to a few.
    for (const other of figures) other.classList.toggle("shown", other === shown);
    if (shown) place.textContent = `${figures.indexOf(shown) + 1} / ${figures.length}`;
    else before?.scrollIntoView({ block: "center", behavior: "instant" });
    (shown ?? before)?.focus({ preventScroll: true });
  };
  const step = (by: number) => (): void => show(figures[figures.indexOf(shown as HTMLElement) + by] ?? shown);
  const actions: Record<string, () => void> = { PageUp: step(-1), PageDown: step(1), Escape: () => show(undefined) };

  for (const button of document.querySelectorAll<HTMLElement>("button.present")) {
    button.addEventListener("click", () => show(button.closest("figure") ?? figures[0]));
  }
  for (const button of document.querySelectorAll<HTMLElement>("button[data-key]")) {
    button.addEventListener("click", actions[button.dataset.key as string]);
  }
  addEventListener("keydown", (event) => {
    if (!shown || !(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  });
}
