// The field for a student's name, and the end of a worksheet, where it is handed in.

import { html, nothing, type TemplateResult } from "lit";
import { insteadOfDownload } from "../page/output.js";
import { words } from "../words/reader.js";
import type { Student } from "../worksheet/answers.js";
import { LIMITS } from "../worksheet/limits.js";

export function nameField({ id }: Student, note: string, typed: (event: Event) => void): TemplateResult {
  return html`<label for="student-name">${words.name}</label>
    <input id="student-name" type="text" autocomplete="name" maxlength=${LIMITS.name} aria-describedby="student-note"
      ?readonly=${!!id} @input=${typed} @change=${typed} />
    <p id="student-note" role="status">${note}</p>`;
}

interface Ending {
  answered: number;
  tasks: number;
  isInLms: boolean;
  isMarked: boolean;
  file: File | undefined;
  handIn(): void;
  startAgain(): void;
}

export function ending({ answered, tasks, isInLms, isMarked, file, handIn, startAgain }: Ending): TemplateResult {
  const clear = ({ target }: Event): void => {
    const offer = (target as Element).closest("details") as HTMLDetailsElement;
    offer.open = false;
    startAgain();
  };
  const again = html`<details class="again">
    <summary>${words.startAgain}</summary>
    <p>${isMarked ? words.clearsMarked : words.clears}</p>
    <button type="button" @click=${clear}>${isMarked ? words.clearMarked : words.clear}</button>
  </details>`;
  return html`<p class="send">
      <button type="button" class="primary" @click=${handIn}>${words.handIn}</button>
      <span>${words.answered(answered, tasks)}</span>
    </p>
    <p role="status">${file ? words.handedIn(file.name) : isInLms ? words.handInToLms : words.handInHelp}</p>
    ${insteadOfDownload(file)}${isInLms && isMarked ? nothing : again}`;
}
