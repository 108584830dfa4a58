// Worlds like the lecture's, but never the same twice, so that nothing can be tuned to one input.

const SCENE_LIMIT = 100_000;
const between = (low, high) => low + (high - low) * Math.random();

function drawClass(features, k, humps) {
  const point = (first, second) => (features === 1 ? first : [first, second]);
  const part = (hump) => ({
    mean: point(k * between(1.6, 2.2) + hump * between(3.5, 4.5), k * between(0.8, 1.4)),
    sd: point(between(0.9, 1.1), between(0.9, 1.1)),
  });
  return { density: Array.from({ length: humps }, (_, hump) => part(hump)) };
}

/** `n` labelled points, and 1,000 others from the same world with class 1's posterior there. */
export function drawSample(lab, features, n, humps = 1) {
  const classes = [0, 1].map((k) => drawClass(features, k, humps));
  const draw = (n, at) => lab.evaluate({ classes, n, seed: Math.floor(between(0, 2 ** 32)), fits: [] }, at);
  const pieces = Math.ceil(n / SCENE_LIMIT);
  const samples = Array.from({ length: pieces }, () => draw(n / pieces).data);
  const at = draw(1000).data.x;
  const [x, y] = ["x", "y"].map((field) => samples.flatMap((sample) => sample[field]));
  return { features, x, y, at, posterior: draw(0, at).truth.posterior[1] };
}

/** Points in the form that the API takes soonest. */
export function inColumns(points) {
  if (!Array.isArray(points[0])) return Float64Array.from(points);
  return { x1: Float64Array.from(points, ([x1]) => x1), x2: Float64Array.from(points, ([, x2]) => x2) };
}
