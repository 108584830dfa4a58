// A challenge's round and typed numbers, kept in step with its figure.

import { tryEdit } from "../core/scene.js";
import type { Stored } from "../core/storage.js";
import { historyAction } from "../core/undo-keys.js";
import type { PosteriorLab, Scene } from "../element/index.js";
import { sketchOf } from "../worksheet/curve.js";
import type { Facts } from "../worksheet/formula.js";
import { Fields } from "./fields.js";
import type { Keeper, Progress } from "./keeper.js";
import { succeeds } from "./parts.js";
import { showVerdict } from "./verdict.js";

const START: Progress = { round: 0, texts: [] };

export class Challenge {
  readonly #figure: HTMLElement;
  readonly #lab: PosteriorLab;
  readonly #rounds: Scene[];
  readonly #fields: Fields;
  readonly #saved: Stored<Progress & { scene: Scene }>;
  readonly #solved: Stored<boolean> | undefined;
  /** The progress that went with each scene so far, because undo and redo bring back only the scene. */
  readonly #progressAt = new Map<string, Progress>();
  #round = 0;
  /** The sketch that goes with the fields as they stand. */
  #sketch = "";
  #isEditing = false;

  constructor(figure: HTMLElement, lab: PosteriorLab, keeper: Keeper) {
    this.#figure = figure;
    this.#lab = lab;
    this.#rounds = JSON.parse(figure.dataset.rounds as string);
    this.#fields = new Fields(figure, () => this.#drawCurve());
    this.#saved = keeper.progress(figure);
    this.#solved = keeper.solved?.(figure);
    if (this.#solved?.read() === true) this.setSolved(true);

    const next = figure.querySelector(".next") as HTMLElement;
    next.addEventListener("click", () => {
      if (next.hidden) return;
      next.hidden = true;
      this.#open({ round: this.#round + 1, texts: [] });
      figure.querySelector<HTMLElement>(".fields input, .reset")?.focus();
    });
    lab.addEventListener("change", () => this.#isEditing || this.#followFigure());
    // The element keeps these keys to itself while it has the focus.
    figure.addEventListener("keydown", (event) => {
      const action = historyAction(event);
      if (!action) return;
      event.preventDefault();
      lab[action]();
    });
    this.#resume();
  }

  /** To be called whenever the figure has settled. */
  judge(facts: Facts): void {
    this.#recordProgress();
    if (showVerdict(this.#figure, facts, this.#round, this.#rounds.length)) this.setSolved(true);
  }

  /** Ticks the lesson in the contents. The tick stays through Reset, and goes with Start again. */
  setSolved(isSolved: boolean): void {
    const entry = document.querySelector(`.contents [href="#${this.#figure.closest("section")?.id}"]`);
    entry?.classList.toggle("done", isSolved);
    this.#solved?.write(isSolved || undefined);
  }

  reset(): void {
    this.#open(START);
    this.#saved.write();
  }

  #open(progress: Progress): void {
    this.#edit(this.#rounds[progress.round]);
    this.#show(progress);
  }

  /** Draws the curve that the student's numbers give, as the figure's sketch. */
  async #drawCurve(): Promise<void> {
    await this.#lab.ready();
    const { scene } = this.#lab;
    scene.view.sketch = sketchOf(this.#figure.dataset.curve as string, this.#fields.numbers, scene);
    this.#edit(scene);
    this.#save();
  }

  #edit(scene: Scene): boolean {
    this.#isEditing = true;
    const isTaken = tryEdit(this.#lab, scene);
    this.#isEditing = false;
    return isTaken;
  }

  #followFigure(): void {
    const { scene } = this.#lab;
    // A sketch drawn by hand is no longer the curve of the typed numbers.
    const texts = String(scene.view.sketch) === this.#sketch ? this.#fields.texts : [];
    this.#show(this.#progressAt.get(JSON.stringify(scene)) ?? { round: this.#round, texts });
  }

  #show({ round, texts }: Progress): void {
    this.#round = round;
    this.#fields.texts = texts;
    this.#save();
  }

  #recordProgress(): Progress {
    const progress = { round: this.#round, texts: this.#fields.texts };
    const { scene } = this.#lab;
    this.#progressAt.set(JSON.stringify(scene), progress);
    this.#sketch = String(scene.view.sketch ?? "");
    return progress;
  }

  #save(): void {
    this.#saved.write({ ...this.#recordProgress(), scene: this.#lab.scene });
  }

  async #resume(): Promise<void> {
    const { round = -1, texts, scene } = this.#saved.read() ?? {};
    const areTexts = Array.isArray(texts) && texts.every((text) => typeof text === "string");
    if (!scene || !areTexts || !Number.isInteger(round) || !this.#rounds[round]) return;
    // Undo may lead back to the opening scene, so its progress is recorded, once its defaults have been filled in.
    if (!(await succeeds(this.#lab.settled()))) return;
    this.#recordProgress();
    if (!this.#edit(scene)) return;
    this.#show({ round, texts });
    if (texts.some(Boolean) && !scene.view?.sketch?.length) this.#drawCurve();
  }
}
