// The peers that run in a browser, by job. `prepare` puts a sample into a library's own form, and returns the
// function that is timed: it takes an effort, fits, and gives class 1's output at `at`.

import { installLibraries } from "./install.mjs";
import { tensorFlowPeers } from "./tensorflow.mjs";

const rowsOf = (points) => points.map((point) => [point].flat());
const doubling = (from, count) => Array.from({ length: count }, (_, i) => from * 2 ** i);

const histogram = ({ rollup, mean }) => ({
  name: "d3-array",
  prepare: ({ x, y, at, features }) => {
    const bin = features === 1 ? Math.floor : (point) => 64 * Math.floor(point[0]) + Math.floor(point[1]);
    return () => {
      const frequencies = rollup(y, mean, (_, i) => bin(x[i]));
      const overall = mean(y);
      return at.map((point) => frequencies.get(bin(point)) ?? overall);
    };
  },
});

const polynomial = ({ regressionPoly }) => ({
  name: "d3-regression",
  lineOnly: true,
  prepare: ({ x, y, at }, { degree }) => {
    const pairs = x.map((x, i) => [x, y[i]]);
    // A tiny domain spares it the drawing of a curve.
    return () => at.map(regressionPoly().order(degree).domain([0, 1e-9])(pairs).predict);
  },
});

const logistic = ({ LogisticRegression }) => ({
  name: "js-regression",
  efforts: doubling(10, 7),
  most: 20_000,
  prepare: ({ x, y, at }) => {
    const rows = x.map((point, i) => [point, y[i]].flat());
    const places = rowsOf(at);
    return (iterations) => {
      const model = new LogisticRegression({ alpha: 4, iterations });
      model.fit(rows);
      return places.map((place) => model.transform(place));
    };
  },
});

/** It minimises squared error, which finds the posterior too. */
const network = ({ levenbergMarquardt }) => ({
  name: "ml-levenberg-marquardt",
  efforts: [2, 3, 5, 8, 12, 20],
  most: 2000,
  prepare: ({ x, y, at, features }, { hidden: [units] }) => {
    const rows = rowsOf(x);
    const places = rowsOf(at);
    const stride = features + 2;
    const output = (w, point) => {
      let sum = w[units * stride];
      for (let j = 0; j < units * stride; j += stride) {
        sum += w[j] * Math.tanh(w[j + 1] + w[j + 2] * point[0] + (features > 1 ? w[j + 3] * point[1] : 0));
      }
      return 1 / (1 + Math.exp(-sum));
    };
    const initialValues = Array.from({ length: units * stride + 1 }, (_, i) => 0.5 * Math.sin(i * i));
    // Its points are single numbers, so it is given their indices.
    const data = { x: y.map((_, i) => i), y };
    return (maxIterations) => {
      const options = { initialValues, maxIterations, damping: 1, gradientDifference: 1e-6 };
      const { parameterValues } = levenbergMarquardt(data, (w) => (i) => output(w, rows[i]), options);
      return places.map((place) => output(parameterValues, place));
    };
  },
});

/** It gives classes and not scores, so it agrees if it decides as we do. */
const svm = (SVM) => ({
  name: "libsvm-js",
  most: 2000,
  decidesOnly: true,
  prepare: ({ x, y, at }, { c, sigma }) => {
    const rows = rowsOf(x);
    const places = rowsOf(at);
    return () => {
      const model = new SVM({ cost: c, gamma: 0.5 / sigma ** 2, quiet: true });
      model.train(rows, y);
      const classes = model.predict(places);
      model.free();
      return classes;
    };
  },
});

const mixture = (GMM, efforts) => ({
  name: "gaussian-mixture-model",
  efforts,
  most: 20_000,
  prepare: ({ x, y, at, features }, { components }) => {
    const classes = [0, 1].map((k) => rowsOf(x.filter((_, i) => y[i] === k)));
    const places = rowsOf(at);
    const each = (count, make) => Array.from({ length: count }, (_, i) => make(i));
    const fit = (points, passes) => {
      const model = new GMM({
        // By default it makes room for a million points, which takes longer than the fit.
        bufferSize: points.length,
        weights: each(components, () => 1 / components),
        means: each(components, (part) => each(features, (axis) => (axis === 0 ? 1 + 4 * part : 0.5))),
        covariances: each(components, () => each(features, (i) => each(features, (j) => Number(i === j)))),
      });
      for (const point of points) model.addPoint(point);
      model.runEM(passes);
      return (place) => points.length * model.predict(place).reduce((sum, part) => sum + part);
    };
    return (passes) => {
      const [first, second] = classes.map((points) => fit(points, passes));
      return places.map((place) => 1 / (1 + first(place) / second(place)));
    };
  },
});

export async function browserPeers() {
  const load = await installLibraries();
  const tensorFlow = await tensorFlowPeers(load);
  const GMM = (await load("gaussian-mixture-model")).default;
  return {
    Histogram: [histogram(await load("d3-array"))],
    Quintic: [polynomial(await load("d3-regression"))],
    Kernels: [tensorFlow.kernels],
    Logistic: [logistic((await load("@kobra-dev/js-regression")).default), tensorFlow.logistic],
    Network: [network(await load("ml-levenberg-marquardt"))],
    SVM: [svm(await (await load("libsvm-js")).default)],
    QDA: [mixture(GMM, [1])],
    "Mixtures of 2": [mixture(GMM, doubling(1, 8))],
  };
}
