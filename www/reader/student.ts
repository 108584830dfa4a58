// The student's page: a worksheet from a link, or packed into an offline file or a SCORM package.

import { isMap } from "../core/json.js";
import { reportHeightToHost } from "../page/frame-height.js";
import { fromFragment } from "../page/link.js";
import { words } from "../words/reader.js";
import { errorsIn } from "../worksheet/mistake.js";
import type { Packed } from "../worksheet/package.js";
import { readWorksheet, type Worksheet } from "../worksheet/read.js";
import { measureInElement as measure } from "./measure.js";
import { elementFrom } from "./parts.js";
import { Presenter } from "./present.js";
import { setUpPrinting } from "./printing.js";
import { findApi, scormStore } from "./scorm.js";
import { SheetView } from "./sheet-view.js";
import { browserStore } from "./store.js";

const article = document.querySelector("article") as HTMLElement;
const packed = document.getElementById("packed");

const header = ({ marked }: Worksheet): string => `<header class="masthead">
  <div class="brand"><b>Posterior Lab</b></div>
  <button type="button" class="quiet" id="print">${words.print}</button>
  <button type="button" class="quiet present" ${marked ? "hidden" : ""}>${words.present}</button>
</header>`;

async function contents(): Promise<Packed> {
  if (packed) return JSON.parse(packed.textContent);
  const copy = location.hash ? await fromFragment(location.hash) : undefined;
  if (!isMap(copy) || typeof copy.text !== "string" || typeof copy.edition !== "string") {
    throw new Error(words.noWorksheet);
  }
  return { text: copy.text, edition: copy.edition, scorm: false };
}

async function open(): Promise<void> {
  const { text, edition, scorm } = await contents();
  const sheet = readWorksheet(text);
  const [error] = errorsIn(sheet.mistakes);
  if (error) throw new Error(words.badWorksheet(error.line, error.message));

  const api = scorm ? findApi() : undefined;
  const local = browserStore(edition);
  const store = api ? await scormStore(api, sheet, edition, local, measure) : local;
  document.body.prepend(elementFrom(header(sheet)));
  const view = new SheetView(article, { store, measure, hasLab: !packed, edition: () => edition });
  view.show(sheet);
  if (scorm && !api) view.warn(words.noLms);
  document.title = article.querySelector("h1")?.textContent ?? "";
  new Presenter(article, edition).resume();
  setUpPrinting(article, document.getElementById("print") as HTMLButtonElement);
}

function showProblem({ message }: Error): void {
  const warning = elementFrom('<p class="warning" role="alert"></p>');
  warning.textContent = message;
  article.replaceChildren(warning);
}

// Another link to this page changes only the fragment.
addEventListener("hashchange", () => location.reload());
open().catch(showProblem).then(reportHeightToHost);
