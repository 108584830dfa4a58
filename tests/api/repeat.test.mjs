import { expect, test } from "@playwright/test";
import { evaluate, repeat } from "../../dist/index.js";

test("bias² and variance add up to the mean distance² over the same seeds", () => {
  const distances = Array.from({ length: 20 }, (_, i) =>
    evaluate({ n: 60, seed: 3 + i }).fits.map((fit) => fit.distance),
  );
  const { fits } = repeat({ n: 60, seed: 3 }, 20);
  expect(fits).toHaveLength(4);
  fits.forEach(({ biasSquared, variance }, fit) => {
    for (const k of [0, 1]) {
      const mean = distances.reduce((sum, run) => sum + run[fit][k] ** 2, 0) / distances.length;
      expect((biasSquared[k] + variance[k]) / mean).toBeCloseTo(1, 4);
    }
  });
});

test("infinite data has no variance", () => {
  const [line] = repeat({ n: "infinite", fits: [{ method: "polynomial" }] }, 10_000).fits;
  expect(line.variance).toEqual([0, 0]);
  expect(Math.sqrt(line.biasSquared[1])).toBeCloseTo(0.1123, 4);
});

test("a bad count, and a scene without a world, are refused by name", () => {
  for (const count of [0, 2.5, 10_001, "400", undefined, Number.NaN]) {
    expect(() => repeat({}, count)).toThrow("The count must be a whole number from 1 to 10,000");
  }
  expect(() => repeat({ data: { x: [0, 1], y: [0, 1] } }, 5)).toThrow("needs a known world");
});
