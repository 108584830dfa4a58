import { timeToRead } from "../core/time-to-read.js";
import type { FullScene } from "../generated/core.js";
import {
  type Action,
  CoreLab,
  type Handle,
  type HandleFields,
  type Mark,
  type Readout,
  type Report,
} from "../generated/core.js";
import { type ExperimentReport, experimentReport } from "./controls/experiment.js";
import { Frames } from "./frames.js";
import { Player } from "./player.js";
import type { Screen } from "./screen.js";

/** Milliseconds of fitting in each frame, which leaves time to draw at 60 Hz. */
const BUDGET = { atRest: 10, dragging: 6 };
/** What need not change in every frame changes as fast as anyone can read: the numbers in a drag, and slow fits' curves. */
const MILLISECONDS_PER_UPDATE = 60;

/** What the screen lacks: the picture of something the user did, that of the fits' progress, or only the readout. */
type Owed = "picture" | "progress" | "readout" | "nothing";

export interface ScreenReport extends Report {
  at: number[] | [number, number][];
  /** For each fit, the indices into `at` where its curve has a gap, as a histogram's has over an empty bin. */
  gaps: number[][];
  experiment: ExperimentReport | null;
}

export interface Snapshot {
  marks: Mark[];
  width: number;
  height: number;
  canvas: HTMLCanvasElement;
  /** The fits' names, as the figure labels them. */
  titles: string[];
}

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
  state: Readout;
  /** Why the last edit was refused, or what it could not keep. */
  message = "";
  hasDrawn = false;
  /** The handle whose values are open for typing. */
  inspected: Handle | undefined;
  isPanelOpen = false;
  isNudging = false;
  timing: Timing = { fit: 0, score: 0, draw: 0 };
  readonly player: Player = new Player(this);

  readonly #lab: CoreLab;
  readonly #screen: Screen;
  readonly #listener: Listener;
  readonly #frames = new Frames(
    () => this.#frame(),
    () => this.#screen.isVisible,
  );
  #owed: Owed = "picture";
  #lastUpdate = 0;
  #messageTimer = 0;
  #hasSettled = false;
  #isFreed = false;
  #report: ScreenReport | undefined;

  constructor(home: unknown, present: FullScene | undefined, screen: Screen, listener: Listener) {
    this.#lab = new CoreLab(home);
    if (present) {
      this.#lab.replace(present);
      this.#lab.commit();
    }
    [this.#screen, this.#listener] = [screen, listener];
    this.state = this.#read();
  }

  get isAwaited(): boolean {
    return this.#frames.isAwaited;
  }

  scene(): FullScene {
    return this.#lab.scene();
  }

  report(): ScreenReport | null {
    if (!this.#report && this.#hasSettled) {
      const [at, report, gaps] = this.#lab.report();
      const experiment = experimentReport(this.#read().experiment);
      this.#report = report ? { ...report, at, gaps, experiment } : undefined;
    }
    return this.#report ?? null;
  }

  settled(): Promise<void> {
    const settled = this.#frames.wait();
    this.wake();
    return settled;
  }

  /** Tells the core of something that cannot end a gesture, such as a move of the pointer. */
  tell(action: (lab: CoreLab) => void): void {
    if (this.#isFreed) return;
    action(this.#lab);
    this.wake();
  }

  /** Does something for the user, who hears of any refusal. A `live` action is part of a gesture that is still going on. */
  act(action: (lab: CoreLab) => void, live = false): void {
    try {
      this.actOrThrow(action, live);
    } catch (error) {
      this.say((error as Error).message);
    }
  }

  /** A program hears of its own mistake, and the user does not. */
  actOrThrow(action: (lab: CoreLab) => void, live = false): void {
    if (this.#isFreed) return;
    this.player.yieldToUser();
    const { revision } = this.state;
    try {
      action(this.#lab);
    } finally {
      if (!live) this.#lab.commit();
      this.state = this.#read();
      this.#listener.updated();
      this.wake();
      if (this.state.revision !== revision) {
        [this.message, this.hasDrawn] = ["", true];
        this.#listener.changed();
      }
    }
  }

  do(action: Action, live = false): void {
    this.act((lab) => lab.apply(action), live);
  }

  /** Ends any gesture that is going on. */
  commit(): void {
    this.act(() => {});
  }

  /** Why an action cannot be taken, if it cannot. */
  obstacle(action: Action): string | undefined {
    return this.#lab.obstacle(action);
  }

  fields(handle: Handle): HandleFields {
    return this.#lab.fields(handle) ?? { name: "", values: [] };
  }

  /** Shows a message until the next edit, or until there has been time to read it. */
  say(message: string): void {
    const show = (text: string): void => {
      this.message = text;
      this.#listener.updated();
    };
    clearTimeout(this.#messageTimer);
    this.#messageTimer = window.setTimeout(() => show(""), timeToRead(message));
    show(message);
  }

  snapshot(pixelRatio: number): Snapshot {
    const titles = this.state.fits.map((fit) => fit.title);
    return { ...this.#screen.snapshot(this.#lab, this.state.height, pixelRatio), titles };
  }

  /** Asks for a new picture. No frame is asked for while all is at rest. */
  wake(): void {
    this.#owed = "picture";
    if (!this.#isFreed) this.#frames.ask();
  }

  /** Brings the picture up to date now, as a resized or printed canvas must be, after up to `budget` ms of fitting. */
  repaint(budget?: number): void {
    if (this.#isFreed) return;
    this.#owed = "picture";
    this.#frame(budget);
  }

  free(): void {
    this.#isFreed = true;
    this.#lab.free();
    this.#frames.cancel();
    this.#frames.release();
  }

  #frame(budget?: number): void {
    this.#frames.cancel();
    this.player.tick();
    // A run that ends tells the page, which may open another scene.
    if (this.#isFreed) return;
    const start = performance.now();
    const isDragging = this.state.pointer === "dragging" && !this.isAwaited;
    const isBusy = this.#lab.advance(budget ?? (isDragging ? BUDGET.dragging : BUDGET.atRest));
    const [worked, fit] = [performance.now(), this.#lab.fittingTime];
    const isDue = start - this.#lastUpdate >= MILLISECONDS_PER_UPDATE;
    this.#report = undefined;
    if (this.#owed === "picture" || (this.#owed === "progress" && (isDue || !isBusy))) {
      this.#screen.paint(this.#lab);
      [this.#owed, this.hasDrawn] = ["readout", true];
    }
    if (this.#owed === "readout" && (isDue || !isDragging)) {
      [this.#owed, this.#lastUpdate, this.state] = ["nothing", start, this.#read()];
      this.#listener.updated();
    }
    this.timing = { fit, score: worked - start - fit, draw: performance.now() - worked };
    if (isBusy) {
      this.#owed = "progress";
    } else {
      this.#hasSettled = true;
      this.#frames.release();
    }
    if (this.#owed !== "nothing" || this.player.fit !== undefined) this.#frames.ask();
  }

  #read(): Readout {
    this.#screen.fit(this.#lab);
    return this.#lab.readout();
  }
}
