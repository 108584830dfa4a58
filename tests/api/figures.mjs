import { evaluate } from "../../dist/index.js";

const row = ([low, high], count) => Array.from({ length: count }, (_, i) => low + ((high - low) * i) / (count - 1));

export const component = (mean, sd, more) => ({ mean, sd, weight: 1, correlation: 0, ...more });
export const world = (...densities) => densities.map((density) => ({ prior: 0.5, density: [density].flat() }));

/** What the exports take. The scene's fits and components must spell out their settings, as the page's do. */
export function figureOf({ axes = [[-4, 5]], caption = "", fits, view: more, training, decision, ...rest }) {
  const source = rest.data || rest.pair ? {} : { classes: world(component(0, 1), component(2, 1)) };
  const view = { class: 1, axes, overlays: [], caption, ...more };
  const scene = {
    ...source,
    n: 200,
    ...rest,
    training: { priors: null, flip: 0, ...training },
    decision: { loss: null, reject: null, ...decision },
    fits: fits.map((fit) => ({ visible: true, ...fit })),
    view,
  };
  const at =
    axes.length === 1 ? row(axes[0], 240) : row(axes[1], 48).flatMap((x2) => row(axes[0], 48).map((x1) => [x1, x2]));
  return {
    scene,
    report: { ...evaluate(scene, at), at, gaps: fits.map(() => []), unique: fits.map(() => true) },
    titles: fits.map(({ method, name }) => name ?? method),
  };
}

export const histogram = (more) => ({ method: "histogram", width: 1, origin: 0, ...more });
export const polynomial = (degree, more) => ({ method: "polynomial", degree, clip: false, ...more });
export const logistic = (more) => ({ method: "logistic", degree: 1, penalty: 0, passes: null, ...more });
export function kernels(more) {
  return { method: "kernels", centers: row([-2, 3], 11), sigma: Math.sqrt(0.1), constant: false, ridge: 0, ...more };
}
