// What the lessons say of their figures: for the sample on the page, and where it matters for the median of many.

import { expect, test } from "@playwright/test";
import { evaluate, repeat } from "../../dist/index.js";
import {
  challengeOf,
  cost,
  distance,
  errors,
  excessErrors,
  GRID,
  gap,
  holds,
  median,
  miscalibration,
  output,
  phrasesOf,
  posterior,
  sum,
  withFit,
  withMeans,
  withThreshold,
} from "./scenes.mjs";

test("1: priors move the crossing, distance steepens the curve, and the wider class wins on both sides", () => {
  const { rare, apart, wide } = phrasesOf("posterior");
  expect(posterior(rare, [1 + Math.log(9) / 2])[0]).toBeCloseTo(0.5, 9);
  expect(posterior(apart, [1.5])[0]).toBeGreaterThan(posterior({}, [1.5])[0]);
  expect(posterior(wide, [-3, 0, 3]).map(Math.round)).toEqual([1, 0, 1]);
  for (const mu of [2, 3, -1]) {
    const sigmoid = GRID.map((x) => 1 / (1 + Math.exp(-(mu * x - mu ** 2 / 2))));
    expect(gap(posterior(withMeans({}, 0, mu), GRID), sigmoid)).toBeLessThan(1e-12);
  }
});

test("2: wide bins suffer bias and narrow ones variance, which alone data cures", () => {
  const { unit, wide, narrow, biased, varying, plenty, stuck } = phrasesOf("counting");
  expect(sum(evaluate(unit).data.y)).toBe(100);
  holds(unit, distance, 0.08, 0.11);
  for (const scene of [wide, narrow, stuck]) holds(scene, distance, 0.19, 0.27);
  holds(plenty, distance, 0.015, 0.025);
  const biasShare = (scene) => {
    const [{ biasSquared, variance }] = repeat(scene, 200).fits;
    return biasSquared[1] / (biasSquared[1] + variance[1]);
  };
  expect(biasShare(biased)).toBeGreaterThan(0.9);
  expect(biasShare(varying)).toBeLessThan(0.15);
});

test("2: ten times the data affords bins about half as wide", () => {
  const widths = [0.1, 0.15, 0.2, 0.25, 0.33, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 1.3];
  const best = (n) => {
    const runs = repeat({ n, fits: widths.map((width) => ({ method: "histogram", width })) }, 100).fits;
    const risks = runs.map(({ biasSquared, variance }) => biasSquared[1] + variance[1]);
    return widths[risks.indexOf(Math.min(...risks))];
  };
  expect(Math.abs(best(2000) / best(200) - 0.5)).toBeLessThan(0.15);
});

test("3: the quintic beats the line, clipping helps again, and degree 15 flies off", () => {
  const { line, quintic, clipped, wild } = phrasesOf("least-squares");
  holds(line, distance, 0.105, 0.125);
  holds(quintic, distance, 0.045, 0.08);
  holds(clipped, distance, 0.025, 0.045);
  expect(output(quintic, [-4])[0]).toBe(Math.min(...output(quintic, GRID)));
  expect(output(quintic, [-4])[0]).toBeLessThan(-1);
  holds(wild, (scene) => Math.min(...output(scene, [-4, 5]).map(Math.abs)), 10, Infinity);

  const humps = { ...challengeOf("least-squares"), n: "infinite" };
  for (const degree of [2, 4, 6]) {
    expect(distance(withFit(humps, { degree: degree + 1 }))).toBeCloseTo(distance(withFit(humps, { degree })), 4);
  }
});

test("4: the training error flatters, then closes in on noise + distance², and the family sets a floor", () => {
  const { few, some, many, infinite, richer } = phrasesOf("why");
  const trueError = (scene) => evaluate(scene).truth.noise[1] + distance(scene) ** 2;
  const flattery = (scene) => trueError(scene) - cost(scene) / scene.n;
  holds(few, flattery, 0.02, Infinity);
  expect(Math.abs(flattery(some))).toBeLessThan(flattery(few) / 2);
  expect(Math.abs(flattery(many))).toBeLessThan(0.004);
  expect(distance(infinite)).toBeCloseTo(0.0546, 3);
  expect(distance(richer)).toBeLessThan(0.02);

  const near = challengeOf("why");
  const far = withMeans(near, 0, 4);
  expect(distance(near) ** 2 / trueError(near)).toBeLessThan(0.11);
  expect(trueError(far)).toBeLessThan(trueError(near));
  expect(distance(far)).toBeGreaterThan(distance(near));
});

test("5: easy points ruin the line's probabilities, and neither its decisions nor the sigmoid", () => {
  const { clean, easy } = phrasesOf("outliers");
  holds(clean, (scene) => distance(scene, 1), 0.015, 0.035);
  holds(easy, distance, 0.34, 0.38);
  holds(easy, excessErrors, -1e-6, 0.003);
  expect(gap(output(easy, GRID, 1), output(clean, GRID, 1))).toBeLessThan(1e-6);
  const [at100] = output(clean, [100]);
  expect(Math.abs(at100 - 25)).toBeLessThan(2);
  // To give up is to say ½ everywhere, which costs ¼ a point.
  expect((at100 - 1) ** 2).toBeGreaterThan(10 * (200 / 4));
});

test("5: a mislabelled point hurts cross-entropy ever more, and squared error hardly", () => {
  const { near, far, farthest } = phrasesOf("outliers");
  holds(near, distance, 0.045, 0.085);
  holds(far, distance, 0.11, 0.17);
  holds(farthest, distance, 0.33, 0.39);
  for (const scene of [near, far, farthest]) holds(scene, (scene) => distance(scene, 1), 0, 0.06);
});

test("6: the fall to zero is for lack of kernels, and a stray one blows up", () => {
  const { eleven, infinite, more, stray } = phrasesOf("kernels");
  for (const scene of [eleven, infinite]) expect(output(scene, [4.2])[0]).toBeLessThan(0.01);
  holds(eleven, distance, 0.18, 0.22);
  expect(distance(more)).toBeLessThan(0.09);
  expect(distance({ ...more, n: "infinite" })).toBeLessThan(0.09);
  expect(Math.max(...evaluate(stray).data.x)).toBeLessThan(4.5);
  holds(stray, (scene) => output(scene, [5])[0], 2, Infinity);
  expect(output(withFit(stray, { ridge: 0.1 }), [5])[0]).toBeLessThan(1.5);
  expect(cost(stray)).toBeLessThan(cost(eleven));
  expect(Math.min(...evaluate(challengeOf("kernels")).data.x)).toBeGreaterThan(-2.5);
});

test("6: the SVM's support gathers at the boundary, and it decides well but needs calibrating", () => {
  const { raw, calibrated } = phrasesOf("kernels");
  const shareAtBoundary = (scene) => {
    const { x, y } = evaluate(scene).data;
    // A support vector is on or inside the margin, where the output is no further out than its target.
    const support = output(scene, x).flatMap((g, i) => ((y[i] ? g < 1.001 : g > -0.001) ? [x[i]] : []));
    return support.filter((at) => Math.abs(at - 2) < 1).length / support.length;
  };
  holds(raw, shareAtBoundary, 0.7, 1.01);
  const { x } = evaluate(raw).data;
  const [left, right] = output(raw, [Math.min(...x), Math.max(...x)]);
  expect(left).toBeCloseTo(0, 2);
  expect(right).toBeCloseTo(1, 2);
  holds(raw, excessErrors, -1e-6, 0.003);
  holds(raw, distance, 0.2, 0.5);
  holds(calibrated, distance, 0, 0.04);
});

test("7: two costs follow the posterior and two make a step, with much the same errors", () => {
  const { squared, entropy, absolute, hinge } = phrasesOf("costs");
  for (const scene of [squared, entropy]) holds(scene, distance, 0, 0.065);
  for (const scene of [absolute, hinge]) {
    holds(scene, distance, 0.14, 0.24);
    // The posterior is 0.88 at x = 2, and 0.12 at x = 0.
    holds(scene, (scene) => output(scene, [2])[0] - output(scene, [0])[0], 0.92, 1.1);
  }
  for (const scene of [squared, entropy, absolute, hinge]) holds(scene, excessErrors, -1e-6, 0.015);
});

test("7: squared error is calibrated, and absolute error's certainty is wrong one time in six", () => {
  const { squared, absolute } = phrasesOf("costs");
  const fresh = evaluate({ n: 20_000, seed: 99, fits: [] }).data;
  const shareOfClass1 = (scene, low, high) => {
    const labels = output(scene, fresh.x).flatMap((g, i) => (g >= low && g <= high ? [fresh.y[i]] : []));
    return sum(labels) / labels.length;
  };
  for (const low of [0, 0.2, 0.4, 0.6, 0.8]) {
    expect(Math.abs(shareOfClass1(squared, low, low + 0.2) - (low + 0.1))).toBeLessThan(0.1);
  }
  expect(Math.abs(shareOfClass1(absolute, 0.9, 1) - 5 / 6)).toBeLessThan(0.025);
});

test("7: a constant is calibrated, and no better than a coin", () => {
  const constant = { fits: [{ method: "polynomial", degree: 0 }] };
  expect(gap(output(constant, [-2, 4]), [0.5, 0.5])).toBeLessThan(1e-9);
  expect(miscalibration(constant)).toBeLessThan(1e-6);
  expect(errors(constant)).toBeCloseTo(0.5, 6);
});

test("8: the Gaussian pair is LDA", () => {
  const { gaussian, forever } = phrasesOf("densities");
  expect(gap(output(gaussian, GRID, 1), output({ ...gaussian, fits: forever.fits }, GRID, 1))).toBeLessThan(1e-6);
});

test("8: a true assumption is worth about as much data again, and a false one is wrong for ever", () => {
  const { gaussian, lump, forever } = phrasesOf("densities");
  const risks = repeat({ ...gaussian, n: 1000 }, 1000).fits.map((fit) => fit.biasSquared[1] + fit.variance[1]);
  // Distance² falls as 1/n, so the ratio of risks is the ratio of sample sizes.
  expect(Math.abs(risks[0] / risks[1] - 2)).toBeLessThan(0.25);
  expect(gap(posterior(lump, GRID), posterior(gaussian, GRID))).toBeLessThan(0.05);
  expect(distance(forever, 0)).toBeLessThan(0.0005);
  expect(distance(forever, 1)).toBeGreaterThan(0.12);

  const home = structuredClone(forever);
  home.classes[1].density[1].mean = 2;
  expect(distance(home, 1)).toBeLessThan(0.001);
  holds(challengeOf("densities"), (scene) => distance(scene, 0) - distance(scene, 1), 0, 1);
});

test("9: every centered density gives lesson 1's posterior, and more components approach logistic regression", () => {
  const { one, two, three } = phrasesOf("implicit-pairs");
  const logistic = { n: "infinite", fits: [{ method: "logistic" }] };
  for (const scene of [one, two, three]) {
    expect(gap(posterior(scene, GRID), posterior({}, GRID))).toBeLessThan(1e-9);
    expect(distance({ ...scene, ...logistic })).toBeLessThan(1e-4);
  }
  expect(evaluate(one).truth.bayesError).toBeCloseTo(evaluate({}).truth.bayesError, 6);

  const fromLogistic = (components) => (seed) => {
    const scene = { ...three, seed, n: 400, fits: [{ method: "implicit-pair", components }, { method: "logistic" }] };
    return gap(output(scene, GRID, 0), output(scene, GRID, 1));
  };
  expect(median(fromLogistic(4), 11)).toBeLessThan(median(fromLogistic(1), 11) / 3);
});

test("10: lines mask the middle class yet sum to one, softmax finds it, and kernels' sum collapses", () => {
  const { lines, softmax, kernels, innocent } = phrasesOf("more-classes");
  holds(lines, errors, 0.31, 0.35);
  holds(softmax, (scene) => excessErrors(scene, 1), -1e-6, 0.008);
  expect(gap(output(lines, [-6, 0, 6]), [1 / 3, 1 / 3, 1 / 3])).toBeLessThan(0.04);
  expect(output(softmax, [-3, 0, 3], 1).map(Math.round)).toEqual([0, 1, 0]);

  const total = (scene, x, fit = 0) => sum(evaluate(scene, [x]).fits[fit].outputs.flat());
  for (const x of [-6, -1, 6]) {
    expect(total(innocent, x)).toBeCloseTo(1, 9);
    expect(total(softmax, x, 1)).toBeCloseTo(1, 9);
  }
  for (const x of [-5.5, 5.5]) expect(total(kernels, x)).toBeLessThan(0.05);
  holds(challengeOf("more-classes"), errors, 0.28, 0.36);
});

test("11: a costly miss moves the threshold to a sixth, for more errors and less harm", () => {
  const { equal, costly } = phrasesOf("decisions");
  const [[[, fewAlarms], [manyMisses]], [[, alarms], [misses]]] = [equal, costly].map(
    (scene) => evaluate(scene).truth.confusion,
  );
  // The posterior is a sixth at 1 − ln(5) / 2, which is 1.8047 spreads under the mean of the ill.
  expect(misses).toBeCloseTo(0.03556 / 2, 4);
  expect(alarms + misses).toBeGreaterThan(fewAlarms + manyMisses);
  expect(alarms + 5 * misses).toBeLessThan(fewAlarms + 5 * manyMisses);
});

test("11: the flattened line has the sigmoid's AUC, and its risk only close to one half", () => {
  const { harmless, harmful, ranked } = phrasesOf("decisions");
  const excessRisk = (scene) =>
    evaluate(scene)
      .fits.map(({ risk }) => risk)
      .reduce((line, sigmoid) => line - sigmoid);
  holds(harmless, excessRisk, -0.003, 0.003);
  holds(harmful, excessRisk, 0.18, 0.21);
  for (const t of [0.2, 0.45, 0.55, 0.8]) expect(excessRisk(withThreshold(harmless, t))).toBeGreaterThan(0.1);
  const [line, sigmoid] = evaluate(ranked).fits;
  expect(line.confusion[0][1] + line.confusion[1][1]).toBeCloseTo(1, 6);
  expect(line.auc[1]).toBeCloseTo(sigmoid.auc[1], 5);
});

test("11: a cheaper second opinion takes more cases, and leaves fewer mistakes", () => {
  const { doubt, cheap } = phrasesOf("decisions");
  const [some, most] = [doubt, cheap].map((scene) => {
    const [healthy, ill] = evaluate(scene).truth.confusion;
    return { passedOn: healthy[2] + ill[2], mistakes: healthy[1] + ill[0] };
  });
  // The posterior is between 0.2 and 0.8 within ln(2) of the boundary: Φ(1.693) − Φ(0.307).
  expect(some.passedOn).toBeCloseTo(0.3343, 3);
  expect(some.mistakes).toBeLessThan(0.05);
  expect(Math.abs(1 - most.passedOn - 1 / 3)).toBeLessThan(0.01);
  expect(most.mistakes).toBeLessThan(0.01);
});

test("12 and the conclusion: a balanced fit is wrong at 2% for ever, and its 0.83 is 0.09", () => {
  const { balanced, plenty, corrected } = phrasesOf("shift");
  holds(balanced, (scene) => gap(output(scene, GRID), posterior({}, GRID)), 0, 0.08);
  holds(balanced, distance, 0.28, 0.35);
  expect(distance(plenty)).toBeGreaterThan(0.3);
  expect(errors(plenty)).toBeGreaterThan(0.15);
  holds(corrected, distance, 0, 0.015);

  const at = [1 + Math.log(0.83 / 0.17) / 2];
  expect(output(plenty, at)[0]).toBeCloseTo(0.83, 4);
  expect(posterior(plenty, at)[0]).toBeCloseTo(0.09, 2);
  expect(output(withFit(plenty, { adjust: true }), at)[0]).toBeCloseTo(0.09, 2);
});

test("12: flipped labels squeeze the posterior for ever, and spare the decisions", () => {
  const { clean, noisy, forever } = phrasesOf("shift");
  holds(clean, distance, 0, 0.03);
  holds(noisy, distance, 0.11, 0.16);
  expect(distance(forever)).toBeGreaterThan(0.12);
  for (const scene of [clean, noisy]) holds(scene, excessErrors, -1e-6, 0.003);
  const middles = [-1.05, 0.55, 1.05, 3.05];
  const counted = output({ ...forever, fits: [{ method: "histogram", width: 0.1 }] }, middles);
  expect(
    gap(
      counted,
      posterior(forever, middles).map((q) => 0.85 * q + 0.15 * (1 - q)),
    ),
  ).toBeLessThan(0.002);
});

test("12: when the cases move, the posterior and the fits stay, and only the fit of the wrong shape suffers", () => {
  const { home, away } = phrasesOf("shift");
  expect(gap(posterior(home, GRID), posterior(away, GRID))).toBeLessThan(1e-9);
  for (const fit of [0, 1]) expect(gap(output(home, GRID, fit), output(away, GRID, fit))).toBeLessThan(1e-6);

  const drawnAtHome = (seed) => {
    const { x, y } = evaluate({ pair: home.pair, n: 40, seed, fits: [] }).data;
    return x.map((x, i) => ({ x: Math.round(10 * x) / 10 + 0, class: y[i] }));
  };
  expect(home.points).toEqual(drawnAtHome(1));
  const trainedAtHome = (fit) => (scene) => distance({ ...scene, points: drawnAtHome(scene.seed ?? 1) }, fit);
  holds(home, trainedAtHome(0), 0, 0.1);
  holds(away, trainedAtHome(0), 0.6, 1.2);
  holds(home, trainedAtHome(1), 0, 0.08);
  holds(away, trainedAtHome(1), 0, 0.01);
});

test("13: a tree is too coarse, then close, then fits its sample exactly and is far off", () => {
  const { stump, small, grown } = phrasesOf("trees");
  holds(stump, distance, 0.14, 0.17);
  holds(small, distance, 0.06, 0.1);
  holds(grown, distance, 0.3, 0.36);
  expect(cost(grown)).toBe(0);
  expect(new Set(output(grown, GRID))).toEqual(new Set([0, 1]));
});

test("13: a tree's cut is the one of least squared error", () => {
  const { stump } = phrasesOf("trees");
  const { x, y } = evaluate(stump).data;
  const spread = (targets) => sum(targets) * (1 - sum(targets) / (targets.length || 1));
  const costs = x.map((cut) => spread(y.filter((_, i) => x[i] < cut)) + spread(y.filter((_, i) => x[i] >= cut)));
  expect(cost(stump)).toBeCloseTo(Math.min(...costs), 6);
});

test("13: averaging deep trees helps only so far, and larger leaves do the rest", () => {
  const { forest, leafy } = phrasesOf("trees");
  holds(forest, distance, 0.21, 0.27);
  expect(distance(withFit(forest, { trees: 1000 }))).toBeGreaterThan(distance(forest) - 0.005);
  holds(leafy, distance, 0, 0.06);
});

test("13: a map mends timid boosting, and not the deep forest's order", () => {
  const { timid, platt, isotonic, forest, beyond } = phrasesOf("trees");
  const auc = (scene) => evaluate(scene).fits[0].auc[1];
  expect(
    gap(
      output(timid, GRID),
      GRID.map(() => 0.5),
    ),
  ).toBeLessThan(0.2);
  holds(timid, auc, 0.9, 1);
  holds(timid, distance, 0.2, 0.25);
  for (const scene of [platt, isotonic]) holds(scene, distance, 0, 0.08);
  expect(miscalibration(beyond)).toBeLessThan(miscalibration(forest) / 2);
  expect(distance(beyond)).toBeGreaterThan(0.16);
  for (const scene of [forest, beyond]) expect(auc(scene)).toBeLessThan(0.88);
});
