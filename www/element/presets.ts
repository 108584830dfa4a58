import type { Gaussian, Point, Scene } from "../core/scene.js";

type Part = Partial<Gaussian>;

export interface Preset {
  name: string;
  /** Its `fits` are those that make its point. They and any others on screen are suited to its scale. */
  scene: Scene;
}

const part = (mean: Point, sd: Point = Array.isArray(mean) ? [1, 1] : 1, more: Part = {}): Part => ({
  mean,
  sd,
  ...more,
});
const even = (...densities: Part[][]): Scene["classes"] =>
  densities.map((density) => ({ prior: 1 / densities.length, density }));
const round = (sd: number, ...means: Point[]): Part[] => means.map((mean) => part(mean, [sd, sd]));

const lectureAxis: Scene["view"] = { axes: [[-4, 5]] };
const ripleySpread = Math.sqrt(0.03);

export const PRESETS: Record<string, Preset[]> = {
  "On a line": [
    { name: "Two equal Gaussians", scene: { classes: even([part(0)], [part(2)]) } },
    {
      name: "Unequal priors",
      scene: {
        classes: [
          { prior: 0.8, density: [part(0)] },
          { prior: 0.2, density: [part(2)] },
        ],
        view: lectureAxis,
      },
    },
    { name: "Unequal spreads", scene: { classes: even([part(0, 0.6)], [part(1, 1.5)]), view: lectureAxis } },
    {
      name: "Two humps",
      scene: { classes: even([part(-1.6, 0.6), part(2.6, 0.6)], [part(0.5, 0.9)]), view: lectureAxis },
    },
    { name: "Well separated", scene: { classes: even([part(-1.5, 0.6)], [part(2.5, 0.6)]), view: lectureAxis } },
  ],
  "Densities or probabilities": [
    {
      name: "Means 3 apart",
      scene: {
        classes: even([part(-1)], [part(2)]),
        n: 40,
        fits: [{ method: "logistic" }, { method: "implicit-pair", components: 1 }],
      },
    },
    {
      name: "An implicit pair",
      scene: {
        pair: {
          centered: [
            part(-2.5, 0.6, { weight: 0.25 }),
            part(0.8, 0.4, { weight: 0.55 }),
            part(2.2, 0.35, { weight: 0.2 }),
          ],
          w: 1.5,
          w0: -1,
        },
        fits: [{ method: "logistic" }, { method: "mixture" }, { method: "implicit-pair" }],
        view: { axes: [[-5, 4]] },
      },
    },
  ],
  "More classes": [
    {
      name: "Three in a row",
      scene: {
        classes: even([part(-3)], [part(0)], [part(3)]),
        n: 300,
        fits: [{ method: "polynomial" }, { method: "logistic" }],
      },
    },
  ],
  "In the plane": [
    {
      name: "Shared covariance",
      scene: {
        classes: even([part([0, 0], [1, 1], { correlation: -0.4 })], [part([1.8, 1], [1, 1], { correlation: -0.4 })]),
      },
    },
    {
      name: "Different covariances",
      scene: {
        classes: even(
          [part([0, 0], [1.1, 1.4], { correlation: 0.5 })],
          [part([1.6, 0.4], [0.9, 0.6], { correlation: -0.3 })],
        ),
      },
    },
    { name: "XOR", scene: { classes: even(round(0.6, [-1, -1], [1, 1]), round(0.6, [-1, 1], [1, -1])) } },
    // B. D. Ripley, "Neural networks and related methods for classification", 1994.
    {
      name: "Ripley’s mixture",
      scene: {
        classes: even(round(ripleySpread, [-0.7, 0.3], [0.3, 0.3]), round(ripleySpread, [-0.3, 0.7], [0.4, 0.7])),
      },
    },
    {
      name: "Five classes",
      scene: {
        classes: even(
          ...(
            [
              [0, 2],
              [1.9, 0.6],
              [1.2, -1.6],
              [-1.2, -1.6],
              [-1.9, 0.6],
            ] as Point[]
          ).map((mean) => round(0.8, mean)),
        ),
        n: 500,
      },
    },
  ],
};
