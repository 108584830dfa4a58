// The whole class's sketches, over the exact posterior.

import { html, nothing, svg, type TemplateResult } from "lit";
import { Dialog } from "../../page/dialog.js";
import { words } from "../../words/editor.js";
import { identityOf } from "../../worksheet/answers.js";
import { type Figure, openingOf } from "../../worksheet/blocks.js";
import type { Sketch } from "../../worksheet/curve.js";
import type { Row } from "../../worksheet/roster.js";
import { measure } from "../engine.js";

const say = words.marking;
/** The plot within its margins, in pixels. */
const MARGIN = { left: 34, right: 14, top: 12, bottom: 28 };
const MAX_HEIGHT = 380;
const TICKS = 8;

interface Curves {
  /** The exact posterior of each world that some student had. */
  exact: Sketch[];
  sketches: { name: string; knots: Sketch }[];
}

async function curvesOf(task: Figure, rows: Row[], column: number): Promise<Curves> {
  const drawn = rows.filter(({ marks }) => marks[column].isAnswered);
  const students = drawn.length > 0 ? drawn.map(({ handIn }) => identityOf(handIn)) : [""];
  const worlds = new Set(students.map((student) => JSON.stringify({ ...openingOf(task, student), fits: [], seed: 1 })));
  const exact: Sketch[] = [];
  for (const world of worlds) {
    const { scene, report, at } = await measure(JSON.parse(world));
    exact.push(report.truth?.posterior[scene.view.class].map((p, i) => [at[i] as number, p]) ?? []);
  }
  return {
    exact,
    sketches: drawn.map(({ name, marks }) => ({ name, knots: marks[column].scenes[0].view?.sketch ?? [] })),
  };
}

/** Multiples of 1, 2 or 5 times a power of ten. */
function ticksOf(low: number, high: number): number[] {
  const unit = 10 ** Math.floor(Math.log10((high - low) / TICKS));
  const step = unit * ([1, 2, 5].find((factor) => (high - low) / (unit * factor) <= TICKS) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

function plot({ exact, sketches }: Curves, width: number): TemplateResult {
  const height = Math.min(MAX_HEIGHT, 0.75 * width);
  const ends = exact.flatMap((curve) => [curve[0][0], curve[curve.length - 1][0]]);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const across = (x: number): number => MARGIN.left + ((width - MARGIN.left - MARGIN.right) * (x - low)) / (high - low);
  const down = (p: number): number => MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * (1 - p);
  const points = (curve: Sketch): string =>
    curve.map(([x, p]) => `${across(x).toFixed(1)},${down(p).toFixed(1)}`).join(" ");
  // The more curves there are, the fainter each is, so that the crowd shows where it is thick.
  const opacity = Math.min(0.8, Math.max(0.06, 1.5 / Math.sqrt(sketches.length)));
  return html`<svg role="img" aria-label=${say.sketchesKey(sketches.length, exact.length)} viewBox="0 0 ${width} ${height}">
    ${[0, 0.5, 1].map(
      (p) => svg`<line x1=${MARGIN.left} x2=${width - MARGIN.right} y1=${down(p)} y2=${down(p)} />
        <text x=${MARGIN.left - 8} y=${down(p) + 4} text-anchor="end">${p}</text>`,
    )}
    ${ticksOf(low, high).map((x) => svg`<text x=${across(x)} y=${height - 6} text-anchor="middle">${words.number(x)}</text>`)}
    ${exact.map((curve) => svg`<polyline class="exact" points=${points(curve)} />`)}
    ${sketches.map(({ name, knots }) => svg`<polyline class="sketch" stroke-opacity=${opacity} points=${points(knots)}><title>${name}</title></polyline>`)}
    ${exact.length === 1 ? svg`<polyline class="middle" points=${points(exact[0])} />` : nothing}
  </svg>`;
}

export class SketchesDialog extends Dialog {
  #curves: Curves | undefined;

  constructor() {
    super("sketches", say.sketchesTitle);
  }

  async open(task: Figure, rows: Row[], column: number): Promise<void> {
    this.#curves = undefined;
    this.show();
    this.#curves = await curvesOf(task, rows, column);
    this.update();
  }

  protected content(): TemplateResult {
    const curves = this.#curves;
    if (!curves) return html`<p role="status">${say.drawing}</p>`;
    const width = (this.element.firstElementChild as HTMLElement).clientWidth;
    return html`${plot(curves, width)}<p class="note">${say.sketchesKey(curves.sketches.length, curves.exact.length)}</p>`;
  }
}
