import { isDeciding, questionOf } from "../core/scene.js";
import type { Readout } from "../generated/core.js";
import { words } from "../words/element.js";
import { THRESHOLD } from "./controls/losses.js";
import type { Figure } from "./figure.js";

/** The figure in a few sentences, for a screen reader. */
export function summary(figure: Figure): string {
  const { readout } = figure;
  const { scene, classNames, featureNames, priors, trainingPriors, tableRows, sampleSize } = readout;
  const { view } = scene;
  const shown = classNames[view.class];
  const source = scene.classes?.map(({ density }, k) => words.summary.class(classNames[k], priors[k], density)) ?? [];
  if (scene.pair) source.push(words.summary.pair(scene.pair.centered.length));
  const sentences = [words.summary.subject(shown, featureNames, view.axes), ...source];
  if (scene.n === "infinite" && tableRows === null) sentences.push(words.summary.infinite);
  else if (scene.fits.length > 0) sentences.push(words.summary.sample(sampleSize, scene.points.length));
  if (trainingPriors) sentences.push(words.summary.trainingPriors(classNames, trainingPriors));
  if (scene.training.flip > 0) sentences.push(words.summary.flip(scene.training.flip));
  if (isDeciding(view)) sentences.push(...rule(figure));
  return [...sentences, results(readout)].join(" ");
}

/** The losses, and the threshold that follows from them. */
function rule(figure: Figure): string[] {
  const { scene, losses, classNames } = figure.readout;
  const { reject } = scene.decision;
  return [
    ...losses.map((row, k) => words.summary.losses(classNames[k], classNames, row)),
    ...(reject === null ? [] : [words.summary.reject(reject)]),
    ...figure.fields(THRESHOLD).values.map((value) => words.summary.threshold(classNames[scene.view.class], value)),
  ];
}

/** What is said aloud after each change, once the fits have caught up with it. */
export function announcement(readout: Readout): string {
  const isDue = readout.revision > 0 && readout.pointer !== "dragging" && readout.fits.every((fit) => fit.current);
  return isDue ? results(readout, false) : "";
}

function results({ scene, columns, exact, description, fits, sketch, confusion }: Readout, isFull = true): string {
  if (scene.view.predictFirst) return words.summary.hidden;
  const sentences: string[] = [];
  // Scores that a teacher has taken off the screen may be the answers to a question.
  const score = (sentence: string): string => (scene.view.panels.includes("scores") ? sentence : "");

  if (exact?.length) {
    const best = ["decide", "calibrate"].includes(questionOf(scene.view))
      ? words.summary.scores(words.exact, columns, exact)
      : words.summary.bayesError(exact[1]);
    sentences.push(score(best), isFull ? description : "");
  }
  if (sketch) sentences.push(score(words.summary.scores(words.sketch, columns, sketch)));
  fits.forEach(({ title, scores, description, notices }, i) => {
    if (!scene.fits[i].visible) return;
    sentences.push(score(words.summary.scores(title, columns, scores)) || `${title}.`);
    if (isFull) sentences.push(description, ...notices.map((notice) => notice.message));
  });
  if (isFull) sentences.push(score(confusion));
  return sentences.filter(Boolean).join(" ");
}
