// Judges a challenge from the state of its figure.

import type { PosteriorLab, Scene } from "../element/index.js";
import { alongAxis } from "./facts.js";
import { calculate } from "./formula.js";

type Facts = (name: string) => number;

/** Enough for a sketch to pass for a smooth curve, and within the most that a scene may hold. */
const KNOTS = 181;

/** Returns the judge, to be called whenever the figure has settled. */
export function setUpChallenge(figure: HTMLElement, lab: PosteriorLab): (facts: Facts) => void {
  const goals = [...figure.querySelectorAll<HTMLElement>("[data-goal]")];
  const fields = [...figure.querySelectorAll<HTMLInputElement>(".fields input")];
  const status = figure.querySelector("[role=status]") as HTMLElement;
  const next = figure.querySelector(".next") as HTMLElement;
  const rounds: Scene[] = JSON.parse(figure.dataset.rounds as string);
  let round = 0;

  const open = (to: number): void => {
    round = to;
    for (const field of fields) field.value = "";
    lab.edit(rounds[round]);
  };
  next.addEventListener("click", () => {
    open(round + 1);
    (fields[0] ?? figure.querySelector<HTMLElement>(".reset")).focus();
  });
  figure.querySelector(".reset")?.addEventListener("click", () => open(0));
  for (const field of fields) field.addEventListener("input", () => draw(lab, figure.dataset.curve as string, fields));

  return (facts) => {
    const met = goals.map((goal) => calculate(goal.dataset.goal as string, facts) === 1);
    goals.forEach((goal, i) => {
      goal.classList.toggle("met", met[i]);
      (goal.firstElementChild as Element).ariaLabel = met[i] ? "Met:" : "Not met:";
    });
    const isRight = !met.includes(false);
    const isSolved = isRight && round === rounds.length - 1;
    next.hidden = !isRight || isSolved;
    figure.classList.toggle("solved", isSolved);
    const progress = rounds.length > 1 ? `Round ${round + 1} of ${rounds.length}` : "Not solved yet";
    const words = isSolved ? "Solved" : isRight ? `${progress}: right` : progress;
    if (status.textContent !== words) status.textContent = words;
    if (isSolved) document.querySelector(`.contents [href="#${figure.closest("section")?.id}"]`)?.classList.add("done");
  };
}

/** Draws the curve that the student's numbers give, as the figure's sketch. */
function draw(lab: PosteriorLab, curve: string, fields: HTMLInputElement[]): void {
  const { scene } = lab;
  const typed = Object.fromEntries(fields.map((field) => [field.name, field.valueAsNumber]));
  const knots = alongAxis(scene, KNOTS).map((x): [number, number] => [
    x,
    calculate(curve, (name) => (name === "x" ? x : typed[name])),
  ]);
  scene.view.sketch = knots.filter(([, probability]) => probability >= 0 && probability <= 1);
  lab.edit(scene);
}
