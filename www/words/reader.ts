// What the lessons and a student's worksheet say around their own text.

import { count } from "./count.js";

export const words = {
  figure: (number: string) => `Figure ${number}.`,
  challenge: "Challenge.",
  reset: "Reset",
  present: "Present",
  open: "Open in the lab",
  alone: "This lesson alone, for a course page",
  part: (number: number, title: string) => `Part ${number}. ${title}`,
  minutes: (minutes: number) => `about ${minutes} minutes`,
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
  back: "Back to the text",

  steps: { previous: "Previous step", next: "Next step", leave: "Leave" },
  place: (slide: number, slides: number) => `${slide} / ${slides}`,

  question: (number: string) => `Question ${number}.`,
  points: (points: number) => `(${count(points, "point")})`,
  check: "Check",
  right: "Right.",
  answer: "Answer: ",
  wrong: "Not yet. Try again.",
  willBeMarked: "It is marked as you leave it.",
  roundToBeMarked: (round: number, rounds: number) => `Round ${round} of ${rounds}, marked as you leave it`,
  sketch: {
    open: "Draw before you press Reveal. The sketch that you have then is the one that counts.",
    kept: "Your sketch from before Reveal is the one that counts.",
    missed: "You pressed Reveal before you drew, so no sketch counts.",
  },

  name: "Your name",
  awaitsName: "Type your name at the top first: it sets the numbers in this figure.",
  nameSetsNumbers: "It sets the numbers in your figures, so type it first, and always in the same way.",
  numbersChanged: "Your numbers have changed with your name. Go over your answers again.",
  needsName: "Type your name before you hand in.",
  handIn: "Hand in",
  handInHelp: "This saves a file of your answers, for you to send to your teacher.",
  handInToLms:
    "Your course site gets your score as you go. This marks the worksheet as finished, and saves a file of your answers.",
  answered: (answered: number, tasks: number) => `${answered} of ${tasks} answered`,
  handedIn: (file: string) => `Your browser is saving ${file}. If you change an answer, hand in again.`,
  startAgain: "Start again",
  clears: "This browser keeps your name and your answers, where the site allows it.",
  clear: "Clear my work",
  clearsMarked: "This empties the page for another student. Your work comes back when you type your name.",
  clearMarked: "Empty the page",

  notKept: "This browser is not keeping your work, so hand in before you leave or reload the page.",
  noLms: "No course site is listening, so no score is reported. Hand in the file instead.",
  lmsRefused: "Your course site did not save your last answer. Press Hand in, and keep the file.",
  tooLongForLms:
    "Your course site has no room for your longest answers. Only this browser keeps them, so hand in from here.",
  noWorksheet: "This link holds no worksheet. Ask for the whole link again.",
  badWorksheet: (line: number, message: string) => `This worksheet cannot be opened. Line ${line}: ${message}`,
};
