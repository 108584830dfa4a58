import { timeToRead } from "../core/time-to-read.js";

let timer: number | undefined;

const box = (): HTMLElement => document.getElementById("toast") as HTMLElement;

/** Says something at the foot of the page. */
export function toast(message: string): void {
  box().textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(clearToast, timeToRead(message));
}

export const clearToast = (): void => box().replaceChildren();
