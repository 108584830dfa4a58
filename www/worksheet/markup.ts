// The HTML of each kind of block. The page's script takes all that it needs from the attributes.

import type { Scene } from "../core/scene.js";
import { words } from "../words/reader.js";
import { type Block, type Challenge, type Exhibit, type Figure, openingOf, type Question } from "./blocks.js";
import { changed } from "./changes.js";
import { LIMITS } from "./limits.js";
import { escapeHtml } from "./markdown.js";

/** What a block needs of the page that it stands in. */
export interface Page {
  marked: boolean;
  /** Whether a figure offers the whole lab, which shows every score. */
  leadsToLab: boolean;
  student: string;
  idOf(block: Block): string;
  numberOf(block: Block): string;
  /** Renders the Markdown under a key of a block. */
  prose(block: Block, key: string, text: string): string;
  /** JSON for an attribute. */
  json(value: Scene | Scene[]): string;
}

/** A field of type "number" drops what it cannot read, so that -9/2 becomes -92. A phone's number pad may lack a minus. */
const NUMBER_FIELD = 'type="text" autocomplete="off" autocapitalize="off" spellcheck="false" maxlength="64"';

const when = (condition: unknown, html: string): string => (condition ? html : "");

function lab(block: Exhibit, page: Page): string {
  const awaitsName = !page.student && Object.keys(block.vary).length > 0;
  return `${when(awaitsName, `<p class="notice">${words.awaitsName}</p>`)}
    <posterior-lab scene="${page.json(openingOf(block, page.student))}"></posterior-lab>`;
}

/** Marked work offers no Present, whose steps would press Reveal for the student. */
const tools = ({ leadsToLab, marked }: Page): string => `<span class="tools">
  <button type="button" class="quiet reset">${words.reset}</button>
  ${when(!marked, `<button type="button" class="quiet present">${words.present}</button>`)}
  ${when(leadsToLab, `<a class="open" href="index.html" target="_blank">${words.open}</a>`)}
</span>`;

const worth = ({ points }: Block, { marked }: Page): string =>
  when(marked && points > 0, ` <span class="worth">${words.points(points)}</span>`);

function help(block: Challenge | Question, page: Page): string {
  const [hint, moral] = (["hint", "moral"] as const).map((key) => page.prose(block, key, block[key]));
  return `${when(hint, `<details class="hint"><summary>${words.hint}</summary><p>${hint}</p></details>`)}
    ${when(moral && !page.marked, `<p class="moral">${moral}</p>`)}`;
}

/** `cues` are the figure's phrases, which are its steps in present mode. */
export function figure(block: Figure, page: Page, cues: () => string[]): string {
  const print = block.print && page.json(changed(openingOf(block, page.student), block.phrases[block.print]));
  const caption = page.prose(block, "caption", block.caption);
  return `<figure id="${page.idOf(block)}" tabindex="-1" data-key="${block.key}" data-print="${print}">
    <p class="heading"></p>
    ${lab(block, page)}
    ${when(block.asksForSketch, '<p class="counts" role="status"></p>')}
    <p class="cues">${cues().join(" ")}</p>
    <figcaption><span class="words"><b>${words.figure(page.numberOf(block))}</b> ${caption}${worth(block, page)}</span>${tools(page)}</figcaption>
  </figure>`;
}

export function challenge(block: Challenge, page: Page): string {
  const id = page.idOf(block);
  const rounds = block.rounds.map((changes) => changed(openingOf(block, page.student), changes));
  const goal = ([label, test]: [string, string]): string => {
    const text = `<span>${page.prose(block, "goals", label)}</span>`;
    if (page.marked) return `<li>${text}</li>`;
    return `<li data-goal="${escapeHtml(test)}"><span class="mark" role="img" aria-label="${words.unmet}"></span>${text}</li>`;
  };
  const field = ([name, label]: [string, string]): string =>
    `<label>${page.prose(block, "fields", label)}<input ${NUMBER_FIELD} role="spinbutton" name="${escapeHtml(name)}" aria-label="${escapeHtml(name)}" aria-describedby="${id}-problem"></label>`;
  const inputs = Object.entries(block.fields).map(field).join("");
  return `<figure id="${id}" class="challenge" tabindex="-1" data-key="${block.key}" data-rounds="${page.json(rounds)}" data-curve="${escapeHtml(block.curve)}">
    <p class="heading"></p>
    <figcaption><b>${words.challenge}</b> ${page.prose(block, "task", block.task)}${worth(block, page)}</figcaption>
    ${lab(block, page)}
    <div class="verdict">
      ${when(inputs, `<div class="fields">${inputs}<p id="${id}-problem" role="alert"></p></div>`)}
      <ul>${Object.entries(block.goals).map(goal).join("")}</ul>
      <p role="status"></p>
      <button type="button" class="next" hidden>${words.nextRound}</button>
    </div>
    <div class="foot">${help(block, page)}${tools(page)}</div>
  </figure>`;
}

/** `exhibit` is the figure that the question is about. */
export function question(block: Question, page: Page, exhibit: Exhibit | undefined): string {
  const id = page.idOf(block);
  const { form, answer, within } = block;
  const isChecked = answer && !page.marked;
  const solution = when(isChecked, `data-solution="${escapeHtml(JSON.stringify({ form, answer, within }))}"`);
  const ask = page.prose(block, "ask", block.ask);
  const choice = (text: string): string =>
    `<label><input type="radio" name="${id}" value="${escapeHtml(text)}"><span>${page.prose(block, "choices", text)}</span></label>`;
  const labelled = `id="${id}-field" aria-describedby="${id}-verdict"`;
  const field = {
    number: `<input ${NUMBER_FIELD} ${labelled}>`,
    text: `<textarea rows="4" maxlength="${LIMITS.answer}" ${labelled}></textarea>`,
    choice: `<div role="radiogroup" aria-labelledby="${id}-ask">${block.choices.map(choice).join("")}</div>`,
  }[form];
  return `<div id="${id}" class="question" tabindex="-1" data-key="${block.key}" data-about="${exhibit ? page.idOf(exhibit) : ""}" ${solution}>
    <p class="heading"></p>
    <p class="ask"><b>${words.question(page.numberOf(block))}</b>
      ${form === "choice" ? `<span id="${id}-ask">${ask}</span>` : `<label for="${id}-field">${ask}</label>`}${worth(block, page)}</p>
    <div class="reply">
      ${field}
      ${when(isChecked, `<button type="button">${words.check}</button>`)}
      <p id="${id}-verdict" role="status"></p>
    </div>
    ${when(isChecked, '<p class="solution" aria-live="polite"></p>')}
    ${help(block, page)}
  </div>`;
}
