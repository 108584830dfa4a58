// What is scrolled to its end slides down when its end is cut off, as by a shorter tab or a notice that goes.
// So while the pointer is in the side panel, the part of it that is on screen does not shrink.

export function holdHeight({ currentTarget }: PointerEvent): void {
  const box = currentTarget as HTMLElement;
  const { top, height } = box.getBoundingClientRect();
  const shareOnScreen = Math.min(1, (innerHeight - top) / height);
  box.style.minHeight = `${shareOnScreen * Number.parseFloat(getComputedStyle(box).height)}px`;
}

/** A finger leaves before its tap takes effect. */
export function releaseHeight({ currentTarget, pointerType }: PointerEvent): void {
  if (pointerType === "mouse") (currentTarget as HTMLElement).style.minHeight = "";
}
