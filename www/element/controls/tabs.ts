// Under the scoreboard: one tab of controls, and what there is to say about the selected fit.

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { words } from "../../words/element.js";
import type { Figure } from "../figure.js";
import { type Tab, tabsOf } from "../open-tab.js";
import { display } from "./display.js";
import { losses } from "./losses.js";
import { notices, remarks } from "./remarks.js";
import { sample } from "./sample.js";
import { settings } from "./settings.js";
import { tabList } from "./tab-list.js";
import { world } from "./world.js";

const CONTENTS: Record<Tab, (figure: Figure) => unknown> = { losses, world, sample, display, settings };

/** Notices and remarks change in length as the fit does, so they come after every control. */
export function tabs(figure: Figure): TemplateResult {
  const { readout } = figure;
  const { selected, panels } = readout.scene.view;
  const fit = panels.includes("scores") ? readout.fits[selected ?? -1] : undefined;
  const names = tabsOf(readout);
  const open = figure.tab.among(names);
  const choose = (tab: Tab): void => {
    figure.tab.open(tab);
    figure.commit();
  };
  const hasBar = names.length > 1;
  const head = (open: Tab): TemplateResult =>
    hasBar
      ? tabList(words.panel, "controls", names, words.tabs, open, choose)
      : html`<p id=${open} class="heading">${words.tabs[open]}</p>`;
  const hasRemarks = open === "settings" || !names.includes("settings");

  return html`<section class="tabs" .style=${`--color: var(--fit-${fit?.style ?? 0})`}>
    ${open && head(open)}
    <div id="controls" class="stack" role=${hasBar ? "tabpanel" : "group"} aria-labelledby=${open ?? nothing}>
      ${open && keyed(open, CONTENTS[open](figure))}
      <div class="stack" role="status">${fit && notices(fit, open !== "settings")}</div>
      ${fit && hasRemarks ? remarks(readout, fit) : nothing}
    </div>
  </section>`;
}
