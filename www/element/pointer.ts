// The pointer on the figure. The core decides what a press takes and what a click adds.

import { isTyping } from "./controls/field.js";
import type { Figure } from "./figure.js";
import { focusHandle, focusNewest, stageOf } from "./focus.js";
import { coreSize } from "./units.js";

/** In milliseconds. A finger that rests for longer is not tapping. */
export const LONGEST_TAP = 500;

interface Press {
  phase: "down" | "up";
  /** A tap outside a field that is being typed in is how a phone puts its keyboard away, and adds no point. */
  kind: "mouse" | "touch" | "close-keyboard";
  time: number;
  x: number;
  y: number;
}

/** The press that is going on, or was the last. Only the primary pointer counts, so there is one. */
let press: Press = { phase: "up", kind: "mouse", time: 0, x: 0, y: 0 };

/** The pointer's place in the core's pixels, whatever CSS transform the figure is under. */
function place(event: PointerEvent): [number, number] {
  const surface = event.currentTarget as HTMLElement;
  const box = surface.getBoundingClientRect();
  const [width, height] = coreSize(surface);
  return [((event.clientX - box.left) / box.width) * width, ((event.clientY - box.top) / box.height) * height];
}

export function down(figure: Figure, event: PointerEvent): void {
  if (!event.isPrimary || event.button !== 0) return;
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  const touch = isTyping((stageOf(event).getRootNode() as ShadowRoot).activeElement) ? "close-keyboard" : "touch";
  const kind = event.pointerType === "mouse" ? "mouse" : touch;
  press = { phase: "down", kind, time: event.timeStamp, x: event.clientX, y: event.clientY };
  // Taking the focus enters what was being typed. That must come first, as an edit ends a drag.
  focusHandle(event, null);
  figure.commit();
  figure.act((lab) => lab.press(...place(event)), true);
  const { inReach, handles } = figure.readout;
  figure.inspected = handles[inReach ?? -1]?.handle;
  focusHandle(event, inReach);
}

export function move(figure: Figure, event: PointerEvent): void {
  if (!event.isPrimary) return;
  // While another button is down, the release of the first comes as a move.
  if (press.phase === "down" && event.buttons > 1 && !(event.buttons & 1)) up(figure, event);
  else figure.tell((lab) => lab.pointAt(...place(event)));
}

export function up(figure: Figure, event: PointerEvent): void {
  if (!event.isPrimary || press.phase === "up") return;
  press.phase = "up";
  figure.act((lab) => {
    lab.pointAt(...place(event));
    lab.release();
  });
}

/** Points are added on the click and not on the release, as the browser sends none for a touch that stopped a scroll. */
export function click(figure: Figure, event: MouseEvent): void {
  if (press.kind === "close-keyboard" || (press.kind === "touch" && event.timeStamp - press.time > LONGEST_TAP)) return;
  const count = (kind: string): number => figure.readout.handles.filter(({ handle }) => handle.kind === kind).length;
  const before = { point: count("point"), center: count("center") };
  figure.act((lab) => lab.click());
  for (const kind of ["point", "center"] as const) if (count(kind) > before[kind]) focusNewest(figure, kind, event);
}

/** Takes back the drag, as when the browser makes a scroll of it. */
export function abandon(figure: Figure): void {
  press.phase = "up";
  figure.act((lab) => {
    lab.apply("cancel");
    lab.leave();
  });
}

/** Cancels a touch that drags a handle. Otherwise Chrome starts an invisible fling, and swallows the next tap to stop it. */
export const touchMove = {
  passive: false,
  handleEvent(event: TouchEvent): void {
    const [{ clientX, clientY }, second] = event.touches;
    const isSideways = Math.abs(clientX - press.x) > Math.abs(clientY - press.y);
    const movesFreely = (event.target as Element).matches(".plane .handle, [aria-orientation=vertical]");
    if (press.phase === "down" && !second && event.cancelable && (isSideways || movesFreely)) event.preventDefault();
  },
};

/** A menu would swallow the release, and leave the handle stuck to the pointer. */
export function contextMenu(event: Event): void {
  if (press.phase === "down") event.preventDefault();
}
