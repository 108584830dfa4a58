import { html, type TemplateResult } from "lit";
import { encode } from "uqr";
import type { FullScene } from "../../generated/core.js";
import { words } from "../../words/page.js";
import { Dialog, messageOf, problem } from "../dialog.js";
import { toFragment } from "../link.js";
import { copy, textToCopy } from "../output.js";
import { toast } from "../toast.js";
import { note } from "../widgets.js";
import { addressFault, addressField, addressOf, isLocal } from "./site.js";

const say = words.share;
/** What the largest QR code holds, at the lowest level of error correction. */
export const MAX_QR_BYTES = 2953;
/** The margin that scanners need, in modules. */
const QUIET_ZONE = 4;

export function qrCode(link: string): TemplateResult {
  if (link.length > MAX_QR_BYTES) return problem(say.tooLargeForQr);
  // A screen has no smudges to correct, and fewer modules read from farther back.
  const { data, size } = encode(link, { ecc: "L", border: QUIET_ZONE });
  const modules = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return html`<svg class="qr" role="img" aria-label=${say.scan} viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">
    <rect width=${size} height=${size} fill="#fff" /><path d=${modules} fill="#000" />
  </svg>`;
}

/** A scene's link, as a QR code and as text. */
export class LinkDialog extends Dialog {
  #state: { page: string; fragment: string; hasData: boolean } | { problem: string } = { problem: "" };

  constructor() {
    super("link", say.title);
  }

  async open(scene: FullScene, page = "index.html"): Promise<void> {
    this.#state = await toFragment(scene).then(
      (fragment) => ({ page, fragment, hasData: !!scene.data }),
      (error) => ({ problem: messageOf(error) }),
    );
    this.show();
  }

  /** Where the clipboard is blocked, or the scene too large, the dialog opens instead. */
  async copyLink(scene: FullScene): Promise<void> {
    const link = toFragment(scene).then((fragment) => `${addressOf("index.html")}#${fragment}`);
    if (!(await copy(link))) return this.open(scene);
    toast([say.copied, scene.data && say.dataGoesAlong, isLocal() && say.localLink].filter(Boolean).join(" "));
  }

  protected content(): TemplateResult {
    if ("problem" in this.#state) return problem(this.#state.problem);
    const { page, fragment, hasData } = this.#state;
    const link = `${addressOf(page)}#${fragment}`;
    return html`<div class="columns">
      <div class="code">${problem(addressFault())}${qrCode(link)}</div>
      <div class="result">
        ${textToCopy(say.link, link)}${addressField(() => this.update())}${note(hasData && say.dataGoesAlong)}
      </div>
    </div>`;
  }
}
