let timer: number | undefined;

const box = (): HTMLElement => document.getElementById("toast") as HTMLElement;

/** Says something at the foot of the page, for about as long as it takes to read twice. */
export function toast(message: string): void {
  box().textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(clearToast, 3000 + 90 * message.length);
}

export const clearToast = (): void => box().replaceChildren();
