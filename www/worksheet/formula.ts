// A worksheet's formulas, such as `fits.0.distance ^ 2 > truth.noise`.
// They are read by hand because a name here has numbered steps, which expression libraries take for decimals.

import { words } from "../words/worksheet.js";
import { LIMITS } from "./limits.js";

/** The number that a name stands for. */
export type Facts = (name: string) => number;

type Operation = (left: number, right: number) => number;

/** From the loosest binding to the tightest. A comparison gives 1 or 0. */
const LEVELS: Record<string, Operation>[] = [
  { "<": (a, b) => Number(a < b), ">": (a, b) => Number(a > b), "=": (a, b) => Number(a === b) },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => a / b },
];

const FUNCTIONS: Record<string, (x: number) => number> = {
  ln: Math.log,
  exp: Math.exp,
  sqrt: Math.sqrt,
  abs: Math.abs,
};

/** A name that has no number just now, such as the distance of a sketch not yet drawn, gives NaN. */
export function lookUp(facts: unknown, name: string): number {
  const value = name.split(".").reduce((holder, step) => (holder as Record<string, unknown>)?.[step], facts);
  return value === "infinite" ? Infinity : typeof value === "number" ? value : Number.NaN;
}

export function calculate(formula: string, facts: Facts): number {
  if (formula.length > LIMITS.formula) throw new Error(words.tooMany.formula(LIMITS.formula));
  const tokens: string[] = formula.replaceAll("−", "-").match(/[a-z][\w.]*|\d*\.?\d+(e[-+]?\d+)?|\S/gi) ?? [];
  const take = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());
  const refuse = (wanted: Parameters<typeof words.badFormula>[2]): never => {
    throw new Error(words.badFormula(formula, tokens[0], wanted));
  };

  const chain = (level = 0): number => {
    if (level === LEVELS.length) return power();
    let value = chain(level + 1);
    while (Object.hasOwn(LEVELS[level], tokens[0])) {
      value = LEVELS[level][tokens.shift() as string](value, chain(level + 1));
    }
    return value;
  };
  const power = (): number => {
    if (take("-")) return -power();
    const base = atom();
    return take("^") ? base ** power() : base;
  };
  const atom = (): number => {
    if (take("e")) return Math.E;
    if (take("(")) {
      const value = chain();
      return take(")") ? value : refuse("bracket");
    }
    if (!/^([a-z]|\.?\d)/i.test(tokens[0] ?? "")) refuse("operand");
    const token = tokens.shift() as string;
    if (Object.hasOwn(FUNCTIONS, token) && tokens[0] === "(") return FUNCTIONS[token](atom());
    return /^[\d.]/.test(token) ? Number(token) : facts(token);
  };

  const value = chain();
  return tokens.length === 0 ? value : refuse("operator");
}
