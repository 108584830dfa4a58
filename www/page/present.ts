import type { PosteriorLab } from "../element/index.js";
import { isDialogOpen } from "./dialog.js";
import { setFullScreen } from "./full-screen.js";

/** Present mode: the figure enlarged, on the whole screen. Returns the switch. */
export function presenter(lab: PosteriorLab, changed: () => void): () => void {
  const set = (isOn: boolean): void => {
    lab.toggleAttribute("present", isOn);
    changed();
  };
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || set(false));
  // Where full screen is refused, as in a frame, the mode still fills the window, and Escape still ends it.
  addEventListener("keydown", ({ key }) => key === "Escape" && !isDialogOpen() && set(false));
  return () => {
    set(!lab.hasAttribute("present"));
    setFullScreen(lab.hasAttribute("present"));
  };
}
