// The teacher's page: write a worksheet, present it, give it out, and mark what comes back.

import { html, nothing, render, type TemplateResult } from "lit";
import { takeDrops } from "../page/drop.js";
import { emptyInbox } from "../page/inbox.js";
import { Menu } from "../page/menu.js";
import { toast } from "../page/toast.js";
import { check } from "../page/widgets.js";
import { Presenter } from "../reader/present.js";
import { words } from "../words/editor.js";
import type { Settings } from "../worksheet/read.js";
import { attempt } from "./attempt.js";
import { Draft } from "./draft.js";
import { changeSetting } from "./edits.js";
import { addFigure } from "./figures.js";
import { addImage, chooseFile, openDraft, saveDraft } from "./files.js";
import { GiveDialog } from "./give-dialog.js";
import { Marking } from "./marking/marking.js";
import { mistakeList } from "./mistakes.js";
import { Preview } from "./preview.js";
import { QuestionDialog } from "./question-dialog.js";
import { StartDialog, starts } from "./starts.js";

type Task = keyof typeof words.tasks;

const say = words.actions;
const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

const draft = new Draft(part("text"));
const preview = new Preview(part("preview"), draft);
const marking = new Marking(part("mark"), draft);
const presenter = new Presenter(document.querySelector("article") as HTMLElement, "draft");
const starting = new StartDialog(draft);
const asking = new QuestionDialog(draft);
const giving = new GiveDialog(draft);
let task: Task = "write";

const fileMenu = new Menu(say.file, [
  [say.new, () => starting.open()],
  [say.open, () => chooseFile(".md,.markdown,.txt", (file) => attempt(() => openDraft(draft, file)))],
  [say.save, () => saveDraft(draft)],
]);

function turnTo(chosen: Task): void {
  task = chosen;
  part("write").hidden = task !== "write";
  part("mark").hidden = task !== "mark";
  show();
}

const action = (label: string, act: () => unknown, style = ""): TemplateResult =>
  html`<button type="button" class=${style} @click=${() => attempt(act)}>${label}</button>`;

function writingTools(): TemplateResult {
  const { sheet, editor } = draft;
  const set = (name: keyof Settings, value: boolean): unknown =>
    attempt(() => draft.change(changeSetting(draft.sheet, name, value)));
  return html`<span role="group" aria-label=${say.add}>
      ${action(say.figure, () => preview.lab.open())}${action(say.question, () => asking.open())}
      ${action(say.image, () => chooseFile("image/*", (file) => attempt(() => addImage(draft, file))))}
    </span>
    <span>${action(say.undo, () => editor.undo(), "quiet")}${action(say.redo, () => editor.redo(), "quiet")}</span>
    <span class="settings">
      ${check(say.marked, sheet.marked, (isOn) => set("marked", isOn))}
      ${check(say.hideScores, !sheet.scores, (isOn) => set("scores", !isOn))}
    </span>`;
}

function show(): void {
  const tab = (name: Task): TemplateResult =>
    html`<button type="button" aria-pressed=${name === task} @click=${() => turnTo(name)}>${words.tasks[name]}</button>`;
  const present = action(say.present, () => turnTo("write"), "quiet present");
  render([fileMenu.element, present, action(say.give, () => giving.open())], part("actions"));
  render(
    html`<span class="tasks">${tab("write")}${tab("mark")}</span>${task === "write" ? writingTools() : nothing}`,
    part("toolbar"),
  );
  render(
    draft.sheet.text === words.blank ? html`<p>${words.starts.invitation}</p>${starts(draft)}` : nothing,
    part("starts"),
  );
  render(mistakeList(draft), part("mistakes"));
  if (task === "mark") marking.follow();
}

draft.addEventListener("read", show);
draft.addEventListener("checked", show);
draft.refresh();
presenter.resume();

takeDrops((files) =>
  attempt(async () => {
    const sheet = files.find(({ name }) => /\.(md|markdown)$/i.test(name));
    const others = files.filter((file) => file !== sheet);
    if (sheet) await openDraft(draft, sheet);
    if (task === "write" && others.every(({ type }) => type.startsWith("image/"))) {
      for (const image of others) await addImage(draft, image);
    } else {
      turnTo("mark");
      await marking.add(others);
    }
  }),
);

emptyInbox(async (scenes) => {
  toast(words.fromLab(scenes.length));
  for (const scene of scenes) {
    await attempt(() => addFigure(draft, { ...scene, view: { ...scene.view, controls: [] } }, Infinity));
  }
});

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key !== "s") return;
  event.preventDefault();
  saveDraft(draft);
});
addEventListener("beforeunload", (event) => draft.isKept || event.preventDefault());
