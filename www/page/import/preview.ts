import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Row } from "../../table/rows.js";
import type { Column, Sheet } from "../../table/sheet.js";
import type { Columns, Table } from "../../table/table.js";
import { words } from "../../words/page.js";
import { clipped } from "../../words/table.js";

const ROWS_SHOWN = 6;
const OTHER_COLUMNS_SHOWN = 12;
const SKIPPED_SHOWN = 200;

const say = words.data;

/** The first rows, with the chosen columns in front. Where a value differs from how it is written, both show. */
export function preview(sheet: Sheet, { features, label }: Columns, table: Table | undefined): TemplateResult {
  const chosen = [...features, label].flatMap((name) => sheet.columns.find((column) => column.name === name) ?? []);
  const others = sheet.columns.filter((column) => !chosen.includes(column)).slice(0, OTHER_COLUMNS_SHOWN);
  const skipped = new Set(table?.skipped.slice(0, ROWS_SHOWN).map(({ line }) => line));
  const rows = sheet.rows.slice(0, ROWS_SHOWN);
  const kept = rows.filter(({ line }) => !skipped.has(line));

  const line = (row: Row): TemplateResult => {
    const i = kept.indexOf(row);
    const values = table && i >= 0 ? [table.x[i], table.classes[table.y[i]]].flat().map(String) : [];
    const cell = ({ index }: Column, k: number): TemplateResult => {
      const written = row.cells[index] ?? "";
      const value = values[k] ?? written;
      return html`<td class="chosen">${value === written ? nothing : html`<small>${clipped(written)} → </small>`}${clipped(value)}</td>`;
    };
    return html`<tr class=${i < 0 ? "skipped" : ""}>
      <th scope="row">${row.line}</th>${chosen.map(cell)}${others.map(({ index }) => html`<td>${clipped(row.cells[index])}</td>`)}
    </tr>`;
  };
  const heading = (column: Column): TemplateResult =>
    html`<th scope="col" class=${chosen.includes(column) ? "chosen" : ""}>${clipped(column.name)}</th>`;
  return html`<div class="sheet" role="region" tabindex="0" aria-label=${say.preview}>
    <table>
      <thead><tr><th scope="col">${say.line}</th>${[...chosen, ...others].map(heading)}</tr></thead>
      <tbody>${rows.map(line)}</tbody>
    </table>
  </div>`;
}

export function skippedRows(skipped: Table["skipped"]): unknown {
  if (skipped.length === 0) return nothing;
  const list = (most: number): string =>
    skipped
      .slice(0, most)
      .map(({ line, reason }) => say.skippedRow(line, reason))
      .join("\n");
  const showAll = ({ target }: Event): void => {
    const button = target as HTMLElement;
    Object.assign(button.previousElementSibling as Element, { value: list(skipped.length) });
    button.hidden = true;
  };
  const title = say.skipped(skipped.length);
  return keyed(
    skipped,
    html`<details ?open=${skipped.length <= 3}>
      <summary>${title}</summary>
      <textarea readonly rows=${Math.min(skipped.length, 6)} aria-label=${title} .value=${list(SKIPPED_SHOWN)}></textarea>
      <button class="quiet" ?hidden=${skipped.length <= SKIPPED_SHOWN} @click=${showAll}>${say.showAll}</button>
    </details>`,
  );
}
