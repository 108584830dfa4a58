// The three forms in which a figure goes into someone else's site.

import type { FullScene } from "../../core/scene.js";
import { words } from "../words.js";
import { addressOf } from "./site.js";

const asText = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** JSON's own escapes, rather than HTML's, come through Markdown and an LMS's editor unchanged. */
function figure(scene: FullScene): string {
  const json = JSON.stringify(scene).replace(/[&<>']/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  return `<posterior-lab scene='${json}'></posterior-lab>`;
}

const titleOf = (scene: FullScene): string => asText(words.figureTitle(scene.view.caption));

export function frameSnippet(scene: FullScene, fragment: string, height: number): string {
  const source = asText(`${addressOf("embed.html")}#${fragment}`);
  return `<iframe title="${titleOf(scene)}" width="100%" height="${height}" style="border: 0" loading="lazy" src="${source}"></iframe>`;
}

/** Without the <div>, Markdown would take the element for part of a paragraph, and read the signs in its scene. */
export function scriptSnippet(scene: FullScene): string {
  return `<script src="${asText(addressOf("posterior-lab.js"))}"></script>\n<div>${figure(scene)}</div>`;
}

function offlineParts(): Promise<{ script: string; style: string }> {
  const carrier = Object.assign(document.createElement("script"), { src: "offline.js" });
  return new Promise((resolve, reject) => {
    carrier.onload = carrier.onerror = () => {
      carrier.remove();
      const parts = Reflect.get(carrier, "parts");
      if (parts) resolve(parts);
      else reject(new Error(words.embed.noTemplate));
    };
    document.head.append(carrier);
  });
}

export async function offlineFile(scene: FullScene): Promise<File> {
  const { script, style } = await offlineParts();
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${titleOf(scene)}</title>
<link rel="icon" href="data:,">
<main>${figure(scene)}</main>
<style>${style}</style>
<script>${script}</script>
</html>
`;
  return new File([page], "posterior-figure.html", { type: "text/html" });
}
