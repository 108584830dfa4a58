import { PosteriorLab } from "./element.js";
import { replacePlaceholders } from "./placeholders.js";

export type { Scene } from "../core/scene.js";
export type { FullScene, Point } from "../generated/core.js";
export type { Provider } from "./providers.js";
export type { ScreenReport } from "./report.js";
export type { Snapshot } from "./screen.js";
export type { PosteriorLab };

declare global {
  interface HTMLElementTagNameMap {
    "posterior-lab": PosteriorLab;
  }
}

// A page may load this script twice.
if (!customElements.get("posterior-lab")) {
  customElements.define("posterior-lab", PosteriorLab);
  replacePlaceholders();
}
