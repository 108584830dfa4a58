import { timeToRead } from "../core/time-to-read.js";
import {
  type Action,
  CoreLab,
  type FullScene,
  type Handle,
  type HandleFields,
  type Readout,
  type Request,
} from "../generated/core.js";
import { Frames } from "./frames.js";
import { OpenTab } from "./open-tab.js";
import { hasFinished, passLimit, setPassLimit, trainFurther } from "./playback.js";
import { type ScreenReport, screenReport } from "./report.js";
import type { Screen, Snapshot } from "./screen.js";

/** Milliseconds of fitting in each frame, which leaves time to draw at 60 Hz. A frame without an edit seldom draws. */
const BUDGET = { unedited: 14, edited: 10, dragging: 6, draggingMany: 4 };
/** So many fits take longer to draw. */
const MANY_FITS = 10;
/** The numbers during a drag, and the curves of slow fits, are updated no faster than anyone can read them. */
const MILLISECONDS_PER_UPDATE = 60;
/** Slow enough to watch the first passes of a training one by one. */
const MILLISECONDS_PER_STEP = 70;

/** A figure is "new" until it is first painted or edited, and "settled" from the first time that its fits are final. */
export type Phase = "new" | "shown" | "settled" | "freed";

/** What goes on between events: an arrow key that is held, or a training that plays. Each is one step of undo. */
type Activity = { is: "idle" } | { is: "nudging" } | { is: "playing"; fit: number };

/** What the screen is behind on: an edit by the user, the fits' progress, or only the readout. */
type Stale = "edit" | "progress" | "readout" | "nothing";

/** Milliseconds that the last frame spent on sampling and fitting, on curves and scores, and on drawing. */
export interface Timing {
  fit: number;
  score: number;
  draw: number;
}

interface Listener {
  /** The controls have something new to show. */
  updated(): void;
  /** The user has finished an edit. */
  changed(): void;
  /** An external fit needs its provider. The reply is a call on the lab. */
  asked(request: Request, classes: string[]): Promise<(lab: CoreLab) => void>;
}

/** One lab in the core, and the frames that keep its picture and its readout current. */
export class Figure {
  phase: Phase = "new";
  activity: Activity = { is: "idle" };
  readout: Readout;
  /** Why the last edit was refused, or what it could not keep. */
  message = "";
  /** The handle whose values are open for typing. */
  inspected: Handle | undefined;
  /** Whether the controls are unfolded in Present mode. */
  isPanelOpen = false;
  readonly tab = new OpenTab();
  timing: Timing = { fit: 0, score: 0, draw: 0 };

  readonly #lab: CoreLab;
  readonly #screen: Screen;
  readonly #listener: Listener;
  readonly #frames = new Frames(
    () => this.#frame(),
    () => this.#screen.isVisible,
  );
  #stale: Stale = "edit";
  #lastUpdate = 0;
  #lastStep = 0;
  #messageTimer = 0;
  /** Kept until the next frame. */
  #report: ScreenReport | null = null;

  /** Reset returns to `home`. The figure opens on `edited`, if there is one. */
  constructor(home: unknown, edited: FullScene | undefined, screen: Screen, listener: Listener) {
    this.#lab = new CoreLab(home);
    if (edited) {
      this.#lab.replace(edited);
      this.#lab.commit();
    }
    this.#screen = screen;
    this.#listener = listener;
    this.readout = this.#read();
  }

  get isAwaited(): boolean {
    return this.#frames.isAwaited;
  }

  scene(): FullScene {
    return this.#lab.scene();
  }

  report(): ScreenReport | null {
    if (this.phase === "settled") this.#report ??= screenReport(this.#lab);
    return this.#report;
  }

  settled(): Promise<void> {
    const settled = this.#frames.wait();
    this.wake();
    return settled;
  }

  /** Tells the core of something that cannot end a gesture, such as a move of the pointer. */
  tell(call: (lab: CoreLab) => void): void {
    if (this.phase === "freed") return;
    call(this.#lab);
    this.wake();
  }

  /** Edits for the user, who is shown any refusal. A `live` edit belongs to a gesture that is still going on. */
  act(edit: (lab: CoreLab) => void, live = false): void {
    try {
      this.actOrThrow(edit, live);
    } catch (error) {
      this.say((error as Error).message);
    }
  }

  /** Edits for a program, which gets any refusal as an exception. */
  actOrThrow(edit: (lab: CoreLab) => void, live = false): void {
    if (this.phase === "freed") return;
    this.activity = { is: "idle" };
    const { revision } = this.readout;
    try {
      edit(this.#lab);
    } finally {
      if (!live) this.#lab.commit();
      this.readout = this.#read();
      this.#listener.updated();
      this.wake();
      if (this.readout.revision !== revision) {
        this.message = "";
        if (this.phase === "new") this.phase = "shown";
        this.#listener.changed();
      }
    }
  }

  do(action: Action, live = false): void {
    this.act((lab) => lab.apply(action), live);
  }

  /** Ends any gesture or activity. */
  commit(): void {
    this.act(() => {});
  }

  /** Moves the handle of that index by so many steps of an arrow key. */
  nudge(index: number, right: number, up: number): void {
    this.act((lab) => lab.nudge(index, right, up), true);
    this.activity = { is: "nudging" };
  }

  /** Plays a fit's training, until it finishes or the user does anything else. */
  play(fit: number): void {
    if (hasFinished(this.readout, fit)) this.do(setPassLimit(fit, 0), true);
    this.activity = { is: "playing", fit };
    this.wake();
  }

  /** Why an action cannot be taken, if it cannot. */
  obstacle(action: Action): string | undefined {
    return this.#lab.obstacle(action);
  }

  fields(handle: Handle): HandleFields {
    return this.#lab.fields(handle) ?? { name: "", values: [], weight: undefined };
  }

  /** Opens a handle's fields at once, as the next key may come before the next frame. */
  inspect(handle: Handle): void {
    this.inspected = handle;
    this.#listener.updated();
  }

  /** Shows a message until the next edit, or until there has been time to read it. */
  say(message: string): void {
    this.message = message;
    this.#listener.updated();
    clearTimeout(this.#messageTimer);
    if (message) this.#messageTimer = window.setTimeout(() => this.say(""), timeToRead(message));
  }

  snapshot(pixelRatio: number): Snapshot {
    return this.#screen.snapshot(this.#lab, this.readout, pixelRatio);
  }

  /** Asks for a new picture. No frame is asked for while all is at rest. */
  wake(): void {
    this.#stale = "edit";
    if (this.phase !== "freed") this.#frames.ask();
  }

  /** Brings the picture up to date now, as a resized or printed canvas must be, after up to `budget` ms of fitting. */
  repaint(budget?: number): void {
    this.#stale = "edit";
    if (this.phase !== "freed") this.#frame(budget);
  }

  free(): void {
    this.phase = "freed";
    this.#lab.free();
    this.#frames.cancel();
    this.#frames.release();
  }

  #frame(budget?: number): void {
    this.#frames.cancel();
    if (this.activity.is === "playing") this.#playStep(this.activity.fit);
    // The end of a training sends a `change` event, whose listener may have opened another scene.
    if (this.phase === "freed") return;
    const start = performance.now();
    const isDragging = this.readout.pointer === "dragging" && !this.isAwaited;
    const dragging = this.readout.fits.length < MANY_FITS ? BUDGET.dragging : BUDGET.draggingMany;
    const otherwise = this.#stale === "edit" ? BUDGET.edited : BUDGET.unedited;
    const isBusy = this.#lab.advance(budget ?? (isDragging ? dragging : otherwise));
    for (let request = this.#lab.nextRequest(); request; request = this.#lab.nextRequest()) {
      this.#listener.asked(request, this.readout.classNames).then((reply) => this.tell(reply));
    }
    const advanced = performance.now();
    const isDue = start - this.#lastUpdate >= MILLISECONDS_PER_UPDATE;
    this.#report = null;
    if (this.#stale === "edit" || (this.#stale === "progress" && (isDue || !isBusy))) {
      this.#screen.paint(this.#lab);
      this.#stale = "readout";
      if (this.phase === "new") this.phase = "shown";
    }
    if (this.#stale === "readout" && (isDue || !isDragging)) {
      this.#stale = "nothing";
      this.#lastUpdate = start;
      this.readout = this.#read();
      this.#listener.updated();
    }
    const fit = this.#lab.fittingTime;
    this.timing = { fit, score: advanced - start - fit, draw: performance.now() - advanced };
    if (isBusy) {
      this.#stale = "progress";
    } else {
      this.phase = "settled";
      this.#frames.release();
    }
    if (this.#stale !== "nothing" || this.activity.is === "playing") this.#frames.ask();
  }

  #playStep(fit: number): void {
    const { current, passes } = this.readout.fits[fit];
    if (!current || performance.now() - this.#lastStep < MILLISECONDS_PER_STEP) return;
    this.#lastStep = performance.now();
    const before = passLimit(this.readout, fit);
    // Steps lengthen as learning slows.
    if (!hasFinished(this.readout, fit)) this.do(trainFurther(this.readout, fit, Math.ceil((passes + 1) / 20)), true);
    // The limit stays if the training has finished, or if the core allows no more passes.
    if (passLimit(this.readout, fit) === before) this.commit();
    else this.activity = { is: "playing", fit };
  }

  #read(): Readout {
    this.#screen.resize(this.#lab);
    const readout = this.#lab.readout();
    this.tab.follow(readout.scene.view);
    return readout;
  }
}
