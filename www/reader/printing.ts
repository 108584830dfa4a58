// Paper cannot be clicked, so each figure is first set to its most telling state, and the derivations are unfolded.

import { words } from "../words/reader.js";
import { figuresIn, labOf } from "./parts.js";

export function setUpPrinting(article: HTMLElement, button: HTMLButtonElement): void {
  const afterwards = (restore: () => void): void => addEventListener("afterprint", restore, { once: true });

  const prepare = async (figure: HTMLElement): Promise<void> => {
    const lab = labOf(figure);
    await lab.ready();
    const { scene } = lab;
    if (figure.dataset.print) {
      lab.edit(JSON.parse(figure.dataset.print));
      afterwards(() => lab.edit(scene));
    }
    await lab.settled();
  };

  button.addEventListener("click", async () => {
    Object.assign(button, { disabled: true, textContent: words.printing });
    await Promise.allSettled(figuresIn(article).map(prepare));
    Object.assign(button, { disabled: false, textContent: words.print });
    print();
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "p") return;
    event.preventDefault();
    button.click();
  });
  addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll<HTMLDetailsElement>(".lesson > details:not([open])")) {
      details.open = true;
      afterwards(() => details.removeAttribute("open"));
    }
  });
}
