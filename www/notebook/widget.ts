// The element as an anywidget. The Python package holds this script, with the element in it.

import "../element/index.js";
import { Kernel } from "./kernel.js";
import { listen, type Model } from "./model.js";
import { reporter } from "./reporter.js";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const lab = document.createElement("posterior-lab");
  // Or JupyterLab would take the arrow keys, and undo, for its cells.
  lab.setAttribute("data-lm-suppress-shortcuts", "true");
  const kernel = new Kernel(model, life.signal);
  const report = reporter(lab, model, life.signal);

  const open = (): void => {
    // The figure's own changes come back as changes of the model, and must not clear its history.
    if (JSON.stringify(model.get("scene")) !== JSON.stringify(lab.scene)) lab.scene = model.get("scene");
    report();
  };
  const provide = (): void => {
    for (const name of Object.keys(model.get("_providers"))) {
      const train = kernel.provider(name);
      // An answer can come long after the figure has given up waiting for it.
      lab.provide(name, (...request) => Promise.resolve(train(...request)).finally(report));
    }
    report();
  };
  listen(model, "change:scene", open, life.signal);
  listen(model, "change:_providers", provide, life.signal);
  // The kernel clears the report at each assignment, even one that leaves the scene as it was.
  listen(model, "change:_report", () => model.get("_report") === null && report(), life.signal);
  lab.addEventListener("change", () => {
    model.set("scene", lab.scene);
    model.set("_report", null);
    model.save_changes();
    report();
  });

  provide();
  open();
  el.append(lab);
  return () => life.abort();
}

export default { render };
