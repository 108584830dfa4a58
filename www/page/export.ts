import { html, nothing, type TemplateResult } from "lit";
import { hasFindings, isDeciding } from "../core/scene.js";
import type { PosteriorLab, ScreenReport } from "../element/index.js";
import { curvesCsv, decisionsCsv, experimentCsv, sampleCsv } from "../export/csv.js";
import { type FigureData, withoutHiddenAnswers } from "../export/data.js";
import { pythonScript } from "../export/python.js";
import { svg } from "../export/svg.js";
import { inSlices } from "../table/steps.js";
import { words } from "../words/page.js";
import { Dialog, messageOf, problem } from "./dialog.js";
import { download, insteadOfDownload } from "./output.js";
import { readSceneFile, sceneText } from "./scene-file.js";
import { toast } from "./toast.js";
import { fileButton } from "./widgets.js";

const PNG_PIXEL_RATIO = 4;

async function figureOf(lab: PosteriorLab): Promise<FigureData> {
  await lab.settled();
  return withoutHiddenAnswers({ scene: lab.scene, report: lab.report as ScreenReport, titles: lab.snapshot().titles });
}

async function svgOf(lab: PosteriorLab): Promise<string> {
  await lab.settled();
  const { caption } = lab.scene.view;
  return svg(lab.snapshot(), words.figureTitle(caption), caption);
}

async function pngOf(lab: PosteriorLab): Promise<Blob> {
  await lab.settled();
  const image = await new Promise<Blob | null>((resolve) => lab.snapshot(PNG_PIXEL_RATIO).canvas.toBlob(resolve));
  if (!image) throw new Error(words.export.noImage);
  return image;
}

type Format = [name: string, type: string, make: (lab: PosteriorLab) => Promise<BlobPart>];

const FORMATS = {
  svg: ["figure.svg", "image/svg+xml", svgOf],
  png: ["figure.png", "image/png", pngOf],
  sample: ["sample.csv", "text/csv", (lab) => figureOf(lab).then(sampleCsv).then(inSlices)],
  curves: ["curves.csv", "text/csv", (lab) => figureOf(lab).then(curvesCsv).then(inSlices)],
  decisions: ["decisions.csv", "text/csv", (lab) => figureOf(lab).then(decisionsCsv)],
  experiment: ["experiment.csv", "text/csv", (lab) => figureOf(lab).then(experimentCsv)],
  python: ["figure.py", "text/x-python", (lab) => figureOf(lab).then(pythonScript)],
  scene: ["scene.json", "application/json", async (lab) => sceneText(lab.scene)],
} satisfies Record<string, Format>;

export class ExportDialog extends Dialog {
  readonly #lab: PosteriorLab;
  /** The file that only the question on show has. */
  #special: "decisions" | "experiment" | undefined;
  #state: { status?: string; problem?: string; file?: File } = {};

  constructor(lab: PosteriorLab) {
    super("export", words.export.title);
    this.#lab = lab;
  }

  open(): void {
    this.#state = {};
    const { view } = this.#lab.scene;
    this.#special = view && hasFindings(view) ? "experiment" : view && isDeciding(view) ? "decisions" : undefined;
    this.show();
  }

  /** A file that is refused leaves the figure as it was, and this dialog says why. */
  async openScene(file: File): Promise<void> {
    try {
      this.#lab.edit(await readSceneFile(file));
      this.element.close();
      toast(words.sceneFile.opened(file.name));
    } catch (error) {
      this.#state = { problem: messageOf(error) };
      this.show();
    }
  }

  protected content(): TemplateResult {
    const { groups, open } = words.export;
    const row = (control: unknown, help: string): TemplateResult => html`<li>${control}<span>${help}</span></li>`;
    const save = (format: keyof typeof FORMATS): TemplateResult => {
      const [label, help] = words.export[format];
      return row(html`<button @click=${() => this.#save(FORMATS[format])}>${label}</button>`, help);
    };
    const chooser = fileButton(open[0], ".json,application/json", (file) => this.openScene(file));
    return html`
      <h3>${groups.figure}</h3>
      <ul>${save("svg")}${save("png")}</ul>
      <h3>${groups.numbers}</h3>
      <ul>${save("sample")}${save("curves")}${this.#special ? save(this.#special) : nothing}${save("python")}</ul>
      <h3>${groups.scene}</h3>
      <ul>${save("scene")}${row(chooser, open[1])}</ul>
      ${problem(this.#state.problem ?? "")}
      <p role="status">${this.#state.status}</p>
      ${insteadOfDownload(this.#state.file)}
    `;
  }

  async #save([name, type, make]: Format): Promise<void> {
    this.#state = { status: words.export.waiting };
    this.update();
    try {
      const file = new File([await make(this.#lab)], `posterior-${name}`, { type });
      // Whoever closed the dialog has stopped waiting.
      if (!this.element.open) return;
      download(file);
      this.#state = { status: words.export.saved(file.name), file };
    } catch (error) {
      this.#state = { problem: messageOf(error) };
    }
    this.update();
  }
}
