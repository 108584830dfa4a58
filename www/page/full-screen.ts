/** The whole page goes, so that its dialogs and messages can be seen. A frame or an iPhone may refuse. */
export function setFullScreen(isOn: boolean): void {
  if (isOn === !!document.fullscreenElement) return;
  if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
  else document.exitFullscreen();
}
