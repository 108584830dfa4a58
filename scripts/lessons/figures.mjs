// The HTML of a figure and of a challenge. `prose` renders a line of Markdown.

import { importSource } from "../steps/source.mjs";
import { escapeHtml } from "./markdown.mjs";

export const json = (value) => escapeHtml(JSON.stringify(value));

const lab = (scene) => `<posterior-lab scene="${json(scene)}"></posterior-lab>`;

/** A field of type "number" drops what it cannot read, so that -9/2 becomes -92. A phone's number pad may lack a minus. */
const NUMBER_FIELD = 'type="text" role="spinbutton" autocomplete="off" autocapitalize="off" spellcheck="false"';

const { words } = await importSource("words/lessons.ts");

const TOOLS = `<span class="tools">
  <button type="button" class="quiet reset">${words.reset}</button>
  <button type="button" class="quiet present">${words.present}</button>
  <a class="open" href="index.html" target="_blank">${words.open}</a>
</span>`;

/** `cues` are the figure's phrases, which present mode shows as buttons. */
export function figure({ id, number, heading, scene, caption, cues, phrases, print }, prose) {
  return `<figure id="${id}" tabindex="-1" data-print="${print ? json(phrases[print]) : ""}">
    <p class="heading">${heading}</p>
    ${lab(scene)}
    <p class="cues">${[...cues.values()].join(" ")}</p>
    <figcaption><span class="words"><b>${words.figure(number)}</b> ${prose(caption)}</span>${TOOLS}</figcaption>
  </figure>`;
}

export function challenge({ id, heading, scene, task, goals, hint, moral, rounds, fields = {}, curve = "" }, prose) {
  const goal = ([label, test]) =>
    `<li data-goal="${escapeHtml(test)}"><span class="mark" role="img" aria-label="${words.unmet}"></span><span>${prose(label)}</span></li>`;
  const field = ([name, label]) =>
    `<label>${prose(label)}<input ${NUMBER_FIELD} name="${escapeHtml(name)}" aria-label="${escapeHtml(name)}" aria-describedby="${id}-problem"></label>`;
  const inputs = Object.entries(fields).map(field).join("");
  return `<figure id="${id}" class="challenge" tabindex="-1" data-rounds="${json(rounds)}" data-curve="${escapeHtml(curve)}">
    <p class="heading">${heading}</p>
    <figcaption><b>${words.challenge}</b> ${prose(task)}</figcaption>
    ${lab(scene)}
    <div class="verdict">
      ${inputs && `<div class="fields">${inputs}<p id="${id}-problem" role="alert"></p></div>`}
      <ul>${Object.entries(goals).map(goal).join("")}</ul>
      <p role="status"></p>
      <button type="button" class="next" hidden>${words.nextRound}</button>
    </div>
    <div class="foot">
      <details class="hint"><summary>${words.hint}</summary><p>${prose(hint)}</p></details>
      <p class="moral">${prose(moral)}</p>
      ${TOOLS}
    </div>
  </figure>`;
}
