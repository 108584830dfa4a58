import { html, type TemplateResult } from "lit";
import { MAX_CLASSES, STYLES } from "../generated/constants.js";

export type Medium = "screen" | "paper";

const numbered = (name: string, count: number): string[] => Array.from({ length: count }, (_, i) => `${name}-${i}`);

/** In the order that the core's `Theme` reads them. */
const COLORS = ["paper", "ink", "muted", "exact", ...numbered("class", MAX_CLASSES), ...numbered("fit", STYLES)];

/**
 * One hidden element for each colour, after one that inherits the host's text colour. The browser resolves the custom
 * properties, and a brief transition tells us when any of them changes, without polling.
 */
export const probes: TemplateResult = html`<div class="probes" aria-hidden="true">
  <i></i>${COLORS.map((name) => html`<i .style=${`color: var(--${name})`}></i>`)}
</div>`;

function bytes(elements: Element[]): Uint8Array {
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) return new Uint8Array();
  elements.forEach((element, i) => {
    for (const transition of element.getAnimations()) transition.cancel();
    // Painting turns any CSS colour, oklch() too, into sRGB.
    context.fillStyle = getComputedStyle(element).color;
    context.fillRect(i, 0, 1, 1);
  });
  return new Uint8Array(context.getImageData(0, 0, elements.length, 1).data);
}

/** Takes the dark palette where the host's own text is light, unless this is for paper. */
export function readTheme(host: HTMLElement, medium: Medium): { font: string; colors: Uint8Array } {
  const root = host.shadowRoot?.querySelector(".root");
  const [text, ...colors] = root?.querySelectorAll(".probes i") ?? [];
  if (!root || !text) return { font: "sans-serif", colors: new Uint8Array() };
  const [red, green, blue] = bytes([text]);
  root.classList.toggle("dark", medium === "screen" && 0.2126 * red + 0.7152 * green + 0.0722 * blue > 150);
  return { font: getComputedStyle(root).fontFamily, colors: bytes(colors) };
}
