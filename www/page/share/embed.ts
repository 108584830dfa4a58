import { html, type TemplateResult } from "lit";
import type { FullScene, PosteriorLab } from "../../element/index.js";
import { words } from "../../words/page.js";
import { Dialog, messageOf, problem } from "../dialog.js";
import { toFragment } from "../link.js";
import { download, insteadOfDownload, textToCopy } from "../output.js";
import { note, routes } from "../widgets.js";
import { choices } from "./choices.js";
import { type Choices, Draft, type Theme } from "./draft.js";
import { type Heights, measureHeights } from "./heights.js";
import type { LinkDialog } from "./link.js";
import { showable } from "./showable.js";
import { addressFault, addressField } from "./site.js";
import { framePage, frameSnippet, offlineFile, scriptSnippet } from "./snippets.js";

const say = words.embed;
/** A new scene is fitted afresh, which is too much for each letter of a caption. */
const MILLISECONDS_AFTER_TYPING = 250;

type Route = keyof typeof say.routes;

/** The teacher's choices apply to what is embedded, and leave the teacher's own lab whole. */
export class EmbedDialog extends Dialog {
  readonly #lab: PosteriorLab;
  readonly #links: LinkDialog;
  #draft!: Draft;
  #route: Route = "frame";
  /** The scene in the lab, and the one that students get. */
  #own!: FullScene;
  #scene!: FullScene;
  #heights: Heights | undefined;
  #preview: PosteriorLab | undefined;
  #timer: number | undefined;
  #link: { fragment?: string; problem?: string } = {};
  #offline: { file?: File; problem?: string } = {};

  constructor(lab: PosteriorLab, links: LinkDialog) {
    super("embed", say.title);
    this.#lab = lab;
    this.#links = links;
    // The link's dialog has a field for the published address, which the snippets use.
    links.element.addEventListener("close", () => this.update());
  }

  open(): void {
    this.#own = this.#lab.scene;
    this.#draft = new Draft(this.#own);
    this.#preview = document.createElement("posterior-lab");
    this.#link = {};
    this.#heights = undefined;
    this.#follow();
    this.show();
  }

  protected override closed(): void {
    clearTimeout(this.#timer);
    this.#preview = undefined;
    super.closed();
  }

  protected content(): TemplateResult {
    const pick = (route: Route): void => {
      this.#route = route;
      this.update();
    };
    const actions = { set: (change: Choices) => this.#choose(change), startAgain: () => this.#startAgain() };
    return html`<div class="columns">
      ${choices(this.#scene, this.#own, this.#draft, actions)}
      <section class="preview" aria-label=${say.preview}>
        <p><b>${say.preview}</b> <small>${say.previewHelp}</small></p>
        <div>${this.#preview}</div>
      </section>
      ${routes(say.route, say.routes, this.#route, pick)}
      <div class="result">
        ${this.#route === "file" ? this.#download() : this.#snippet()}
        ${note(this.#scene.data && words.share.dataGoesAlong)}
      </div>
    </div>`;
  }

  #snippet(): unknown {
    const { fragment, problem: tooLarge } = this.#link;
    if (!fragment) return problem(tooLarge ?? "");
    const code =
      this.#route === "frame"
        ? this.#heights && frameSnippet(this.#scene, this.#theme, fragment, this.#heights)
        : scriptSnippet(this.#scene, this.#theme);
    if (!code) return problem("");
    const showLink = (): unknown => this.#links.open(this.#scene, framePage(this.#theme));
    return html`${textToCopy(say.snippet, code)}
      <div class="address">
        ${addressField(() => this.update())}${problem(addressFault())}
        <button @click=${showLink}>${words.actions.qr}</button>
      </div>`;
  }

  #download(): TemplateResult {
    const save = async (): Promise<void> => {
      try {
        this.#offline = { file: await offlineFile(this.#scene, this.#theme) };
        download(this.#offline.file as File);
      } catch (error) {
        this.#offline = { problem: messageOf(error) };
      }
      this.update();
    };
    return html`<button class="primary" @click=${save}>${say.download}</button>
      ${problem(this.#offline.problem ?? "")}${insteadOfDownload(this.#offline.file)}`;
  }

  get #theme(): Theme {
    return this.#draft.choices.theme ?? "";
  }

  #choose(change: Choices): void {
    this.#draft.choose(change);
    this.#follow("caption" in change);
  }

  #startAgain(): void {
    this.#draft.clear();
    this.#follow();
  }

  /** Brings the preview and the snippets up to date with the draft. */
  async #follow(isTyping = false): Promise<void> {
    const { theme = "", ...view } = this.#draft.choices;
    const scene = showable({ ...this.#own, view: { ...this.#own.view, ...view } });
    this.#scene = scene;
    this.#offline = {};
    const preview = this.#preview as PosteriorLab;
    preview.setAttribute("theme", theme);
    const link = toFragment(scene);
    const isCurrent = (): boolean => scene === this.#scene && preview === this.#preview;
    const show = async (): Promise<void> => {
      preview.scene = scene;
      // Failures are reported elsewhere: a scene too large for a link by this dialog, and a bad one by the preview.
      const heights = await link.then(() => measureHeights(scene, isCurrent)).catch(() => undefined);
      if (isCurrent()) this.#heights = heights;
      this.update();
    };
    clearTimeout(this.#timer);
    if (isTyping) this.#timer = window.setTimeout(show, MILLISECONDS_AFTER_TYPING);
    else show();
    this.update();
    const outcome = await link.then(
      (fragment) => ({ fragment }),
      (error) => ({ problem: messageOf(error) }),
    );
    if (isCurrent()) this.#link = outcome;
    this.update();
  }
}
