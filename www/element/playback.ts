// Watching a fit learn, by raising the limit on its passes over the data.

import type { Action, Readout } from "../generated/core.js";

/** A fit's limit on its passes, which may be Infinity. */
export const passLimit = ({ scene }: Readout, fit: number): number =>
  (scene.fits[fit] as { passes?: number | null }).passes ?? Infinity;

export function setPassLimit(fit: number, passes: number): Action {
  return { setSetting: { fit, name: "passes", index: 0, value: passes === Infinity ? null : passes } };
}

/** Whether the training has come to its own end, short of its limit. */
export function hasFinished(readout: Readout, fit: number): boolean {
  const { current, converged, passes } = readout.fits[fit];
  const limit = passLimit(readout, fit);
  return limit === Infinity || (current && (converged || passes < limit));
}

/** Trains for `passes` more. A fit that has finished starts over. */
export function trainFurther(readout: Readout, fit: number, passes: number): Action {
  const done = Math.max(Math.floor(readout.fits[fit].passes), passLimit(readout, fit));
  return setPassLimit(fit, hasFinished(readout, fit) ? passes : done + passes);
}
