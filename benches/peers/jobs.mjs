// What is timed. A peer agrees if its class 1 output is within `tolerance` of ours, as a root mean square.
// Fits with local optima have no tolerance: there a peer must come within 1.1 times our distance from the posterior.
// An iterative peer is stopped as soon as it agrees, while we run to the end. A job with `passes` gets a second row,
// in which we are stopped in the same way.

const steps = (from, step, count) => Array.from({ length: count }, (_, i) => from + i * step);
const grid = steps(-1, 0.9, 5).flatMap((x1) => steps(-1, 0.8, 5).map((x2) => [x1, x2]));

const kernels = (features) =>
  features === 1
    ? { method: "kernels", centers: steps(-2, 0.5, 11), sigma: Math.sqrt(0.1) }
    : { method: "kernels", centers: grid, sigma: 0.6 };

const boosting = () => ({ method: "boosting", rounds: 100, depth: 2, rate: 0.1 });

export const JOBS = [
  { name: "Histogram", tolerance: 1e-9, method: () => ({ method: "histogram", width: 1, origin: 0 }) },
  { name: "Quintic", tolerance: 1e-6, method: () => ({ method: "polynomial", degree: 5 }) },
  // TensorFlow.js computes in single precision.
  { name: "Kernels", tolerance: 1e-3, method: kernels },
  { name: "Logistic", tolerance: 1e-3, method: () => ({ method: "logistic" }) },
  {
    name: "Network",
    passes: [2, 3, 5, 10, 15, 25, 40, 60, 100, 200, 400, 100_000],
    method: () => ({ method: "network", hidden: [8], cost: "cross-entropy", decay: 0.1 }),
  },
  { name: "SVM", tolerance: 5e-3, method: () => ({ method: "svm", c: 1, sigma: 1, calibrate: false }) },
  // The folds differ, and with them the sigmoid.
  { name: "Calibrated SVM", tolerance: 0.04, method: () => ({ method: "svm", c: 1, sigma: 1, calibrate: true }) },
  { name: "Parzen", tolerance: 1e-6, method: () => ({ method: "parzen", sigma: 0.4 }) },
  { name: "QDA", tolerance: 1e-4, method: () => ({ method: "mixture", components: 1 }) },
  { name: "LDA", tolerance: 1e-4, method: () => ({ method: "mixture", covariance: "shared" }) },
  { name: "Naive Bayes", tolerance: 1e-4, method: () => ({ method: "mixture", covariance: "diagonal" }) },
  { name: "Mixtures of 2", humps: 2, tolerance: 5e-3, method: () => ({ method: "mixture", components: 2 }) },
  // One component is linear discriminant analysis. No library fits more, so that row shows our time alone.
  { name: "Gaussian pair", tolerance: 1e-4, method: () => ({ method: "implicit-pair", components: 1 }) },
  { name: "Implicit pair of 3", humps: 2, method: () => ({ method: "implicit-pair", components: 3 }) },
  { name: "15 neighbors", tolerance: 1e-9, method: () => ({ method: "neighbors", k: 15, scale: 1 }) },
  // scikit-learn breaks ties between splits at random, and splits in single precision.
  { name: "Tree", tolerance: 0.1, method: () => ({ method: "tree", depth: 3 }) },
  // The bootstrap samples differ. On many more points than `most`, so large a forest is refused.
  { name: "Forest", tolerance: 0.06, most: 100_000, method: () => ({ method: "forest", trees: 100 }) },
  { name: "Boosting", tolerance: 0.06, method: boosting },
  // These peers round each feature to 255 values, and so fit another model. They are reported, and not held to the goal.
  { name: "Boosting, against binned", tolerance: 0.15, method: boosting },
];
