// Judges a challenge from the state of its figure.

import { words } from "../words/lessons.js";
import { calculate } from "./formula.js";

export type Facts = (name: string) => number;

/** Shows which goals are met in a round, counted from 0. Says whether that solves the challenge. */
export function showVerdict(figure: HTMLElement, facts: Facts, round: number, rounds: number): boolean {
  let isRight = true;
  for (const goal of figure.querySelectorAll<HTMLElement>("[data-goal]")) {
    const isMet = calculate(goal.dataset.goal as string, facts) === 1;
    goal.classList.toggle("met", isMet);
    goal.firstElementChild?.setAttribute("aria-label", isMet ? words.met : words.unmet);
    isRight &&= isMet;
  }
  const isSolved = isRight && round === rounds - 1;
  (figure.querySelector(".next") as HTMLElement).hidden = !isRight || isSolved;
  figure.classList.toggle("solved", isSolved);

  const status = figure.querySelector("[role=status]") as HTMLElement;
  const ofRound = isRight ? words.roundWon : words.round;
  const verdict = isSolved ? words.solved : rounds > 1 ? ofRound(round + 1, rounds) : words.unsolved;
  if (status.textContent !== verdict) status.textContent = verdict;
  return isSolved;
}
