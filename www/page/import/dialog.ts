import { html, nothing, type TemplateResult } from "lit";
import type { Decimal } from "../../core/number.js";
import type { PosteriorLab } from "../../element/index.js";
import { MAX_CLASSES, METHOD_FOR_OWN_DATA } from "../../generated/constants.js";
import { decodeFile } from "../../table/decode.js";
import type { Label } from "../../table/labels.js";
import { proposeColumns } from "../../table/propose.js";
import { parseSheet, type Sheet } from "../../table/sheet.js";
import { inSlices } from "../../table/steps.js";
import { type Columns, extractTable, type Table } from "../../table/table.js";
import { words } from "../../words/page.js";
import { clipped } from "../../words/table.js";
import { Dialog, messageOf, problem } from "../dialog.js";
import { toast } from "../toast.js";
import { check, choice, fileButton, note } from "../widgets.js";
import { sceneForTable } from "./carry.js";
import { preview, skippedRows } from "./preview.js";

const say = words.data;

/** What has come of reading the chosen columns. */
type Outcome =
  | { is: "none" }
  | { is: "reading"; job: AbortController }
  | { is: "read"; table: Table }
  | { is: "failed"; problem: string };

/** "Use my data". The figure changes only when the user accepts a table. */
export class ImportDialog extends Dialog {
  readonly #lab: PosteriorLab;
  #name = "";
  #sheet: Sheet | undefined;
  #columns: Columns = { features: [], label: "" };
  #outcome: Outcome = { is: "none" };

  constructor(lab: PosteriorLab) {
    super("import", say.title);
    this.#lab = lab;
  }

  open(): void {
    this.show();
  }

  /** Previews a file, or pasted text. */
  read(input: File | string): void {
    this.#name = typeof input === "string" ? say.pasted : input.name;
    this.#sheet = undefined;
    this.#start(async (signal) => {
      const sheet = await inSlices(parseSheet(typeof input === "string" ? input : await decodeFile(input)), signal);
      this.#columns = proposeColumns(sheet);
      this.#sheet = sheet;
      return inSlices(extractTable(sheet, this.#columns), signal);
    });
    this.show();
  }

  protected override closed(): void {
    this.#sheet = undefined;
    this.#enter({ is: "none" });
    super.closed();
  }

  protected content(): TemplateResult {
    const sheet = this.#sheet;
    const outcome = this.#outcome;
    const table = outcome.is === "read" ? outcome.table : undefined;
    const chooser = fileButton(say.choose, ".csv,.tsv,.txt,.tab,.dat,.arff,text/*", (file) => this.read(file));
    // Pastes are taken by the page. This field is for phones, which offer Paste only in one.
    const pasteField = html`<textarea class="paste" rows="1" aria-label=${say.paste} placeholder=${say.paste} @beforeinput=${(event: Event) => event.preventDefault()}></textarea>`;
    return html`
      <div class=${sheet ? "source" : "source empty"}>
        <p>${sheet ? html`<b>${this.#name}</b> <small>(${say.rows(sheet.rows.length)})</small>` : say.invitation}</p>
        ${chooser}
        ${sheet ? nothing : [pasteField, note(say.needs)]}
      </div>
      ${sheet ? [this.#choices(sheet), this.#classes(sheet), preview(sheet, this.#columns, table)] : nothing}
      ${table ? skippedRows(table.skipped) : nothing}
      ${problem(outcome.is === "failed" ? outcome.problem : "")}
      <div class="foot">
        <p role="status">${outcome.is === "reading" ? say.reading : ""}</p>
        ${sheet ? html`<button class="primary" ?disabled=${!table} @click=${() => table && this.#accept(table)}>${say.use(table?.y.length)}</button>` : nothing}
      </div>
    `;
  }

  #choices(sheet: Sheet): TemplateResult {
    const names = sheet.columns.map(({ name }): [string, string] => [name, name]);
    const { features, label, decimal = "" } = this.#columns;
    const [first, second = ""] = features;
    const choose = (change: Partial<Columns>): void => this.#choose(sheet, change);
    return html`<div class="fields">
      ${choice(say.feature, names, first, (name) => choose({ features: [name, second === name ? first : second].filter(Boolean) }))}
      ${choice(say.secondFeature, [["", say.none], ...names], second, (name) => choose({ features: [first, name].filter(Boolean) }))}
      ${choice(say.label, names, label, (label) => choose({ label, leaveOut: [], keep: [] }))}
      ${choice(say.decimal, Object.entries(say.decimals), decimal, (mark) => choose({ decimal: (mark || undefined) as Decimal }))}
    </div>`;
  }

  #classes(sheet: Sheet): unknown {
    const { label, leaveOut = [], keep = [] } = this.#columns;
    const { labels, missing = [] } = sheet.columns.find(({ name }) => name === label) ?? {};
    if (!labels) return nothing;
    const listing = (names: string[], name: string, isListed: boolean): string[] =>
      isListed ? [...names, name] : names.filter((other) => other !== name);
    const ofLabel = ({ name, count }: Label): TemplateResult =>
      check(html`<span>${name} <small>(${say.rows(count)})</small></span>`, !leaveOut.includes(name), (isKept) =>
        this.#choose(sheet, { leaveOut: listing(leaveOut, name, !isKept) }),
      );
    const ofMissing = ({ name, count }: Label): TemplateResult =>
      check(html`<span>${name} <small>(${say.maybeMissing(count)})</small></span>`, keep.includes(name), (isKept) =>
        this.#choose(sheet, { keep: listing(keep, name, isKept) }),
      );
    const kept = labels.filter(({ name }) => !leaveOut.includes(name));
    const lone = kept.length > 2 ? kept.find(({ count }) => count === 1) : undefined;
    const joined = labels.filter(({ spellings }) => spellings.length > 1).slice(0, MAX_CLASSES);
    return html`<fieldset class="classes">
        <legend>${say.classes}</legend>
        ${labels.map(ofLabel)}${missing.map(ofMissing)}
      </fieldset>
      ${note(joined.map(({ spellings }) => say.joined(spellings.map((cell) => clipped(cell)))).join(" "))}
      ${note(lone && say.lone(lone.name))}`;
  }

  #choose(sheet: Sheet, change: Partial<Columns>): void {
    this.#columns = { ...this.#columns, ...change };
    this.#start((signal) => inSlices(extractTable(sheet, this.#columns), signal));
  }

  async #start(read: (signal: AbortSignal) => Promise<Table>): Promise<void> {
    const job = new AbortController();
    this.#enter({ is: "reading", job });
    try {
      const table = await read(job.signal);
      if (!job.signal.aborted) this.#enter({ is: "read", table });
    } catch (error) {
      if (!job.signal.aborted) this.#enter({ is: "failed", problem: messageOf(error) });
    }
  }

  /** Stops any reading that is under way. */
  #enter(outcome: Outcome): void {
    if (this.#outcome.is === "reading") this.#outcome.job.abort();
    this.#outcome = outcome;
    this.update();
  }

  #accept({ skipped, ...data }: Table): void {
    try {
      const scene = this.#lab.scene;
      // Selecting a fit is no step of undo, and `adopt` keeps the selection.
      const selected = scene.fits.findIndex(({ method }) => method === METHOD_FOR_OWN_DATA);
      if (selected >= 0 && selected !== scene.view.selected)
        this.#lab.edit({ ...scene, view: { ...scene.view, selected } });
      this.#lab.adopt(sceneForTable(scene, data));
      this.element.close();
      // On a phone, the button that opened this dialog is far below the figure.
      scrollTo(0, 0);
      toast(say.done(data.y.length, skipped.length));
    } catch (error) {
      this.#enter({ is: "failed", problem: messageOf(error) });
    }
  }
}
