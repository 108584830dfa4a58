import type { FullScene, Point, Scene } from "../core/scene.js";
import { CoreLab, type Mark, type Readout, type Report } from "../generated/core.js";
import { type ExperimentReport, experimentReport } from "./controls/experiment.js";
import { Player } from "./player.js";
import type { Screen } from "./screen.js";

/** Milliseconds of fitting in each frame, which leaves time to draw at 60 Hz. */
const BUDGET = { atRest: 10, dragging: 6 };
/** During a drag the canvas changes in every frame, and the numbers beside it as fast as anyone can read. */
const MILLISECONDS_PER_READOUT = 60;
/** While only slow fits are moving, most frames go to them and not to drawing. */
const FRAMES_PER_QUIET_PAINT = 4;

export type ScreenReport = Report & { at: number[] | [number, number][]; experiment: ExperimentReport | null };

export interface Snapshot {
  marks: Mark[];
  width: number;
  height: number;
  canvas: HTMLCanvasElement;
  /** The fits' names, as the figure labels them. */
  titles: string[];
}

/** The scene in a readout has no `data`, which would be slow to copy in every frame. */
export type State = Omit<Readout, "scene"> & { scene: FullScene };

/** Milliseconds that the last frame spent on sampling and fitting, on curves and scores, and on drawing. */
export interface Timing {
  fit: number;
  score: number;
  draw: number;
}

interface Listener {
  updated(): void;
  changed(): void;
}

/** One lab in the core, and the frames that keep its picture and its readout current. */
export class Figure {
  state: State;
  /** Why the last edit was refused. */
  refusal = "";
  hasDrawn = false;
  /** The name of the handle whose values are open for typing. */
  inspected = "";
  isPanelOpen = false;
  isNudging = false;
  timing: Timing = { fit: 0, score: 0, draw: 0 };
  readonly player: Player = new Player(this);

  readonly #lab: CoreLab;
  readonly #screen: Screen;
  readonly #listener: Listener;
  #waiters: (() => void)[] = [];
  #cancelFrame: (() => void) | undefined;
  #framesToPaint = 0;
  #isReadoutStale = false;
  #readoutTime = 0;
  #wasBusy = false;
  #hasSettled = false;
  #isFreed = false;
  #report: ScreenReport | undefined;

  constructor(home: unknown, present: FullScene | undefined, screen: Screen, listener: Listener) {
    this.#lab = new CoreLab(home);
    if (present) {
      this.#lab.edit(present);
      this.#lab.commit();
    }
    [this.#screen, this.#listener] = [screen, listener];
    this.state = this.#read();
  }

  get isAwaited(): boolean {
    return this.#waiters.length > 0;
  }

  scene(): FullScene {
    return this.#lab.scene();
  }

  report(): ScreenReport | null {
    if (!this.#report && this.#hasSettled) {
      const [at, report] = this.#lab.report();
      const experiment = experimentReport(this.#read().experiment);
      this.#report = report ? { ...report, at, experiment } : undefined;
    }
    return this.#report ?? null;
  }

  settled(): Promise<void> {
    return new Promise((resolve) => {
      this.#waiters.push(resolve);
      this.wake();
    });
  }

  /** Tells the core of something that cannot end a gesture, such as a move of the pointer. */
  tell(action: (lab: CoreLab) => void): void {
    if (this.#isFreed) return;
    action(this.#lab);
    this.wake();
  }

  /** Does something for the user. A `live` action is part of a gesture that is still going on. */
  act(action: (lab: CoreLab) => void, live = false): void {
    if (this.#isFreed) return;
    this.player.yieldToUser();
    const { revision } = this.state;
    try {
      action(this.#lab);
      this.refusal = "";
    } catch (error) {
      this.refusal = (error as Error).message;
    }
    if (!live) this.#lab.commit();
    this.state = this.#read();
    this.#listener.updated();
    this.wake();
    if (this.state.revision === revision) return;
    this.hasDrawn = true;
    this.#listener.changed();
  }

  /** Edits a copy of the scene, and has the core check it. */
  change(edit: (scene: FullScene) => void, live = false): void {
    this.act((lab) => {
      const { scene } = this.#read();
      edit(scene);
      lab.edit(scene);
    }, live);
  }

  replace(scene: Scene): void {
    this.#actOrThrow((lab) => lab.replace(scene));
  }

  adopt(scene: Scene): void {
    this.#actOrThrow((lab) => lab.adopt(scene));
  }

  /** A program hears of its own mistake, and the user does not. */
  #actOrThrow(action: (lab: CoreLab) => void): void {
    this.act(action);
    const { refusal } = this;
    this.refusal = "";
    if (refusal) throw new Error(refusal);
  }

  /** The point a share of the way along each axis. */
  pointAlong(share: number): Point {
    const along = this.state.scene.view.axes.map(([low, high]) => Number((low + share * (high - low)).toPrecision(15)));
    return along.length === 1 ? along[0] : (along as Point);
  }

  snapshot(pixelRatio: number): Snapshot {
    const titles = this.state.fits.map((fit) => fit.title);
    return { ...this.#screen.snapshot(this.#lab, this.state.height, pixelRatio), titles };
  }

  /** Asks for a frame. None is asked for while all is at rest, or off screen with no one waiting. */
  wake(): void {
    this.#framesToPaint = 0;
    this.#schedule();
  }

  /** Brings the picture up to date now, as a resized or printed canvas must be, after up to `patience` ms of fitting. */
  repaint(patience = 0): void {
    if (this.#isFreed) return;
    if (patience > 0) this.#lab.advance(patience);
    this.#cancelFrame?.();
    this.#framesToPaint = 0;
    this.#frame();
  }

  free(): void {
    this.#cancelFrame?.();
    this.#isFreed = true;
    this.#lab.free();
    for (const resolve of this.#waiters.splice(0)) resolve();
  }

  #schedule(): void {
    if (this.#isFreed) return;
    const isSeen = this.#screen.isVisible && !document.hidden;
    // A hidden tab, or a frame scrolled out of view, gets no animation frames. Someone who waits is served by a timer.
    if (this.isAwaited) {
      this.#cancelFrame?.();
      const [timer, request] = [
        setTimeout(this.#frame, isSeen ? 100 : 0),
        isSeen && requestAnimationFrame(this.#frame),
      ];
      this.#cancelFrame = () => {
        clearTimeout(timer);
        if (request) cancelAnimationFrame(request);
      };
    } else if (this.#screen.isVisible && !this.#cancelFrame) {
      const request = requestAnimationFrame(this.#frame);
      this.#cancelFrame = () => cancelAnimationFrame(request);
    }
  }

  readonly #frame = (): void => {
    this.player.tick();
    this.#cancelFrame?.();
    this.#cancelFrame = undefined;
    const start = performance.now();
    const isDragging = this.state.cursor === "grabbing" && !this.isAwaited;
    const isBusy = this.#lab.advance(isDragging ? BUDGET.dragging : BUDGET.atRest);
    const [worked, fit] = [performance.now(), this.#lab.fittingTime];
    this.#report = undefined;
    if (this.#framesToPaint-- <= 0 || (!isBusy && this.#wasBusy)) {
      this.#framesToPaint = FRAMES_PER_QUIET_PAINT - 1;
      this.#screen.paint(this.#lab);
      this.hasDrawn = true;
      this.#isReadoutStale = true;
    }
    if (this.#isReadoutStale && (!isDragging || start - this.#readoutTime >= MILLISECONDS_PER_READOUT)) {
      [this.#isReadoutStale, this.#readoutTime, this.state] = [false, start, this.#read()];
      this.#listener.updated();
    }
    this.#wasBusy = isBusy;
    this.timing = { fit, score: worked - start - fit, draw: performance.now() - worked };
    if (!isBusy) {
      this.#hasSettled = true;
      for (const resolve of this.#waiters.splice(0)) resolve();
    }
    if (isBusy || this.#isReadoutStale || this.player.fit !== undefined) this.#schedule();
  };

  #read(): State {
    this.#screen.fit(this.#lab);
    return this.#lab.readout() as State;
  }
}
