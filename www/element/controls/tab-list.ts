import { html, type TemplateResult } from "lit";

/**
 * ARIA tabs for the element whose id is `panel`. Each has its name as its id.
 * `current` is the stop of the Tab key, and is selected unless something else has the panel.
 */
export function tabList<Name extends string>(
  label: string,
  panel: string,
  names: Name[],
  labels: Record<Name, string>,
  current: Name,
  choose: (name: Name) => void,
  isSelected = true,
): TemplateResult {
  const onKey = (event: KeyboardEvent, from: number): void => {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    // Slides turn on the same keys.
    event.stopPropagation();
    event.preventDefault();
    const index = (to + names.length) % names.length;
    choose(names[index]);
    ((event.target as Element).parentElement?.children[index] as HTMLElement | undefined)?.focus();
  };
  const tab = (name: Name, index: number): TemplateResult => html`<button
    role="tab"
    id=${name}
    aria-controls=${panel}
    aria-selected=${isSelected && name === current}
    tabindex=${name === current ? 0 : -1}
    @click=${() => choose(name)}
    @keydown=${(event: KeyboardEvent) => onKey(event, index)}
  >${labels[name]}</button>`;
  return html`<div role="tablist" aria-label=${label}>${names.map(tab)}</div>`;
}
