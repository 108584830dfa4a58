/** Keeps a frame's host told of this page's height, in the form that Canvas LMS acts on. */
export function reportHeightToHost(): void {
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    // A height is no secret, so any host may hear it.
    if (height > 0) parent.postMessage({ subject: "lti.frameResize", height }, "*");
  }).observe(document.body);
}
