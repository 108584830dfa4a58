// A slider, and the values along its track.

import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { LONGEST_TAP } from "../pointer.js";

/** Between a value and a slider's place, from 0 to 1. */
export interface Track {
  place(value: number): number;
  value(place: number): number;
  steps: number;
}

export const tracks = {
  even: (low: number, high: number, steps: number): Track => ({
    place: (value) => (value - low) / (high - low),
    value: (place) => Number((low + place * (high - low)).toPrecision(13)),
    steps,
  }),
  logarithmic: (low: number, high: number, steps = 40): Track => ({
    place: (value) => Math.log(value / low) / Math.log(high / low),
    value: (place) => Number((low * (high / low) ** place).toPrecision(2)),
    steps,
  }),
  /** Each step is one of these values, in rising order. */
  stops: (values: number[]): Track => ({
    place: (value) => values.findLastIndex((stop) => stop <= value) / (values.length - 1),
    value: (place) => values[Math.round(place * (values.length - 1))],
    steps: values.length - 1,
  }),
};

/** How far a finger goes, in pixels, before its direction is clear. */
const SLOP = 8;

/** The finger on a slider. Browsers move the thumb at the first touch, though that may turn out to be a scroll. */
let finger: { x: number; y: number; at: number; intent: "unclear" | "scroll" | "slide"; tap?: () => void } | undefined;

function follow({ type, changedTouches, timeStamp, cancelable }: TouchEvent): void {
  const { clientX: x, clientY: y } = changedTouches[0];
  if (type === "touchstart") {
    // A touch that stops a coasting scroll cannot be cancelled.
    finger = { x, y, at: timeStamp, intent: cancelable ? "unclear" : "scroll" };
  } else if (type !== "touchmove") {
    const lifted = finger;
    if (type === "touchend" && lifted?.intent === "unclear" && timeStamp - lifted.at < LONGEST_TAP) lifted.tap?.();
    // The browser's `input` and `change` events for this touch are still to come, and must find the finger.
    setTimeout(() => {
      if (finger === lifted) finger = undefined;
    });
  } else if (finger?.intent === "unclear") {
    const across = Math.abs(x - finger.x);
    const down = Math.abs(y - finger.y);
    if (Math.max(across, down) > SLOP) finger.intent = across > down ? "slide" : "scroll";
  }
}

const listener = { handleEvent: follow, passive: false };

/** `isLive` is true while it is still being moved. */
export function slider(
  label: string,
  value: number,
  track: Track,
  set: (value: number, isLive: boolean) => void,
  isOff: boolean,
): TemplateResult {
  const place = Math.round(Math.min(1, Math.max(0, track.place(value) || 0)) * track.steps);
  const onSlide = ({ target, type }: Event): void => {
    const input = target as HTMLInputElement;
    const to = track.value(input.valueAsNumber / track.steps);
    if (finger && finger.intent !== "slide") {
      finger.tap ??= () => set(to, false);
      input.valueAsNumber = place;
    } else {
      set(to, type === "input");
    }
  };
  return html`<input
    type="range"
    aria-label=${label}
    aria-valuetext=${value}
    min="0"
    max=${track.steps}
    ?disabled=${isOff}
    .value=${live(String(place))}
    .style=${`--filled: ${(100 * place) / track.steps}%`}
    @input=${onSlide}
    @change=${onSlide}
    @touchstart=${listener}
    @touchmove=${listener}
    @touchend=${listener}
    @touchcancel=${listener}
  />`;
}
