// What the teacher lets students see and do.

import { html, type TemplateResult } from "lit";
import type { FullScene } from "../../core/scene.js";
import type { Control, Panel, View } from "../../generated/core.js";
import { check } from "../widgets.js";
import { words } from "../words.js";

const say = words.embed;
const MAX_CAPTION = 2000;

const FIGURE_ONLY: Partial<View> = { panels: ["world", "posterior", "kernels"], controls: ["history"] };
const WHOLE_LAB: Partial<View> = {
  panels: Object.keys(say.panels) as Panel[],
  controls: Object.keys(say.controls) as Control[],
  locked: [],
  clickAddsPoint: true,
};

export function choices({ view, classes = [] }: FullScene, set: (change: Partial<View>) => void): TemplateResult {
  const group = (key: "panels" | "controls" | "locked", labels: Record<string, string>): TemplateResult => {
    const names: string[] = view[key];
    const toggle = (name: string, isOn: boolean): void =>
      set({ [key]: isOn ? [...names, name] : names.filter((other) => other !== name) });
    return html`<fieldset>
      <legend>${say.groups[key]}</legend>
      ${Object.entries(labels).map(([name, label]) => check(label, names.includes(name), (isOn) => toggle(name, isOn)))}
    </fieldset>`;
  };
  const lockedClasses = Object.fromEntries(classes.map((_, k) => [`class-${k}`, say.lockedClass(k)]));
  const caption = ({ target }: Event): void => set({ caption: (target as HTMLTextAreaElement).value });
  return html`<div class="choices">
    <p class="buttons">
      <b>${say.startFrom}</b>
      <button @click=${() => set(FIGURE_ONLY)}>${say.figureOnly}</button>
      <button @click=${() => set(WHOLE_LAB)}>${say.wholeLab}</button>
    </p>
    ${group("panels", say.panels)}
    ${group("controls", say.controls)}
    ${group("locked", { ...say.locked, ...lockedClasses })}
    <fieldset class="wide">
      <legend>${say.task}</legend>
      ${check(say.clickAddsPoint, view.clickAddsPoint, (clickAddsPoint) => set({ clickAddsPoint }))}
      ${check(say.predictFirst, view.predictFirst, (predictFirst) => set({ predictFirst }))}
    </fieldset>
    <label class="field">${say.caption}
      <textarea rows="2" maxlength=${MAX_CAPTION} .value=${view.caption} @input=${caption}></textarea>
    </label>
  </div>`;
}
