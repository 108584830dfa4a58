/** Takes the files that are dropped anywhere on the page. */
export function takeDrops(take: (files: File[]) => void): void {
  const hasFile = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const invite = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);

  addEventListener("dragover", (event) => {
    if (invite(hasFile(event))) event.preventDefault();
  });
  addEventListener("dragleave", () => invite(false));
  addEventListener("drop", (event) => {
    invite(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    take(files);
  });
}
