// What the teacher lets students see and do.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { isDeciding } from "../../core/scene.js";
import { givenNames } from "../../export/data.js";
import { MAX_CAPTION } from "../../generated/constants.js";
import type { Control, FullScene, Panel } from "../../generated/core.js";
import { words } from "../../words/page.js";
import { clipped } from "../../words/table.js";
import { check, choice } from "../widgets.js";
import type { Choices, Draft, Theme } from "./draft.js";
import {
  canAddPoints,
  canShowControl,
  canShowPanel,
  classLocks,
  hasTabs,
  needsPlot,
  plotsIn,
  reachesDecide,
  scoresSuffice,
  showable,
} from "./showable.js";

const say = words.embed;

const EVERY_PANEL = Object.keys(say.panels) as Panel[];
const UNLOCKED: Choices = { panels: EVERY_PANEL, locked: [], clickAddsPoint: true };
const PRESETS: Record<keyof typeof say.presets, Choices> = {
  slide: { ...UNLOCKED, controls: ["history"] },
  exercise: {
    panels: EVERY_PANEL,
    controls: ["history", "settings", "sample", "losses"],
    locked: ["means", "spreads"],
    clickAddsPoint: false,
  },
  wholeLab: { ...UNLOCKED, controls: Object.keys(say.controls) as Control[] },
};

interface Actions {
  set(change: Choices): void;
  startAgain(): void;
}

export function presets(scene: FullScene, set: Actions["set"]): TemplateResult {
  const offered = ({ view }: FullScene): string =>
    JSON.stringify([
      view.panels.toSorted(),
      view.controls.filter((name) => name !== "losses" || !hasTabs(view)).sort(),
      view.locked.toSorted(),
      view.clickAddsPoint,
    ]);
  const preset = ([name, change]: [string, Choices]): TemplateResult => {
    const [label, help] = say.presets[name as keyof typeof PRESETS];
    const isChosen = offered(scene) === offered(showable({ ...scene, view: { ...scene.view, ...change } }));
    return html`<p>
      <button aria-pressed=${isChosen} aria-describedby="preset-${name}" @click=${() => set(change)}>${label}</button>
      <small id="preset-${name}">${help}</small>
    </p>`;
  };
  return html`<div class="presets">${Object.entries(PRESETS).map(preset)}</div>`;
}

/** `scene` is what students get: the teacher's `own`, with as much of what was `chosen` as can show. */
export function boxes(scene: FullScene, own: FullScene, chosen: Choices, set: Actions["set"]): TemplateResult {
  const { view, classes = [] } = scene;
  const group = <Name extends string>(
    key: "panels" | "controls" | "locked",
    labels: Record<Name, string>,
    obstacle: (name: Name) => string | undefined = () => undefined,
  ): TemplateResult => {
    const shown: string[] = view[key];
    // A choice that cannot take effect is kept, so that it returns once what it needs is turned on again.
    const wanted = [...new Set([...(chosen[key] ?? own.view[key]), ...shown])];
    const box = (name: Name): TemplateResult => {
      const toggle = (isOn: boolean): void =>
        set({ [key]: isOn ? [...wanted, name] : wanted.filter((other) => other !== name) });
      const isImplied = key === "controls" && name === "losses" && hasTabs(view);
      return check(labels[name], isImplied || shown.includes(name), toggle, obstacle(name));
    };
    return html`<fieldset><legend>${say.groups[key]}</legend>${(Object.keys(labels) as Name[]).map(box)}</fieldset>`;
  };
  const plots = plotsIn(view);
  const panelObstacle = (name: Panel): string | undefined => {
    const isLastPlot = plots.length === 1 && plots[0] === name;
    if (scoresSuffice(view)) {
      const isLastPanel = view.panels.includes("scores") ? plots.length === 0 && name === "scores" : isLastPlot;
      if (isLastPanel) return say.needs.onePanel;
    } else if (needsPlot(view) && isLastPlot) return isDeciding(view) ? say.needs.plotForTabs : say.needs.onePlot;
    return canShowPanel(scene, name) ? undefined : say.needs.posterior;
  };
  const controlObstacle = (name: Control): string | undefined => {
    if (name === "losses" && hasTabs(view)) return say.needs.noTabs;
    if (canShowControl(scene, name)) return undefined;
    if (name === "losses") return say.needs.decide;
    return name === "prior" ? say.needs.classes : view.panels.includes("scores") ? say.needs.fit : say.needs.scores;
  };
  const lockObstacle = (name: string): string | undefined =>
    name === "losses" && !reachesDecide(view) ? say.needs.decide : undefined;
  const names = givenNames(scene).map((name, k) => (name ? clipped(name) : say.lockedClass(k)));
  // Between two classes the losses are the threshold, which is the handle that a teacher looks for.
  const lockedLosses = names.length === 2 ? say.lockedThreshold : say.locked.losses;
  const lockedClasses = Object.fromEntries(classLocks(classes.length).map((lock, k) => [lock, names[k]]));
  return html`
    ${group("panels", say.panels, panelObstacle)}
    ${group("controls", say.controls, controlObstacle)}
    ${group("locked", { ...say.locked, losses: lockedLosses, ...lockedClasses }, lockObstacle)}
    <fieldset class="wide">
      <legend>${say.task}</legend>
      ${check(say.clickAddsPoint, view.clickAddsPoint, (clickAddsPoint) => set({ clickAddsPoint }), canAddPoints(scene) ? undefined : say.needs.points)}
      ${check(say.predictFirst, view.predictFirst, (predictFirst) => set({ predictFirst }))}
    </fieldset>
  `;
}

export function choices(scene: FullScene, own: FullScene, draft: Draft, { set, startAgain }: Actions): TemplateResult {
  const caption = ({ target }: Event): void => set({ caption: (target as HTMLTextAreaElement).value });
  return html`<div class="choices">
    ${offer(draft.earlier, set)}${presets(scene, set)}
    <label class="field">${say.caption}
      <textarea rows="2" maxlength=${MAX_CAPTION} .value=${live(scene.view.caption)} @input=${caption}></textarea>
    </label>
    <details>
      <summary>${say.more}</summary>
      <div class="choices">
        ${boxes(scene, own, draft.choices, set)}
        <div class="theme buttons">
          ${choice(say.theme, Object.entries(say.themes), draft.choices.theme ?? "", (theme) => set({ theme: theme as Theme }))}
          <button class="quiet" @click=${startAgain}>${words.startAgain}</button>
        </div>
      </div>
    </details>
  </div>`;
}

function offer(earlier: Choices | undefined, set: Actions["set"]): unknown {
  if (!earlier) return nothing;
  return html`<p class="earlier">
    <button @click=${() => set(earlier)}>${say.useLast}</button><small>${earlier.caption}</small>
  </p>`;
}
