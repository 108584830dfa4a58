import { html, nothing, type TemplateResult } from "lit";
import { isDeciding } from "../core/scene.js";
import type { Cursor, Handle, HandleReadout } from "../generated/core.js";
import { words } from "../words/element.js";
import { handleFields } from "./controls/handles.js";
import type { Figure } from "./figure.js";
import { focusHandle, focusNeighbour, focusNewest, stageOf } from "./focus.js";
import * as pointer from "./pointer.js";
import { summary } from "./summary.js";
import { em } from "./units.js";

const CURSORS: Record<Cursor, string> = {
  idle: "default",
  "may-click": "crosshair",
  "may-choose": "pointer",
  "may-drag": "grab",
  dragging: "grabbing",
};

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** More stops of the Tab key than this get a way past them. */
const MANY_HANDLES = 8;

/** The canvas, under an unpainted element for each thing on it that takes the focus or a touch. */
export function stage(figure: Figure): TemplateResult {
  const { handles, scene, isStacked } = figure.readout;
  const inspected = handles[indexOf(figure, figure.inspected)]?.handle;
  return html`
    <div class="stage ${scene.view.axes.length > 1 ? "plane" : isDeciding(scene.view) ? "" : "roomy"} ${isStacked ? "stacked" : ""}" part="stage" tabindex="-1" role="group" aria-label=${words.figure}>
      ${handles.length > MANY_HANDLES ? html`<button class="skip" @click=${skipHandles}>${words.skipHandles}</button>` : nothing}
      <div
        class="surface"
        .style=${`cursor: ${CURSORS[figure.readout.pointer]}`}
        @pointerdown=${(event: PointerEvent) => pointer.down(figure, event)}
        @pointermove=${(event: PointerEvent) => pointer.move(figure, event)}
        @pointerup=${(event: PointerEvent) => pointer.up(figure, event)}
        @pointercancel=${(event: PointerEvent) => event.isPrimary && pointer.abandon(figure)}
        @click=${(event: MouseEvent) => pointer.click(figure, event)}
        @touchmove=${pointer.touchMove}
        @contextmenu=${pointer.contextMenu}
        @pointerleave=${() => figure.tell((lab) => lab.leave())}
        @mousedown=${(event: Event) => event.preventDefault()}
      >
        <canvas role="img" aria-label=${summary(figure)}></canvas>
        ${plot(figure)}
        ${handles.map((handle, index) => handleElement(figure, handle, index))}
      </div>
      <span id="keys" hidden>${words.handleKeys}</span>
      <div class="messages"><p class="toast" role="alert">${figure.message}</p></div>
      ${inspected ? html`<div class="inspector" @keydown=${(event: KeyboardEvent) => leaveInspector(figure, event)}><span class="help" aria-hidden="true">${words.enterToType}</span>${handleFields(figure, inspected, true)}</div>` : nothing}
    </div>
  `;
}

function skipHandles(event: Event): void {
  stageOf(event).closest(".body")?.querySelector<HTMLElement>(".side :is(button, summary, select, input)")?.focus();
}

function plot(figure: Figure): TemplateResult | typeof nothing {
  const { plot: area, scene } = figure.readout;
  if (!area) return nothing;
  const box = `left:${em(area.left)};top:${em(area.top)};width:${em(area.right - area.left)};height:${em(area.bottom - area.top)}`;
  const adds = !scene.view.predictFirst && !figure.obstacle("addPoint");
  const onKey = (event: KeyboardEvent): void => {
    if (!adds || (event.key !== "Enter" && event.key !== " ")) return;
    consume(event);
    figure.do("addPoint");
    focusNewest(figure, "point", event);
  };
  return html`<div
    part="plot"
    class="plot"
    role=${adds ? "button" : nothing}
    tabindex=${adds ? 0 : nothing}
    aria-label=${adds ? words.addPoint : nothing}
    .style=${box}
    @keydown=${onKey}
  ></div>`;
}

function handleElement(figure: Figure, readout: HandleReadout, index: number): TemplateResult {
  const { name, at, handle, values } = readout;
  const { axes } = figure.readout.scene.view;
  const [low, high] = handle.kind === "knot" || handle.kind === "threshold" ? [0, 1] : axes[0];
  const isUpright = handle.kind === "threshold" && axes.length === 1;
  return html`<div
    class="handle"
    role="slider"
    tabindex="0"
    aria-label=${name}
    aria-describedby="keys"
    aria-orientation=${isUpright ? "vertical" : nothing}
    aria-valuenow=${values[0]}
    aria-valuemin=${handle.kind === "spread" ? 0 : Math.min(low, values[0])}
    aria-valuemax=${Math.max(handle.kind === "spread" ? high - low : high, values[0])}
    aria-valuetext=${values.join(", ")}
    .style=${`left:${em(at[0])};top:${em(at[1])}`}
    @focus=${() => figure.inspect(handle)}
    @keydown=${(event: KeyboardEvent) => onHandleKey(figure, readout, index, event)}
    @keyup=${() => endNudge(figure)}
    @blur=${() => endNudge(figure)}
  ></div>`;
}

/** A key that is held down is one gesture, which ends when the key comes up or the focus leaves. */
function endNudge(figure: Figure): void {
  if (figure.activity.is === "nudging") figure.commit();
}

function consume(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

function onHandleKey(figure: Figure, { handle }: HandleReadout, index: number, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    const [right, up] = ARROWS[event.key].map((step) => (event.shiftKey ? 10 * step : step));
    figure.nudge(index, right, up);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    if (!figure.obstacle({ remove: { handle } })) {
      figure.do({ remove: { handle } });
      focusNeighbour(figure, handle.kind, index, event);
    }
  } else if (event.key === "Enter") {
    const input = stageOf(event).querySelector<HTMLInputElement>(".inspector input");
    input?.select();
    input?.focus();
  } else if (event.key === "Escape" && figure.readout.pointer === "dragging") {
    pointer.abandon(figure);
  } else {
    return;
  }
  consume(event);
}

function leaveInspector(figure: Figure, event: KeyboardEvent): void {
  if (event.key !== "Escape") return;
  consume(event);
  focusHandle(event, indexOf(figure, figure.inspected));
}

function indexOf({ readout }: Figure, wanted: Handle | undefined): number {
  const key = JSON.stringify(wanted);
  return wanted ? readout.handles.findIndex(({ handle }) => JSON.stringify(handle) === key) : -1;
}
