import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { importSource } from "../../scripts/steps/source.mjs";

const { stepped, typedNumber } = await importSource("core/number.ts");

test("a typed number may have a true minus, a decimal comma, a fraction or a percent sign", () => {
  const typed = { "−2": -2, "-4,5": -4.5, "-9/2": -4.5, " 1 / 4 ": 0.25, "0,125": 0.125, "1.250": 1.25, "2%": 0.02 };
  Object.assign(typed, { "1e-3": 0.001, "+.5": 0.5, "20 000": 20_000, "1,000,000": 1e6, "−1,5/−3": 0.5 });
  for (const [text, value] of Object.entries(typed)) expect(typedNumber(text), text).toBe(value);
});

test("what is no number, or could be two, is refused with the cause", () => {
  for (const text of ["abc", "1/0", "1/2/3", "1 1/2", "-", "$5", "1..2", "0x10", "1e999", "2^3"]) {
    expect(() => typedNumber(text), text).toThrow(`“${text}” is not a number.`);
  }
  expect(() => typedNumber(" ")).toThrow("needs a number");
  expect(() => typedNumber("1,250")).toThrow("“1,250” could be 1.25 or 1250.");
});

test("any number that a field shows reads back as itself", () => {
  const readsBack = (value) => typedNumber(String(value)) === value;
  fc.assert(fc.property(fc.double({ min: -1e16, max: 1e16, noNaN: true }), readsBack), { seed: 1, numRuns: 2000 });
});

test("an arrow key's step keeps a number's digits, and adds none", () => {
  const steps = [stepped(1.001, -1), stepped(0.1, 1), stepped(-2.25, 1), stepped(1_700_000_000_123, 1)];
  expect(steps).toEqual([0.001, 1.1, -1.25, 1_700_000_000_124]);
  expect(stepped(Infinity, -1)).toBe(Infinity);
});
