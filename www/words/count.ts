/** "20,000". */
export const grouped = (n: number): string => n.toLocaleString("en");

/** "1 point", "20,000 points". */
export const count = (n: number, noun: string): string => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;
