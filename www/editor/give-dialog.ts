// The four ways to give a worksheet out.

import { html, nothing, type TemplateResult } from "lit";
import { Dialog, messageOf, problem } from "../page/dialog.js";
import { toFragment } from "../page/link.js";
import { download, textToCopy } from "../page/output.js";
import { MAX_QR_BYTES, qrCode } from "../page/share/link.js";
import { addressFault, addressField, addressOf } from "../page/share/site.js";
import { asText, offlineParts } from "../page/share/snippets.js";
import { note, routes } from "../page/widgets.js";
import { words } from "../words/editor.js";
import { copyOf } from "../worksheet/copy.js";
import { fileName } from "../worksheet/file.js";
import { offlinePage, scormPackage } from "../worksheet/package.js";
import { tasksOf, type Worksheet } from "../worksheet/read.js";
import type { Draft } from "./draft.js";
import { saveDraft } from "./files.js";

const say = words.give;
/** Canvas LMS fits a frame to its worksheet. Elsewhere it scrolls. */
const FRAME_HEIGHT = 800;

type Route = keyof typeof say.routes;

type State =
  | { is: "checking" }
  | { is: "refused"; problem: string }
  | { is: "ready"; sheet: Worksheet; link: { fragment: string } | { problem: string } };

export class GiveDialog extends Dialog {
  readonly #draft: Draft;
  #route: Route = "link";
  #state: State = { is: "checking" };
  #saved: { status?: string; problem?: string } = {};

  constructor(draft: Draft) {
    super("give", say.title);
    this.#draft = draft;
  }

  async open(): Promise<void> {
    this.#state = { is: "checking" };
    this.#saved = {};
    this.show();
    try {
      const sheet = await this.#draft.withoutErrors();
      const link = await toFragment(copyOf(sheet, "student"), say.tooLarge).then(
        (fragment) => ({ fragment }),
        (error) => ({ problem: messageOf(error) }),
      );
      this.#state = { is: "ready", sheet, link };
    } catch (error) {
      this.#state = { is: "refused", problem: messageOf(error) };
    }
    this.update();
  }

  protected content(): TemplateResult {
    const state = this.#state;
    if (state.is === "checking") return html`<p role="status">${words.checking}</p>`;
    if (state.is === "refused") return problem(state.problem);
    const pick = (route: Route): void => {
      this.#route = route;
      this.#saved = {};
      this.update();
    };
    const { sheet, link } = state;
    const isFile = this.#route === "file" || this.#route === "scorm";
    const keep = html`<p class="source">
      <small>${say.keep}</small><button @click=${() => saveDraft(this.#draft)}>${say.save}</button>
    </p>`;
    const secrecy = !sheet.marked ? say.practice : this.#route === "scorm" ? say.markedScorm : say.marked;
    return html`${routes(say.route, say.routes, this.#route, pick)}
      <div class="result">
        ${isFile ? this.#download(sheet) : "problem" in link ? problem(link.problem) : this.#link(sheet, link.fragment)}
      </div>
      ${tasksOf(sheet).length > 0 ? [note(secrecy), keep] : nothing}`;
  }

  #link({ title }: Worksheet, fragment: string): TemplateResult {
    const link = `${addressOf("sheet.html")}#${fragment}`;
    const frame = `<iframe title="${asText(title)}" width="100%" height="${FRAME_HEIGHT}" style="display: block; border: 0" allowfullscreen src="${asText(link)}"></iframe>`;
    const code =
      link.length <= MAX_QR_BYTES ? html`<details><summary>${say.qr}</summary>${qrCode(link)}</details>` : nothing;
    return html`${this.#route === "link" ? [textToCopy(say.link, link), code] : textToCopy(say.snippet, frame)}
      ${addressField(() => this.update())}${problem(addressFault())}`;
  }

  #download(sheet: Worksheet): TemplateResult {
    const isScorm = this.#route === "scorm";
    const save = async (): Promise<void> => {
      try {
        const parts = await offlineParts("offline-sheet.js");
        const file = isScorm
          ? new File([scormPackage(sheet, parts)], fileName("zip", sheet.title), { type: "application/zip" })
          : new File([offlinePage(sheet, parts)], fileName("html", sheet.title), { type: "text/html" });
        download(file);
        this.#saved = { status: words.saving(file.name) };
      } catch (error) {
        this.#saved = { problem: messageOf(error) };
      }
      this.update();
    };
    return html`<button class="primary" @click=${save}>${isScorm ? say.downloadScorm : say.download}</button>
      ${problem(this.#saved.problem ?? "")}<p role="status">${this.#saved.status}</p>`;
  }
}
