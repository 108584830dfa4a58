// TensorFlow.js on its wasm backend. It has no solver, so ml-matrix takes the small systems.

export async function tensorFlowPeers(load) {
  const tf = (await load("@tensorflow/tfjs-core")).default;
  const { solve } = await load("ml-matrix");
  await load("@tensorflow/tfjs-backend-wasm");
  await tf.setBackend("wasm");

  const columns = (points) => {
    const values = Float32Array.from(points.flat());
    return () => tf.tensor2d(values, [points.length, values.length / points.length]);
  };
  /** (A′B)⁻¹ A′t */
  const solved = (a, b, t) =>
    tf.tensor2d(solve(...[b, t].map((right) => tf.matMul(a, right, true).arraySync())).to2DArray());

  const kernels = {
    name: "TensorFlow.js",
    prepare: ({ x, y, at }, method) => {
      const [points, targets, places, centers] = [x, y, at, method.centers].map(columns);
      const basis = (points) => {
        const middles = tf.unstack(centers(), 1);
        const squares = tf.split(points, middles.length, 1).map((x, axis) => tf.squaredDifference(x, middles[axis]));
        return tf.exp(tf.mul(tf.addN(squares), -0.5 / method.sigma ** 2));
      };
      return () =>
        tf.tidy(() => {
          const design = basis(points());
          return tf.matMul(basis(places()), solved(design, design, targets())).dataSync();
        });
    },
  };

  const logistic = {
    name: "TensorFlow.js",
    efforts: [3, 4, 5, 6, 7, 8],
    prepare: ({ x, y, at, features }) => {
      const withOne = (points) => points.map((point) => [1, point].flat());
      const [points, targets, places] = [withOne(x), y, withOne(at)].map(columns);
      return (steps) =>
        tf.tidy(() => {
          const design = points();
          const t = targets();
          let weights = tf.zeros([features + 1, 1]);
          for (let step = 0; step < steps; step++) {
            const p = tf.sigmoid(tf.matMul(design, weights));
            weights = tf.add(weights, solved(design, tf.mul(design, tf.sub(p, tf.square(p))), tf.sub(t, p)));
          }
          return tf.sigmoid(tf.matMul(places(), weights)).dataSync();
        });
    },
  };
  return { kernels, logistic };
}
