/** The core draws in pixels for type of this size. Larger type enlarges the whole figure. */
const BASE_FONT_SIZE = 14;

/** A length in the core's pixels, for CSS. */
export const em = (pixels: number): string => `${pixels / BASE_FONT_SIZE}em`;

/** An element's width and height in the core's pixels, whatever transform it is under. */
export function coreSize(element: HTMLElement): [number, number] {
  const zoom = Number.parseFloat(getComputedStyle(element).fontSize) / BASE_FONT_SIZE;
  return [element.clientWidth / zoom, element.clientHeight / zoom];
}
