// Reads the keys of a block, each as the kind of value that it must be.

import { isMap } from "../core/json.js";
import { words } from "../words/worksheet.js";
import { LIMITS } from "./limits.js";
import { LineError } from "./mistake.js";
import type { Yaml } from "./yaml.js";

export class Keys {
  readonly #yaml: Yaml;
  readonly #line: number;

  /** `line` is that of the fence above the YAML. */
  constructor(yaml: Yaml, line: number, owner: string, needed: string[], optional: string[]) {
    this.#yaml = yaml;
    this.#line = line;
    const known = [...needed, ...optional];
    const unknown = Object.keys(yaml.values).find((key) => !known.includes(key));
    if (unknown !== undefined) this.refuse(unknown, words.unknownKey(owner, unknown, known));
    const missing = needed.find((key) => (yaml.values[key] ?? "") === "");
    if (missing) this.refuse(missing, words.missingKey(owner, missing));
  }

  lineOf = (key: string): number =>
    Object.hasOwn(this.#yaml.offsets, key) ? this.#line + 1 + this.#yaml.offsets[key] : this.#line;

  has(key: string): boolean {
    return Object.hasOwn(this.#yaml.values, key);
  }

  refuse(key: string, message: string): never {
    throw new LineError(this.lineOf(key), message);
  }

  /** Gives any error of `work` the line of the key. */
  at<T>(key: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      return this.refuse(key, (error as Error).message);
    }
  }

  text(key: string): string {
    const text = this.#yaml.texts[key] ?? "";
    return typeof text === "string" ? text : this.refuse(key, words.mustBe.text(key));
  }

  texts(key: string): string[] {
    const texts = this.#yaml.texts[key] ?? [];
    const areTexts = Array.isArray(texts) && texts.every((text) => typeof text === "string");
    return areTexts ? this.#few(key, texts) : this.refuse(key, words.mustBe.texts(key));
  }

  amount(key: string): number | undefined {
    const value = this.#yaml.values[key];
    const isAmount = typeof value === "number" && value >= 0 && Number.isFinite(value);
    return value === undefined || isAmount ? value : this.refuse(key, words.mustBe.amount(key));
  }

  flag(key: string): boolean | undefined {
    const value = this.#yaml.values[key];
    return value === undefined || typeof value === "boolean" ? value : this.refuse(key, words.mustBe.flag(key));
  }

  list(key: string): unknown[] {
    const value = this.#yaml.values[key] ?? [];
    return Array.isArray(value) ? this.#few(key, value) : this.refuse(key, words.mustBe.list(key));
  }

  map(key: string): Record<string, unknown> {
    const value = this.#yaml.values[key] ?? {};
    if (!isMap(value)) this.refuse(key, words.mustBe.map(key));
    this.#few(key, Object.keys(value));
    return value;
  }

  /** A map whose values are all text. A student's copy has them empty. */
  textMap(key: string): Record<string, string> {
    const text = (value: unknown): string =>
      typeof value === "object" && value ? this.refuse(key, words.mustBe.map(key)) : String(value ?? "");
    return Object.fromEntries(Object.entries(this.map(key)).map(([name, value]) => [name, text(value)]));
  }

  #few<T>(key: string, items: T[]): T[] {
    return items.length <= LIMITS.entries ? items : this.refuse(key, words.tooMany.entries(key, LIMITS.entries));
  }
}
