import { type CoreLab, Easel } from "../generated/core.js";
import type { Figure, Snapshot } from "./figure.js";
import { readTheme } from "./theme.js";
import { coreSize } from "./units.js";

const FALLBACK_WIDTH = 900;
/** Browsers refuse canvases much larger than this. */
const MOST_PIXELS = 16e6;

const MILLISECONDS_TO_PRINT = 2000;

/** The canvas, and all about the page that bears on it: size, pixel density, colours, fonts and visibility. */
export class Screen {
  isVisible = false;
  /** In the core's pixels. */
  size: [number, number] | undefined;

  readonly #host: HTMLElement;
  #figure: Figure | undefined;
  #canvas: HTMLCanvasElement | null = null;
  #easel: Easel | undefined;
  #watching: AbortController | undefined;
  #isPrinting = false;

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  watch(figure: Figure | undefined): void {
    const canvas = this.#host.shadowRoot?.querySelector("canvas") ?? null;
    const isNew = figure !== this.#figure;
    this.#figure = figure;
    if (isNew) figure?.wake();
    if (this.#watching && canvas === this.#canvas) return;

    this.unwatch();
    [this.#canvas, this.#watching] = [canvas, new AbortController()];
    if (!canvas) return;
    const { signal } = this.#watching;
    const sight = new IntersectionObserver((entries) => {
      this.isVisible = entries.some((entry, i) => i === entries.length - 1 && entry.isIntersecting);
      this.#measure();
      this.#figure?.wake();
    });
    const resizes = new ResizeObserver(() => {
      this.#measure();
      // This frame has had its share of fitting.
      if (this.isVisible) this.#figure?.repaint(0);
    });
    sight.observe(this.#host);
    resizes.observe(canvas);
    signal.addEventListener("abort", () => {
      sight.disconnect();
      resizes.disconnect();
    });
    const restyle = (): void => {
      this.#forgetEasel();
      this.#measure();
      this.#figure?.wake();
    };
    this.#host.shadowRoot?.querySelector(".probes")?.addEventListener("transitionend", restyle, { signal });
    document.fonts.addEventListener("loadingdone", restyle, { signal });
    // A browser that has lost its graphics memory hands the canvas back blank.
    canvas.addEventListener("contextrestored", restyle, { signal });
    // Zooming, or a slide's new transform, changes the pixels under the canvas and not its size.
    addEventListener("resize", () => this.#figure?.wake(), { signal });
    addEventListener("beforeprint", () => this.#print(true), { signal });
    addEventListener("afterprint", () => this.#print(false), { signal });
    this.#measure();
  }

  unwatch(): void {
    this.#watching?.abort();
    this.#watching = undefined;
    this.isVisible = false;
    this.#forgetEasel();
  }

  fit(lab: CoreLab): void {
    if (this.size) lab.resize(...this.size);
  }

  paint(lab: CoreLab): void {
    const canvas = this.#canvas;
    if (!canvas?.isConnected || !this.size) return;
    // The box on screen, which a transform may have scaled.
    const box = canvas.getBoundingClientRect();
    if (box.width === 0 || box.height === 0) return;
    const wanted = this.#isPrinting ? Math.max(devicePixelRatio, 2.5) : devicePixelRatio;
    const ratio = Math.min(wanted, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
    const [width, height] = [Math.round(box.width * ratio), Math.round(box.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#easel ??= this.#easelFor(canvas, this.#isPrinting);
    this.fit(lab);
    lab.paint(this.#easel, !this.#isPrinting);
  }

  snapshot(lab: CoreLab, naturalHeight: number, pixelRatio: number): Omit<Snapshot, "titles"> {
    const [width, height] = this.size ?? [FALLBACK_WIDTH, naturalHeight];
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: Math.round(width * pixelRatio), height: Math.round(height * pixelRatio) });
    const easel = this.#easelFor(canvas, true);
    lab.resize(width, height);
    lab.paint(easel, false);
    const marks = lab.marks(easel);
    easel.free();
    this.#forgetEasel();
    this.#figure?.wake();
    return { marks, width, height, canvas };
  }

  #easelFor(canvas: HTMLCanvasElement, onPaper: boolean): Easel {
    const { font, colors } = readTheme(this.#host, onPaper);
    return new Easel(canvas, document.createElement("canvas"), font, colors);
  }

  #forgetEasel(): void {
    this.#easel?.free();
    this.#easel = undefined;
  }

  #measure(): void {
    const canvas = this.#canvas;
    if (!canvas?.clientWidth) return;
    this.size = coreSize(canvas);
    // A figure off screen must still take its true height, and its controls their colours.
    if (!this.isVisible) this.#figure?.act(() => {}, true);
    this.#easel ??= this.#easelFor(canvas, this.#isPrinting);
  }

  #print(isPrinting: boolean): void {
    this.#isPrinting = isPrinting;
    this.#forgetEasel();
    // Paper gets no later frame, and a figure that was never on screen has done no work yet.
    this.#figure?.repaint(isPrinting ? MILLISECONDS_TO_PRINT : undefined);
  }
}
