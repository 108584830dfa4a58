import { html, render, type TemplateResult } from "lit";
import { historyAction } from "../core/undo-keys.js";
import type { PosteriorLab } from "../element/index.js";
import { words } from "../words/page.js";
import { keepSceneInAddress } from "./address.js";
import { isDialogOpen } from "./dialog.js";
import { ExportDialog } from "./export.js";
import { takeAnywhere } from "./import/anywhere.js";
import { ImportDialog } from "./import/dialog.js";
import { addToInbox } from "./inbox.js";
import { Menu } from "./menu.js";
import { presenter } from "./present.js";
import { EmbedDialog } from "./share/embed.js";
import { LinkDialog } from "./share/link.js";
import { toast } from "./toast.js";

const lab = document.querySelector("posterior-lab") as PosteriorLab;
keepSceneInAddress(lab);

const importing = new ImportDialog(lab);
const exporting = new ExportDialog(lab);
const links = new LinkDialog();
const embedding = new EmbedDialog(lab, links);
const togglePresent = presenter(lab, showActions);

const say = words.actions;
const share = new Menu(say.share, [
  [say.copyLink, () => links.copyLink(lab.scene)],
  [say.qr, () => links.open(lab.scene)],
  [say.embed, () => embedding.open()],
  [say.addToWorksheet, () => toast(addToInbox(lab.scene) ? words.inbox.added : words.inbox.full)],
  [say.export, () => exporting.open()],
]);
share.element.slot = "actions";

function showActions(): void {
  const action = (label: string, act: () => void, style: string, isShown = true): TemplateResult =>
    html`<button slot="actions" class=${style} ?hidden=${!isShown} @click=${act}>${label}</button>`;
  const isPresenting = lab.hasAttribute("present");
  // A lecture hall has a use only for the QR code.
  share.element.hidden = isPresenting;
  render(
    [
      action(say.qr, () => links.open(lab.scene), "quiet", isPresenting),
      action(isPresenting ? say.leave : say.present, togglePresent, "quiet present"),
      share.element,
      html`<button slot="world" @click=${() => importing.open()}>${say.useData}</button>`,
    ],
    lab,
  );
}
showActions();

takeAnywhere((input) => {
  const isScene = typeof input !== "string" && /\.json$/i.test(input.name);
  // A dialog that stayed open would go on offering the scene from before.
  for (const dialog of [importing, exporting, links, embedding]) {
    if (dialog !== (isScene ? exporting : importing)) dialog.element.close();
  }
  if (isScene) exporting.openScene(input);
  else importing.read(input);
});

// This page has one figure, so undo is its own even when nothing has the focus.
addEventListener("keydown", (event) => {
  const action = historyAction(event);
  if (!action || isDialogOpen()) return;
  event.preventDefault();
  lab[action]();
});
