// The pointer on the figure. The core decides what a press takes and what a click adds.

import { isTyping } from "./controls/field.js";
import type { Figure } from "./figure.js";
import { focusHandle, focusNewest, stageOf } from "./focus.js";
import { coreSize } from "./units.js";

/** In milliseconds. A finger that rests for longer is not tapping. */
export const LONGEST_TAP = 500;

/** The press that is going on, or was the last. Only the primary pointer counts, so there is one. */
let press = { isDown: false, isTouch: false, leavesField: false, at: 0, x: 0, y: 0 };

/** By fractions of the box on screen, which stay true under a transform. */
function place(event: PointerEvent): [number, number] {
  const surface = event.currentTarget as HTMLElement;
  const box = surface.getBoundingClientRect();
  const [width, height] = coreSize(surface);
  return [((event.clientX - box.left) / box.width) * width, ((event.clientY - box.top) / box.height) * height];
}

export function down(figure: Figure, event: PointerEvent): void {
  if (!event.isPrimary || event.button !== 0) return;
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  const leavesField = isTyping((stageOf(event).getRootNode() as ShadowRoot).activeElement);
  press = {
    isDown: true,
    isTouch: event.pointerType !== "mouse",
    leavesField,
    at: event.timeStamp,
    x: event.clientX,
    y: event.clientY,
  };
  // Taking the focus enters what was being typed. That must come first, as an edit ends a drag.
  focusHandle(event, null);
  figure.commit();
  figure.act((lab) => lab.press(...place(event)), true);
  const { inReach, handles } = figure.state;
  figure.inspected = handles[inReach ?? -1]?.handle;
  focusHandle(event, inReach);
}

export function move(figure: Figure, event: PointerEvent): void {
  if (!event.isPrimary) return;
  // While another button is down, the release of the first comes as a move.
  if (press.isDown && event.buttons > 1 && !(event.buttons & 1)) up(figure, event);
  else figure.tell((lab) => lab.pointAt(...place(event)));
}

export function up(figure: Figure, event: PointerEvent): void {
  if (!event.isPrimary || !press.isDown) return;
  press.isDown = false;
  figure.act((lab) => {
    lab.pointAt(...place(event));
    lab.release();
  });
}

/** The browser sends no click for a touch that stopped a scroll. */
export function click(figure: Figure, event: MouseEvent): void {
  // A tap outside a field is how a phone puts its keyboard away.
  if (press.isTouch && (press.leavesField || event.timeStamp - press.at > LONGEST_TAP)) return;
  const count = (kind: string): number => figure.state.handles.filter(({ handle }) => handle.kind === kind).length;
  const before = { point: count("point"), center: count("center") };
  figure.act((lab) => lab.click());
  for (const kind of ["point", "center"] as const) if (count(kind) > before[kind]) focusNewest(figure, kind, event);
}

/** Takes back the drag, as when the browser makes a scroll of it. */
export function abandon(figure: Figure): void {
  press.isDown = false;
  figure.act((lab) => {
    lab.apply({ do: "cancel" });
    lab.leave();
  });
}

/** Claims a touch that cannot scroll. Chrome would else coast unseen after it, and take the next tap to stop that. */
export const touchMove = {
  passive: false,
  handleEvent(event: TouchEvent): void {
    const [{ clientX, clientY }, second] = event.touches;
    const isSideways = Math.abs(clientX - press.x) > Math.abs(clientY - press.y);
    const isFree = (event.target as Element).matches(".plane .handle");
    if (press.isDown && !second && event.cancelable && (isSideways || isFree)) event.preventDefault();
  },
};

/** A menu would swallow the release, and leave the handle stuck to the pointer. */
export function contextMenu(event: Event): void {
  if (press.isDown) event.preventDefault();
}
