let timer: number | undefined;

/** Says something at the foot of the page, for about as long as it takes to read twice. */
export function toast(message: string): void {
  const box = document.getElementById("toast") as HTMLElement;
  box.textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => box.replaceChildren(), 3000 + 90 * message.length);
}
