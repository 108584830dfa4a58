import type { Readout } from "../generated/core.js";
import { words } from "../words/element.js";

/** The figure in a few sentences, for a screen reader. */
export function summary(readout: Readout): string {
  const { scene, classNames, featureNames, priors, tableRows, sampleSize } = readout;
  const { view } = scene;
  const shown = classNames[view.class];
  const source = scene.classes?.map(({ density }, k) => words.summary.class(classNames[k], priors[k], density)) ?? [];
  if (scene.pair) source.push(words.summary.pair(scene.pair.centered.length));
  const sentences = [words.summary.subject(shown, featureNames, view.axes), ...source];
  if (scene.n === "infinite" && tableRows === null) sentences.push(words.summary.infinite);
  else if (scene.fits.length > 0) sentences.push(words.summary.sample(sampleSize, scene.points.length));
  return [...sentences, results(readout)].join(" ");
}

/** What is said aloud after each change, once the fits have caught up with it. */
export function announcement(readout: Readout): string {
  const isDue = readout.revision > 0 && readout.pointer !== "dragging" && readout.fits.every((fit) => fit.current);
  return isDue ? results(readout, false) : "";
}

function results({ scene, columns, exact, description, fits, sketch }: Readout, isFull = true): string {
  if (scene.view.predictFirst) return words.summary.hidden;
  const sentences: string[] = [];

  if (exact?.length) sentences.push(words.summary.bayesError(exact[1]), isFull ? description : "");
  if (sketch) sentences.push(words.summary.scores(words.sketch, columns, sketch));
  fits.forEach(({ title, scores, description, notices }, i) => {
    if (!scene.fits[i].visible) return;
    sentences.push(words.summary.scores(title, columns, scores));
    if (isFull) sentences.push(description, ...notices.map((notice) => notice.message));
  });
  return sentences.filter(Boolean).join(" ");
}
