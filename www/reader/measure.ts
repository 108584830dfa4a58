import type { ScreenReport } from "../element/index.js";
import { type Measure, remembering } from "../worksheet/facts.js";

/** Runs a scene in an element that is in no page. It works in slices, and needs no second copy of the core. */
export const measureInElement: Measure = remembering(async (written) => {
  const lab = document.createElement("posterior-lab");
  const { predictFirst = false, experiment = null } = written.view ?? {};
  // The element withholds a hidden answer, and would wait for an experiment.
  lab.scene = { ...written, view: { ...written.view, predictFirst: false, experiment: null } };
  await lab.settled();
  const { scene } = lab;
  const { data: _, at, ...report } = lab.report as ScreenReport;
  // This gives its memory back.
  lab.disconnectedCallback();
  return { scene: { ...scene, view: { ...scene.view, predictFirst, experiment } }, report, at };
});
