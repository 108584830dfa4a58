// What the lessons' page says around the text, which is in lessons/*.md and lessons.html.

export const words = {
  figure: (number: string) => `Figure ${number}.`,
  challenge: "Challenge.",
  reset: "Reset",
  present: "Present",
  open: "Open in the lab",
  alone: "This lesson alone, for a course page",
  print: "Print",
  printing: "Finishing the figures…",
  hint: "Hint",
  met: "Met:",
  unmet: "Not met:",
  solved: "Solved",
  unsolved: "Not solved yet",
  round: (round: number, rounds: number) => `Round ${round} of ${rounds}`,
  roundWon: (round: number, rounds: number) => `Round ${round} of ${rounds}: right`,
  nextRound: "Next round",

  /** For the author of a formula, who sees it when the build fails. */
  badFormula: (formula: string, found: string | undefined, wanted: "bracket" | "operand" | "operator") => {
    const needs = { bracket: '")"', operand: "a number or a name", operator: "one of + - * / ^ < > =" }[wanted];
    return `"${formula}" has ${found ? `"${found}"` : "nothing"} where it needs ${needs}.`;
  },
};
