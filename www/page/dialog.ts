import { html, nothing, render, type TemplateResult } from "lit";
import { ignoreSecondClicks } from "../core/double-click.js";
import { words } from "../words/page.js";

/** A modal dialog. Its content exists only while it is open. */
export abstract class Dialog {
  readonly element: HTMLDialogElement = document.createElement("dialog");
  readonly #title: string;

  constructor(name: string, title: string) {
    this.#title = title;
    this.element.className = name;
    this.element.setAttribute("aria-label", title);
    this.element.addEventListener("close", () => this.element.open || this.closed());
    ignoreSecondClicks(this.element);
    document.body.append(this.element);
  }

  protected abstract content(): unknown;

  protected show(): void {
    this.#render();
    if (!this.element.open) this.element.showModal();
  }

  protected update(): void {
    if (this.element.open) this.#render();
  }

  protected closed(): void {
    render(nothing, this.element);
  }

  #render(): void {
    const close = html`<button class="quiet" @click=${() => this.element.close()}>${words.close}</button>`;
    render(html`<div class="title"><h2>${this.#title}</h2>${close}</div>${this.content()}`, this.element);
  }
}

export const isDialogOpen = (): boolean => document.querySelector("dialog[open]") !== null;

/** It stays in the page when empty, so that a screen reader hears it fill. */
export const problem = (message: string): TemplateResult => html`<p class="problem" role="alert">${message}</p>`;

export const messageOf = (error: unknown): string => (error as Error).message;
