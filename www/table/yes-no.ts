// Answers of yes and no, which a feature reads as 1 and 0.

const YES = /^(y|yes|t|true)$/i;
const NO = /^(n|no|f|false)$/i;

/** 1 or 0, if the cell says one of them. */
export function readYesNo(cell: string): number | undefined {
  return YES.test(cell) || cell === "1" ? 1 : NO.test(cell) || cell === "0" ? 0 : undefined;
}

/** Both answers must be there, so that F for female does not pass for false. */
export function areYesNo(cells: string[]): boolean {
  const answers = cells.filter((cell) => YES.test(cell) || NO.test(cell));
  return 2 * answers.length > cells.length && new Set(answers.map(readYesNo)).size === 2;
}
