import { html, render } from "lit";

type MenuItem = [label: string, act: () => void];

/** A button that unfolds a list of others. */
export class Menu {
  readonly element: HTMLElement = Object.assign(document.createElement("div"), { className: "menu" });
  readonly #label: string;
  readonly #items: MenuItem[];
  #isOpen = false;

  constructor(label: string, items: MenuItem[]) {
    this.#label = label;
    this.#items = items;
    this.element.addEventListener("keydown", (event) => this.#move(event));
    // Safari gives a clicked button no focus, so neither Escape nor a focus that goes nowhere can be left to the menu.
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#isOpen && this.#close());
    addEventListener("focusin", ({ target }) => this.element.contains(target as Node) || this.#show(false));
    this.#show(false);
  }

  get #buttons(): HTMLButtonElement[] {
    return [...this.element.querySelectorAll("button")];
  }

  #show(isOpen: boolean): void {
    this.#isOpen = isOpen;
    const item = ([label, act]: MenuItem): unknown => {
      const choose = (): void => {
        // First, because a dialog hands the focus back to what had it when it opened.
        this.#close();
        act();
      };
      return html`<li><button @click=${choose}>${label}</button></li>`;
    };
    // The backdrop takes the click that closes the menu, which on the figure would add a point.
    render(
      html`<div class="backdrop" ?hidden=${!isOpen} @click=${() => this.#close()}></div>
        <button aria-expanded=${isOpen} @click=${() => this.#show(!isOpen)}>${this.#label}</button>
        <ul aria-label=${this.#label} ?hidden=${!isOpen}>${this.#items.map(item)}</ul>`,
      this.element,
    );
  }

  #close(): void {
    this.#buttons[0].focus();
    this.#show(false);
  }

  #move(event: KeyboardEvent): void {
    const items = this.#buttons.slice(1);
    const at = items.indexOf(event.target as HTMLButtonElement);
    const arrows = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1 };
    const moves: Record<string, number> = this.#isOpen ? { ...arrows, Home: 0, End: -1 } : arrows;
    if (!(event.key in moves)) return;
    event.preventDefault();
    this.#show(true);
    items.at(moves[event.key] % items.length)?.focus();
  }
}
