// A slider, and the values along its track.

import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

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

/**
 * A finger on a slider, while it may yet turn out to be scrolling. Browsers move the thumb at the first touch.
 * A tap still counts, as it ends in a mouse press of the browser's own.
 */
let doubtful: { x: number; y: number; isScrolling: boolean } | undefined;

const finger = {
  passive: true,
  handleEvent({ type, changedTouches }: TouchEvent): void {
    const { clientX: x, clientY: y } = changedTouches[0];
    if (type === "touchstart") doubtful = { x, y, isScrolling: false };
    else if (type !== "touchmove") {
      // After the browser's own answer to the end of the touch.
      const ended = doubtful;
      setTimeout(() => ended === doubtful && trust());
    } else if (doubtful && !doubtful.isScrolling) {
      const [across, down] = [Math.abs(x - doubtful.x), Math.abs(y - doubtful.y)];
      if (down >= across) doubtful.isScrolling = down > SLOP;
      else if (across > SLOP) trust();
    }
  },
};

function trust(): void {
  doubtful = undefined;
}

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
    if (doubtful) input.valueAsNumber = place;
    else set(track.value(input.valueAsNumber / track.steps), type === "input");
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
    @touchstart=${finger}
    @touchmove=${finger}
    @touchend=${finger}
    @touchcancel=${finger}
    @mousedown=${trust}
  />`;
}
