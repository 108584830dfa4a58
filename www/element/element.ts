import { type CSSResult, html, LitElement, type TemplateResult, unsafeCSS } from "lit";
import { ignoreSecondClicks } from "../core/double-click.js";
import { compileCore } from "../core/load.js";
import type { Scene } from "../core/scene.js";
import init, { type FullScene } from "../generated/core.js";
import { gzippedWasm } from "../generated/element-wasm.js";
import { words } from "../words/element.js";
import { Figure, type Timing } from "./figure.js";
import { guardKeys } from "./keys.js";
import { layout } from "./layout.js";
import { type Provider, Providers } from "./providers.js";
import type { ScreenReport } from "./report.js";
import { Screen, type Snapshot } from "./screen.js";
import styles from "./styles/index.css";
import { probes } from "./theme.js";

/** Every element shares one instance of the core. */
let loading: Promise<unknown> | undefined;

type Life =
  | { is: "loading" }
  /** The core has loaded, but the scene is bad or still on its way. */
  | { is: "empty" }
  | { is: "open"; figure: Figure }
  /** Out of the page, the element gives back its memory and keeps only the user's scene. */
  | { is: "parked"; scene: FullScene };

/** `<posterior-lab>`: its public face, and its life in a page. */
export class PosteriorLab extends LitElement {
  static override styles: CSSResult = unsafeCSS(styles);

  static override get observedAttributes(): string[] {
    // Lit's own getter, which this replaces, is where a class gets its styles.
    PosteriorLab.finalize();
    return ["scene", "present"];
  }

  #life: Life = { is: "loading" };
  /** What was set last, which Reset returns to. */
  #home: Scene | string = {};
  /** A scene that is on its way, as from a compressed link. Nothing is opened in its place meanwhile. */
  #coming: Promise<unknown> | undefined;
  /** Why the last scene was not opened. Any figure from before it stays. */
  #error: Error | undefined;
  readonly #screen = new Screen(this);
  readonly #providers = new Providers();

  constructor() {
    super();
    this.addEventListener("keydown", (event) => guardKeys(event, this.#figure));
    ignoreSecondClicks(this);
  }

  get scene(): FullScene {
    if (this.#life.is === "parked") return this.#life.scene;
    if (this.#figure && this.#figure.phase !== "new") return this.#figure.scene();
    return parsed(this.#home, this.#home) as FullScene;
  }

  /** Opens a scene, its JSON or a promise of it, with no history. A bad one is reported in place, and leaves the figure as it was. */
  set scene(scene: Scene | string | Promise<Scene>) {
    this.#setScene(scene);
  }

  /** The numbers behind what is on screen, with outputs at the points `at`. Null until the fits have first settled. */
  get report(): ScreenReport | null {
    return this.#figure?.report() ?? null;
  }

  /** Where the last frame's time went. */
  get timing(): Timing | null {
    return this.#figure?.timing ?? null;
  }

  /** Waits until the scene has been read, and so can be edited. Rejects if it is bad. */
  async ready(): Promise<void> {
    await this.#load();
    await this.#coming;
    if (this.#error) throw this.#error;
  }

  /** Waits until the fits are final and drawn, even off screen. Rejects if the scene is bad. */
  async settled(): Promise<void> {
    await this.ready();
    let figure: Figure | undefined;
    while (!this.#error && figure !== this.#figure) {
      figure = this.#figure;
      await figure?.settled();
    }
    if (this.#error) throw this.#error;
    if (this.isConnected) await this.updateComplete;
  }

  /** Changes the scene as the user would: one step of undo, and a `change` event. Throws if the scene is bad. */
  edit(scene: Scene): void {
    this.#opened().actOrThrow((lab) => lab.replace(scene));
  }

  /** Like `edit`, but a scene with `fits: []` takes over the present fits, with widths and centers to suit its scale. */
  adopt(scene: Scene): void {
    this.#opened().actOrThrow((lab) => lab.adopt(scene));
  }

  /** Makes the external fits of that name live, in this scene and in any later one. It replaces an earlier provider. */
  provide(name: string, train: Provider): void {
    if (typeof name !== "string" || typeof train !== "function") throw new Error(words.badProvider);
    this.#providers.set(name, train);
    this.#figure?.tell((lab) => lab.provided(name));
  }

  undo(): void {
    this.#figure?.do("undo");
  }

  redo(): void {
    this.#figure?.do("redo");
  }

  reset(): void {
    this.#figure?.do("reset");
  }

  /** The figure as it would be printed, in light colours: its marks, and those painted at `pixelRatio`. */
  snapshot(pixelRatio = 1): Snapshot {
    return this.#opened().snapshot(pixelRatio);
  }

  override attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    this.requestUpdate();
    if (name === "scene") this.#setScene(value?.trim() || {});
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // reveal.js would take a sideways drag for a swipe to the next slide.
    this.setAttribute("data-prevent-swipe", "");
    this.#load();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#screen.unwatch();
    // An element that is only being moved is back by then, and keeps its history.
    setTimeout(() => this.isConnected || this.#park());
  }

  protected override render(): TemplateResult {
    const error = this.#error && html`<p class="problem" role="alert">${this.#error.message}</p>`;
    return html`<div class="root">${probes}${error}${this.#figure && layout(this.#figure, this.hasAttribute("present"))}</div>`;
  }

  protected override updated(): void {
    if (this.isConnected) this.#screen.watch(this.#figure);
  }

  get #figure(): Figure | undefined {
    return this.#life.is === "open" ? this.#life.figure : undefined;
  }

  #setScene(scene: Scene | string | Promise<Scene>): void {
    this.#coming = undefined;
    if (scene instanceof Promise) {
      const coming: Promise<unknown> = scene.then(
        (arrived) => this.#coming === coming && this.#setScene(arrived),
        (cause) => this.#coming === coming && this.#refuse(cause),
      );
      this.#coming = coming;
      return;
    }
    if (this.#life.is === "parked") this.#life = { is: "empty" };
    if (this.#life.is !== "open") this.#home = scene;
    if (this.#life.is !== "loading") this.#open(scene);
  }

  async #load(): Promise<void> {
    // A `scene` that was set before this script ran is a plain property, which hides the accessor.
    const early = Object.getOwnPropertyDescriptor(this, "scene");
    if (early && Reflect.deleteProperty(this, "scene")) this.#setScene(early.value);
    try {
      loading ??= compileCore(gzippedWasm).then((module) => init({ module_or_path: module }));
      await loading;
      if (this.#life.is === "loading") this.#life = { is: "empty" };
      if (!this.#figure && !this.#error && !this.#coming) this.#open(this.#home);
    } catch (cause) {
      this.#error = new Error(words.noWasm, { cause });
      this.requestUpdate();
    }
  }

  #open(home: Scene | string): void {
    const edited = this.#life.is === "parked" ? this.#life.scene : undefined;
    try {
      const figure = new Figure(parsed(home), edited, this.#screen, {
        updated: () => this.requestUpdate(),
        changed: () => this.#announce(),
        asked: (request, classes) => this.#providers.serve(request, classes),
      });
      // Once `scene` has been given with its defaults filled in, it always is.
      if (edited || (this.#figure && this.#figure.phase !== "new")) figure.phase = "shown";
      this.#figure?.free();
      this.#life = { is: "open", figure };
      this.#home = home;
      this.#error = undefined;
    } catch (cause) {
      this.#refuse(cause);
    }
    this.requestUpdate();
  }

  #refuse(cause: unknown): void {
    this.#error = new Error(words.badScene(cause instanceof Error ? cause.message : String(cause)), { cause });
    this.requestUpdate();
  }

  #announce(): void {
    this.#error = undefined;
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #park(): void {
    const figure = this.#figure;
    if (!figure || figure.isAwaited) return;
    this.#life = { is: "parked", scene: figure.scene() };
    figure.free();
    this.requestUpdate();
  }

  #opened(): Figure {
    if (!this.#figure) throw new Error(words.notReady);
    return this.#figure;
  }
}

/** Throws on bad JSON, unless there is a `fallback`. */
function parsed(scene: Scene | string, fallback?: unknown): unknown {
  try {
    return typeof scene === "string" ? JSON.parse(scene) : scene;
  } catch (error) {
    if (fallback === undefined) throw new Error(words.badJson((error as Error).message));
    return fallback;
  }
}
