// The names of the curves' colours, for words and mathematics to take.

import { words } from "../words/worksheet.js";

export const isColor = (name = ""): boolean => /^(exact|class-[0-4]|fit-(\d|1[0-5]))$/.test(name);

export function checkedColor(name: string): string {
  if (isColor(name)) return name;
  throw new Error(words.noColor(name));
}
