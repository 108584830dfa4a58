// Judges a challenge from the state of its figure.

import { words } from "../words/reader.js";
import { calculate, type Facts } from "../worksheet/formula.js";

/** Shows which goals are met in a round, counted from 0. Says whether that solves the challenge. */
export function showVerdict(figure: HTMLElement, facts: Facts, round: number, rounds: number): boolean {
  const goals = figure.querySelectorAll<HTMLElement>("[data-goal]");
  const next = figure.querySelector(".next") as HTMLElement;
  const status = figure.querySelector(".verdict [role=status]") as HTMLElement;
  const say = (verdict: string): void => {
    if (status.textContent !== verdict) status.textContent = verdict;
  };
  // Marked work has no goals to test, and the student goes on when ready.
  if (goals.length === 0) {
    next.hidden = round === rounds - 1;
    say(rounds > 1 ? words.roundToBeMarked(round + 1, rounds) : words.willBeMarked);
    return false;
  }

  let isRight = true;
  for (const goal of goals) {
    const isMet = calculate(goal.dataset.goal as string, facts) === 1;
    goal.classList.toggle("met", isMet);
    goal.firstElementChild?.setAttribute("aria-label", isMet ? words.met : words.unmet);
    isRight &&= isMet;
  }
  const isSolved = isRight && round === rounds - 1;
  next.hidden = !isRight || isSolved;
  figure.classList.toggle("solved", isSolved);

  const ofRound = isRight ? words.roundWon : words.round;
  say(isSolved ? words.solved : rounds > 1 ? ofRound(round + 1, rounds) : words.unsolved);
  return isSolved;
}
