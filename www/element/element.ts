import { type CSSResult, html, LitElement, type TemplateResult, unsafeCSS } from "lit";
import { ignoreSecondClicks } from "../core/double-click.js";
import { compileCore } from "../core/load.js";
import type { Scene } from "../core/scene.js";
import type { FullScene } from "../generated/core.js";
import init from "../generated/core.js";
import { Figure, type ScreenReport, type Snapshot, type Timing } from "./figure.js";
import { guardKeys } from "./keys.js";
import { layout } from "./layout.js";
import { Screen } from "./screen.js";
import styles from "./styles/index.css";
import { probes } from "./theme.js";
import { words } from "./words.js";

/** Every element shares one instance of the core. */
let loading: Promise<unknown> | undefined;

/** `<posterior-lab>`: its public face, and its life in a page. */
export class PosteriorLab extends LitElement {
  static override styles: CSSResult = unsafeCSS(styles);

  static override get observedAttributes(): string[] {
    // Lit's own getter, which this replaces, is where a class gets its styles.
    PosteriorLab.finalize();
    return ["scene", "present"];
  }

  /** What was set last, which Reset returns to. */
  #given: Scene | string = {};
  /** The user's scene, while the element is out of the page and has given back its memory. */
  #parked: FullScene | undefined;
  /** A scene that is on its way, as from a compressed link. Nothing is opened in its place meanwhile. */
  #coming: Promise<unknown> | undefined;
  #figure: Figure | undefined;
  #error: Error | undefined;
  #isLoaded = false;
  /** An upgrade reports the attribute last, though the property was set later. */
  #isAttributeStale = false;
  readonly #screen = new Screen(this);

  constructor() {
    super();
    this.addEventListener("keydown", (event) => guardKeys(event, this.#figure));
    ignoreSecondClicks(this);
    // A scene that was set before this script ran hides the accessor.
    const early = Object.getOwnPropertyDescriptor(this, "scene");
    if (!early || !Reflect.deleteProperty(this, "scene")) return;
    this.scene = early.value;
    this.#isAttributeStale = this.hasAttribute("scene");
  }

  get scene(): FullScene {
    if (this.#figure?.hasDrawn) return this.#figure.scene();
    return this.#parked ?? (parsed(this.#given, this.#given) as FullScene);
  }

  /** Opens a scene, its JSON or a promise of it, with no history. A bad one is reported in place, and leaves the figure as it was. */
  set scene(scene: Scene | string | Promise<Scene>) {
    this.#coming = undefined;
    if (scene instanceof Promise) {
      const coming: Promise<unknown> = scene.then(
        (arrived) => this.#coming === coming && Object.assign(this, { scene: arrived }),
      );
      this.#coming = coming;
      return;
    }
    const before = this.#given;
    this.#given = scene;
    this.#parked = undefined;
    if (this.#isLoaded && !this.#open() && this.#figure) this.#given = before;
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

  undo(): void {
    this.#figure?.do({ do: "undo" });
  }

  redo(): void {
    this.#figure?.do({ do: "redo" });
  }

  reset(): void {
    this.#figure?.do({ do: "reset" });
  }

  /** The figure as it would be printed, in light colours: its marks, and those painted at `pixelRatio`. */
  snapshot(pixelRatio = 1): Snapshot {
    return this.#opened().snapshot(pixelRatio);
  }

  override attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    this.requestUpdate();
    if (name !== "scene") return;
    if (!this.#isAttributeStale) this.scene = value?.trim() || {};
    this.#isAttributeStale = false;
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

  async #load(): Promise<void> {
    try {
      loading ??= compileCore().then((module) => init({ module_or_path: module }));
      await loading;
      this.#isLoaded = true;
      if (!this.#figure && !this.#error && !this.#coming) this.#open();
    } catch (cause) {
      this.#error = new Error(words.noWasm, { cause });
      this.requestUpdate();
    }
  }

  #open(): boolean {
    try {
      const figure = new Figure(parsed(this.#given), this.#parked, this.#screen, {
        updated: () => this.requestUpdate(),
        changed: () => this.#announce(),
      });
      figure.hasDrawn = this.#figure?.hasDrawn ?? this.#parked !== undefined;
      this.#figure?.free();
      [this.#figure, this.#parked, this.#error] = [figure, undefined, undefined];
    } catch (cause) {
      this.#error = new Error(words.badScene((cause as Error).message), { cause });
    }
    this.requestUpdate();
    return !this.#error;
  }

  #announce(): void {
    this.#error = undefined;
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #park(): void {
    if (!this.#figure || this.#figure.isAwaited) return;
    this.#parked = this.#figure.scene();
    this.#figure.free();
    this.#figure = undefined;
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
