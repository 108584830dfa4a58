// A double click does one thing. Its first click may close a dialog or move a button, and the second would then
// land on something that nobody aimed at.

const CONTROLS = "button, summary, select, label, a, input:not([type=text], [type=url]), .surface";

/** Drops the later clicks of a double click on any control in `root`, but for those that are meant to be repeated. */
export function ignoreSecondClicks(root: HTMLElement): void {
  let first: EventTarget | undefined;
  const guard = (event: MouseEvent): void => {
    const control = event.composedPath().find((step) => step instanceof Element && step.matches(CONTROLS));
    if (event.detail < 2) first = control;
    else if (control instanceof Element && !(control === first && control.hasAttribute("data-repeats"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  // A slider and a menu act on the press, and the others on the click.
  root.addEventListener("mousedown", guard, true);
  root.addEventListener("click", guard, true);
}
