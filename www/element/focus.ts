// Where the focus goes when handles and controls come and go.

import type { Handle } from "../generated/core.js";
import type { Figure } from "./figure.js";

/** Before the control that has the focus goes away, moves it to the group that holds it. */
export function keepFocus({ target }: Event): void {
  const next = (target as Element).closest<HTMLElement>("section, .stage");
  if (next && !next.hasAttribute("tabindex")) next.tabIndex = -1;
  next?.focus({ preventScroll: true });
}

/** A handle taken by the pointer needs no ring to show where the focus went. */
export const focusAfter = (event: Event): FocusOptions => ({
  preventScroll: true,
  focusVisible: !(event.currentTarget as Element | null)?.matches(".surface"),
});

/** Gives the focus to the last handle of a kind, once it has been rendered. */
export function focusNewest(figure: Figure, kind: Handle["kind"], event: Event): void {
  const root = (event.target as Node).getRootNode() as ShadowRoot;
  const index = figure.readout.handles.findLastIndex(({ handle }) => handle.kind === kind);
  const options = focusAfter(event);
  requestAnimationFrame(() => root.querySelectorAll<HTMLElement>(".handle")[index]?.focus(options));
}

/** After the handle of that index has been removed: the one that took its place, if it is of its kind, or else the one before. */
export function focusNeighbour(figure: Figure, kind: Handle["kind"], index: number, event: Event): void {
  const { handles } = figure.readout;
  const next = handles[index]?.handle.kind === kind ? index : index - 1;
  figure.inspected = handles[next]?.handle;
  focusHandle(event, next);
}

export const stageOf = (event: Event): HTMLElement => (event.currentTarget as Element).closest(".stage") as HTMLElement;

/** Gives the focus to the handle of that index or, if there is none, to the stage. */
export function focusHandle(event: Event, index: number | null): void {
  const stage = stageOf(event);
  (stage.querySelectorAll<HTMLElement>(".handle")[index ?? -1] ?? stage).focus(focusAfter(event));
}
