import type { State } from "./figure.js";
import { words } from "./words.js";

/** The figure in a few sentences, for a screen reader. */
export function summary({ scene, classNames, priors, tableRows, bayesError, fits, sketch }: State): string {
  const { view } = scene;
  const shown = classNames[view.class];
  const source = scene.classes?.map(({ density }, k) => words.summary.class(classNames[k], priors[k], density)) ?? [];
  if (scene.pair) source.push(words.summary.pair(scene.pair.centered.length));
  const sentences = [
    words.summary.subject(shown, view.axes),
    ...source,
    words.summary.sample(tableRows ?? scene.n, scene.points.length),
  ];
  if (view.predictFirst) return [...sentences, words.summary.hidden].join(" ");

  if (bayesError) sentences.push(words.summary.bayesError(bayesError));
  if (sketch) sentences.push(words.summary.scores(words.sketch, sketch));
  fits.forEach(({ title, scores, notices }, i) => {
    if (!scene.fits[i].visible) return;
    sentences.push(words.summary.scores(title, scores), ...notices.map((notice) => notice.message));
  });
  return sentences.join(" ");
}
