import { html, type TemplateResult } from "lit";
import type { FullScene, PosteriorLab } from "../../element/index.js";
import type { View } from "../../generated/core.js";
import { Dialog, messageOf, problem } from "../dialog.js";
import { toFragment } from "../link.js";
import { download, insteadOfDownload, textToCopy } from "../output.js";
import { note } from "../widgets.js";
import { words } from "../words.js";
import { choices } from "./choices.js";
import type { LinkDialog } from "./link.js";
import { addressFault, addressField } from "./site.js";
import { frameSnippet, offlineFile, scriptSnippet } from "./snippets.js";

const say = words.embed;
/** The margins of embed.html, and a little for a host of another width. */
const FRAME_PADDING = 24;
/** A new scene is fitted afresh, which is too much for each letter of a caption. */
const MILLISECONDS_AFTER_TYPING = 250;

type Route = keyof typeof say.routes;

/** The teacher's choices apply to what is embedded, and leave the teacher's own lab whole. */
export class EmbedDialog extends Dialog {
  readonly #lab: PosteriorLab;
  readonly #links: LinkDialog;
  readonly #resizes = new ResizeObserver(() => this.update());
  #choices: Partial<View> = {};
  #route: Route = "frame";
  #scene!: FullScene;
  #preview: PosteriorLab | undefined;
  #timer: number | undefined;
  #link: { fragment?: string; problem?: string } = {};
  #offline: { file?: File; problem?: string } = {};

  constructor(lab: PosteriorLab, links: LinkDialog) {
    super("embed", say.title);
    [this.#lab, this.#links] = [lab, links];
    // The published address may have been given there.
    links.element.addEventListener("close", () => this.update());
  }

  open(): void {
    this.#scene = this.#lab.scene;
    this.#preview = document.createElement("posterior-lab");
    this.#resizes.observe(this.#preview);
    this.#link = {};
    this.#choose({});
    this.show();
  }

  protected override closed(): void {
    clearTimeout(this.#timer);
    this.#resizes.disconnect();
    this.#preview = undefined;
    super.closed();
  }

  protected content(): TemplateResult {
    const route = (name: string): TemplateResult => {
      const pick = (): void => {
        this.#route = name as Route;
        this.update();
      };
      const [label, help] = say.routes[name as Route];
      return html`<label class="check">
        <input type="radio" name="route" .checked=${name === this.#route} @change=${pick} />
        <span><b>${label}</b> <small>${help}</small></span>
      </label>`;
    };
    return html`<div class="columns">
      ${choices(this.#scene, (change) => this.#choose(change))}
      <section class="preview" aria-label=${say.preview}>
        <p><b>${say.preview}</b> <small>${say.previewHelp}</small></p>
        <div>${this.#preview}</div>
      </section>
      <fieldset class="routes"><legend>${say.route}</legend>${Object.keys(say.routes).map(route)}</fieldset>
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
      this.#route === "frame" ? frameSnippet(this.#scene, fragment, this.#height()) : scriptSnippet(this.#scene);
    const showLink = (): unknown => this.#links.open(this.#scene, "embed.html");
    return html`${textToCopy(say.snippet, code)}
      <div class="address">
        ${addressField(() => this.update())}${problem(addressFault())}
        <button @click=${showLink}>${words.actions.qr}</button>
      </div>`;
  }

  #download(): TemplateResult {
    const save = async (): Promise<void> => {
      try {
        this.#offline = { file: await offlineFile(this.#scene) };
        download(this.#offline.file as File);
      } catch (error) {
        this.#offline = { problem: messageOf(error) };
      }
      this.update();
    };
    return html`<button class="primary" @click=${save}>${say.download}</button>
      ${problem(this.#offline.problem ?? "")}${insteadOfDownload(this.#offline.file)}`;
  }

  /** The preview's height at full size, for hosts that do not listen for the frame's own report. */
  #height(): number {
    const preview = this.#preview as PosteriorLab;
    const scale = Number(getComputedStyle(preview).getPropertyValue("--lab-scale")) || 1;
    return Math.ceil(preview.offsetHeight / scale) + FRAME_PADDING;
  }

  async #choose(change: Partial<View>): Promise<void> {
    Object.assign(this.#choices, change);
    const scene = { ...this.#scene, view: { ...this.#scene.view, ...this.#choices } };
    [this.#scene, this.#offline] = [scene, {}];
    clearTimeout(this.#timer);
    const show = (): unknown => Object.assign(this.#preview as PosteriorLab, { scene });
    if ("caption" in change) this.#timer = window.setTimeout(show, MILLISECONDS_AFTER_TYPING);
    else show();
    this.update();
    const link = await toFragment(scene).then(
      (fragment) => ({ fragment }),
      (error) => ({ problem: messageOf(error) }),
    );
    if (scene === this.#scene) this.#link = link;
    this.update();
  }
}
