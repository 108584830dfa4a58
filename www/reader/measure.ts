import { newQueue } from "../core/queue.js";
import type { PosteriorLab, Scene, ScreenReport } from "../element/index.js";
import { type Measure, type Measured, remembering } from "../worksheet/facts.js";

let lab: PosteriorLab | undefined;
const inTurn = newQueue();

async function run(written: Scene): Promise<Measured> {
  const { predictFirst = false, experiment = null } = written.view ?? {};
  lab ??= document.createElement("posterior-lab");
  // The element withholds a hidden answer, and would wait for an experiment.
  lab.scene = { ...written, view: { ...written.view, predictFirst: false, experiment: null } };
  await lab.settled();
  const { scene } = lab;
  const { data: _, at, ...report } = lab.report as ScreenReport;
  return { scene: { ...scene, view: { ...scene.view, predictFirst, experiment } }, report, at };
}

/** Runs scenes in turn, in an element that is in no page. That works in slices, and needs no second copy of the core. */
export const measureInElement: Measure = remembering((scene) => inTurn(() => run(scene)));
