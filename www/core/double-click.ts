// A double click does one thing. Its first click may close a dialog or move a button, and the second would then
// land on something that nobody aimed at.

const CONTROLS = "button, summary, select, label, a, input:not([type=text], [type=url]), .surface";

/** In milliseconds. Clicks on one button that are further apart are each meant, though the browser counts them up. */
const QUICK = 250;

/** Drops the later clicks of a double click on any control in `root`, but for those that are meant to be repeated. */
export function ignoreSecondClicks(root: HTMLElement): void {
  let last: { control?: Element; at: number; isMeant: boolean } = { at: 0, isMeant: true };
  const drop = (event: MouseEvent): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onPress = (event: MouseEvent): void => {
    const control = event
      .composedPath()
      .find((step): step is Element => step instanceof Element && step.matches(CONTROLS));
    const isSlow = event.timeStamp - last.at > QUICK && !control?.matches(".surface");
    const isRepeat = last.isMeant && control === last.control && (isSlow || control?.hasAttribute("data-repeats"));
    last = { control, at: event.timeStamp, isMeant: event.detail < 2 || !control || !!isRepeat };
    if (!last.isMeant) drop(event);
  };
  // A slider and a menu act on the press, and the others on the click.
  root.addEventListener("mousedown", onPress, true);
  root.addEventListener("click", (event) => event.detail > 1 && !last.isMeant && drop(event), true);
}
