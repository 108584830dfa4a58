import { deflateSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { importSource } from "../../scripts/steps/source.mjs";

const { toFragment, fromFragment } = await importSource("page/link.ts");

const SEEDED = { seed: 1, numRuns: 100 };
const SCENE = { n: 50, points: [{ x: -100, class: 0 }], fits: [{ method: "logistic" }], view: { caption: "Größe 😀" } };
const list = (length, make) => Array.from({ length }, make);
const packed = (text) => `v1-${deflateSync(text).toString("base64url")}z`;

/** Numbers that use all their digits, and so deflate worst. */
function randomNumbers() {
  let state = 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return () => (next() - 0.5) * 10 ** (30 * next() - 15);
}

test("any JSON survives its link, which needs no escaping and ends in a letter", async () => {
  const survives = async (value) => {
    const fragment = await toFragment(value);
    expect(fragment).toMatch(/^[\w-]+[a-z]$/);
    const read = await fromFragment(new URL(`https://example.org/#${fragment}`).hash);
    expect(JSON.stringify(read)).toBe(JSON.stringify(value));
  };
  await fc.assert(fc.asyncProperty(fc.jsonValue({ stringUnit: "binary" }), survives), SEEDED);
});

test("version 1 is zlib and base64url", async () => {
  expect(await fromFragment(packed(JSON.stringify(SCENE)))).toEqual(SCENE);
});

test("a link opens after mail has wrapped it, or at the end of a sentence", async () => {
  const fragment = await toFragment(SCENE);
  for (const mailed of [fragment.replace(/.{30}/g, "$&\r\n"), fragment.replace(/.{30}/g, "$&%20"), `${fragment}).`]) {
    expect(await fromFragment(mailed)).toEqual(SCENE);
  }
});

test("a link cut anywhere says so", async () => {
  const fragment = await toFragment(SCENE);
  for (let end = 0; end < fragment.length - 1; end++) {
    await expect(fromFragment(fragment.slice(0, end))).rejects.toThrow("damaged or cut short");
    await expect(fromFragment(`${fragment.slice(0, Math.max(0, end - 1))}z`)).rejects.toThrow("damaged or cut short");
  }
});

test("a changed character never gives another scene", async () => {
  const fragment = await toFragment(SCENE);
  const noticed = async (at, character) => {
    const read = await fromFragment(fragment.slice(0, at) + character + fragment.slice(at + 1)).catch((error) => error);
    if (read instanceof Error) expect(read.message).toMatch(/damaged|newer/);
    else expect(read).toEqual(SCENE);
  };
  const character = fc.string({ minLength: 1, maxLength: 1 });
  await fc.assert(fc.asyncProperty(fc.nat(fragment.length - 1), character, noticed), SEEDED);
});

test("a link that is too long, expands hugely or is newer is refused", async () => {
  await expect(fromFragment(`v1-${"A".repeat(5e6)}z`)).rejects.toThrow("too long");
  await expect(fromFragment(packed(`${" ".repeat(2e7)}{}`))).rejects.toThrow("expands to more than 2 MB");
  await expect(fromFragment("v2-AAAAz")).rejects.toThrow("newer release");
});

test("the largest scene without data fits", async () => {
  const number = randomNumbers();
  const pair = () => [number(), number()];
  const part = () => ({ mean: pair(), sd: pair(), weight: number(), correlation: number() });
  const letter = () => String.fromCodePoint(0x4e00 + Math.floor(Math.abs(number() * 1e30) % 20011));
  const scene = {
    classes: list(5, () => ({ prior: number(), density: list(16, part) })),
    points: list(1000, (_, i) => ({ x: pair(), class: (i * i) % 5 })),
    fits: list(16, () => ({ method: "kernels", centers: list(64, pair), sigma: pair(), ridge: number() })),
    view: { caption: list(2000, letter).join(""), sketch: list(200, pair) },
  };
  expect(await fromFragment(await toFragment(scene))).toEqual(scene);
});

test("too much data for a link says what to use", async () => {
  for (const x of [list(20_000, randomNumbers()), list(100_000, () => [-1 / 3, -1 / 7])]) {
    await expect(toFragment({ data: { x, y: [] } })).rejects.toThrow("scene file or the offline HTML file");
  }
});
