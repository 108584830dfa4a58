import { html, nothing, type TemplateResult } from "lit";
import type { CoreLab, HandleReadout } from "../generated/core.js";
import { addPoint, focusAfter, focusNewest, handleFields, handleValues, removeHandle } from "./controls/handles.js";
import type { Figure } from "./figure.js";
import { summary } from "./summary.js";
import { coreSize, em } from "./units.js";
import { words } from "./words.js";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The canvas, under an unpainted element for each thing on it that takes the focus or a touch. */
export function stage(figure: Figure): TemplateResult {
  const { handles, cursor, scene } = figure.state;
  const inspected = handles.find((handle) => handle.name === figure.inspected);
  return html`
    <div class="stage ${scene.view.axes.length > 1 ? "plane" : ""}" part="stage" tabindex="-1" role="group" aria-label=${words.figure}>
      <div
        class="surface"
        .style=${`cursor: ${cursor}`}
        @pointerdown=${(event: PointerEvent) => press(figure, event)}
        @pointermove=${(event: PointerEvent) => event.isPrimary && figure.tell((lab) => lab.pointAt(...place(event)))}
        @pointerup=${(event: PointerEvent) => release(figure, event)}
        @pointercancel=${(event: PointerEvent) => event.isPrimary && figure.act(abandon)}
        @pointerleave=${() => figure.tell((lab) => lab.leave())}
        @mousedown=${(event: Event) => event.preventDefault()}
      >
        <canvas role="img" aria-label=${summary(figure.state)}></canvas>
        ${plot(figure)}
        ${handles.map((handle, index) => slider(figure, handle, index))}
      </div>
      <span id="keys" hidden>${words.handleKeys}</span>
      ${inspected ? html`<div class="inspector" @keydown=${(event: KeyboardEvent) => leaveInspector(figure, event)}>${handleFields(figure, inspected, true)}</div>` : nothing}
    </div>
  `;
}

function plot(figure: Figure): TemplateResult | typeof nothing {
  const { plot: area, scene } = figure.state;
  if (!area) return nothing;
  const box = `left:${em(area.left)};top:${em(area.top)};width:${em(area.right - area.left)};height:${em(area.bottom - area.top)}`;
  const adds = scene.view.clickAddsPoint && !scene.view.predictFirst;
  const onKey = (event: KeyboardEvent): void => {
    if (!adds || (event.key !== "Enter" && event.key !== " ")) return;
    keep(event);
    addPoint(figure, event);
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

function slider(figure: Figure, readout: HandleReadout, index: number): TemplateResult {
  const { name, at, handle } = readout;
  const values = handleValues(figure.state.scene, handle);
  const [low, high] = handle.kind === "knot" ? [0, 1] : figure.state.scene.view.axes[0];
  const inspect = (): void => {
    figure.inspected = name;
    figure.wake();
  };
  return html`<div
    class="handle"
    role="slider"
    tabindex="0"
    aria-label=${name}
    aria-describedby="keys"
    aria-valuenow=${values[0]}
    aria-valuemin=${handle.kind === "spread" ? 0 : Math.min(low, values[0])}
    aria-valuemax=${Math.max(handle.kind === "spread" ? high - low : high, values[0])}
    aria-valuetext=${values.join(", ")}
    .style=${`left:${em(at[0])};top:${em(at[1])}`}
    @focus=${inspect}
    @keydown=${(event: KeyboardEvent) => onHandleKey(figure, readout, index, event)}
    @keyup=${() => endNudge(figure)}
    @blur=${() => endNudge(figure)}
  ></div>`;
}

/** A key that is held down is one gesture, which ends when the key comes up or the focus leaves. */
function endNudge(figure: Figure): void {
  if (!figure.isNudging) return;
  figure.isNudging = false;
  figure.commit();
}

function keep(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

function onHandleKey(figure: Figure, { handle }: HandleReadout, index: number, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    const [right, up] = ARROWS[event.key].map((step) => (event.shiftKey ? 10 * step : step));
    figure.isNudging = true;
    figure.act((lab) => lab.nudge(index, right, up), true);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    removeHandle(figure, handle, event);
  } else if (event.key === "Enter") {
    stageOf(event).querySelector<HTMLInputElement>(".inspector input")?.select();
    stageOf(event).querySelector<HTMLInputElement>(".inspector input")?.focus();
  } else if (event.key === "Escape" && figure.state.cursor === "grabbing") {
    figure.act(abandon);
  } else {
    return;
  }
  keep(event);
}

function leaveInspector(figure: Figure, event: KeyboardEvent): void {
  if (event.key !== "Escape") return;
  keep(event);
  focusHandle(
    event,
    figure.state.handles.findIndex((handle) => handle.name === figure.inspected),
  );
}

const stageOf = (event: Event): HTMLElement => (event.currentTarget as Element).closest(".stage") as HTMLElement;

function focusHandle(event: Event, index: number | null): void {
  const stage = stageOf(event);
  (stage.querySelectorAll<HTMLElement>(".handle")[index ?? -1] ?? stage).focus(focusAfter(event));
}

/** By fractions of the box on screen, which stay true under a transform. */
function place(event: PointerEvent): [number, number] {
  const surface = event.currentTarget as HTMLElement;
  const box = surface.getBoundingClientRect();
  const [width, height] = coreSize(surface);
  return [((event.clientX - box.left) / box.width) * width, ((event.clientY - box.top) / box.height) * height];
}

function press(figure: Figure, event: PointerEvent): void {
  if (!event.isPrimary || event.button !== 0) return;
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  figure.commit();
  figure.act((lab) => lab.press(...place(event)), true);
  const { inReach, handles } = figure.state;
  figure.inspected = handles[inReach ?? -1]?.name ?? "";
  focusHandle(event, inReach);
}

function release(figure: Figure, event: PointerEvent): void {
  if (!event.isPrimary || event.button !== 0) return;
  const count = (kind: string): number => figure.state.handles.filter(({ handle }) => handle.kind === kind).length;
  const before = { point: count("point"), center: count("center") };
  figure.act((lab) => {
    lab.pointAt(...place(event));
    lab.release();
  });
  for (const kind of ["point", "center"] as const) if (count(kind) > before[kind]) focusNewest(figure, kind, event);
}

function abandon(lab: CoreLab): void {
  lab.cancel();
  lab.leave();
}
