import { type CoreLab, Easel, type Mark, type Readout } from "../generated/core.js";
import { type Medium, readTheme } from "./theme.js";
import { coreSize } from "./units.js";

const FALLBACK_WIDTH = 900;
/** Browsers refuse canvases much larger than this. */
const MOST_PIXELS = 16e6;

const MILLISECONDS_TO_PRINT = 2000;

export interface Snapshot {
  marks: Mark[];
  width: number;
  height: number;
  canvas: HTMLCanvasElement;
  /** The fits' names, as the figure labels them. */
  titles: string[];
}

/** What the screen asks of the figure that it shows. */
interface Shown {
  wake(): void;
  repaint(budget?: number): void;
  act(edit: () => void, live: boolean): void;
}

/** The canvas, and all about the page that bears on it: size, pixel density, colours, fonts and visibility. */
export class Screen {
  isVisible = false;
  /** In the core's pixels. */
  #size: [number, number] | undefined;

  readonly #host: HTMLElement;
  #figure: Shown | undefined;
  #canvas: HTMLCanvasElement | null = null;
  #easel: Easel | undefined;
  #watching: AbortController | undefined;
  #medium: Medium = "screen";

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  watch(figure: Shown | undefined): void {
    const canvas = this.#host.shadowRoot?.querySelector("canvas") ?? null;
    const isNew = figure !== this.#figure;
    this.#figure = figure;
    if (isNew) figure?.wake();
    if (this.#watching && canvas === this.#canvas) return;

    this.unwatch();
    this.#canvas = canvas;
    this.#watching = new AbortController();
    if (!canvas) return;
    const { signal } = this.#watching;
    const sight = new IntersectionObserver((entries) => {
      this.isVisible = entries[entries.length - 1].isIntersecting;
      this.#measure();
      this.#figure?.wake();
    });
    const resizes = new ResizeObserver(() => {
      this.#measure();
      // Resizing has cleared the canvas. The fits have already had their time in this frame.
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
    addEventListener("beforeprint", () => this.#switchTo("paper"), { signal });
    addEventListener("afterprint", () => this.#switchTo("screen"), { signal });
    this.#measure();
  }

  unwatch(): void {
    this.#watching?.abort();
    this.#watching = undefined;
    this.isVisible = false;
    this.#forgetEasel();
  }

  resize(lab: CoreLab): void {
    if (this.#size) lab.resize(...this.#size);
  }

  paint(lab: CoreLab): void {
    const canvas = this.#canvas;
    if (!canvas?.isConnected || !this.#size) return;
    // The box on screen, which a transform may have scaled.
    const box = canvas.getBoundingClientRect();
    if (box.width === 0 || box.height === 0) return;
    const wanted = this.#medium === "paper" ? Math.max(devicePixelRatio, 2.5) : devicePixelRatio;
    const ratio = Math.min(wanted, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
    const width = Math.round(box.width * ratio);
    const height = Math.round(box.height * ratio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#easel ??= this.#easelFor(canvas, this.#medium);
    this.resize(lab);
    lab.paint(this.#easel, this.#medium === "screen");
  }

  snapshot(lab: CoreLab, readout: Readout, pixelRatio: number): Snapshot {
    const [width, height] = this.#size ?? [FALLBACK_WIDTH, readout.height];
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: Math.round(width * pixelRatio), height: Math.round(height * pixelRatio) });
    const easel = this.#easelFor(canvas, "paper");
    lab.resize(width, height);
    lab.paint(easel, false);
    const marks = lab.marks(easel);
    easel.free();
    this.#forgetEasel();
    this.#figure?.wake();
    return { marks, width, height, canvas, titles: readout.fits.map((fit) => fit.title) };
  }

  #easelFor(canvas: HTMLCanvasElement, medium: Medium): Easel {
    const { font, colors } = readTheme(this.#host, medium);
    return new Easel(canvas, document.createElement("canvas"), font, colors);
  }

  #forgetEasel(): void {
    this.#easel?.free();
    this.#easel = undefined;
  }

  #measure(): void {
    const canvas = this.#canvas;
    if (!canvas?.clientWidth) return;
    this.#size = coreSize(canvas);
    // A figure off screen must still take its true height, and its controls their colours.
    if (!this.isVisible) this.#figure?.act(() => {}, true);
    this.#easel ??= this.#easelFor(canvas, this.#medium);
  }

  #switchTo(medium: Medium): void {
    this.#medium = medium;
    this.#forgetEasel();
    // Paper gets no later frame, and a figure that was never on screen has done no work yet.
    this.#figure?.repaint(medium === "paper" ? MILLISECONDS_TO_PRINT : undefined);
  }
}
