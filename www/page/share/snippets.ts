// The three forms in which a figure goes into someone else's site. The snippets are ASCII, for a host in any charset.

import type { FullScene } from "../../generated/core.js";
import { words } from "../../words/page.js";
import type { Theme } from "./draft.js";
import type { Heights } from "./heights.js";
import { addressOf } from "./site.js";

/** reveal.js gives an element of this class the room that is left on its slide. Other hosts pay it no heed. */
const FITS_A_SLIDE = 'class="r-stretch"';

export const asText = (text: string): string => text.replace(/[&<>"]|[^ -~]/gu, (sign) => `&#${sign.codePointAt(0)};`);

/** JSON's own escapes, rather than HTML's, come through Markdown and an LMS's editor unchanged. */
const asAttribute = (scene: FullScene): string =>
  JSON.stringify(scene).replace(/[&<>']|[^ -~]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);

const titleOf = (scene: FullScene): string => asText(words.figureTitle(scene.view.caption));

const themed = (theme: Theme): string => (theme ? ` data-theme="${theme}"` : "");

export const framePage = (theme: Theme): string => (theme ? `embed.html?theme=${theme}` : "embed.html");

export function frameSnippet(scene: FullScene, theme: Theme, fragment: string, { wide, narrow }: Heights): string {
  const source = asText(`${addressOf(framePage(theme))}#${fragment}`);
  // A style attribute cannot hold a media query. Each term is `height` while the <div> is narrower than `under`,
  // and negative otherwise.
  const steps = narrow.map(({ under, height }) => `min(${height}px, (${under}px - 100cqw) * 9999)`);
  // Canvas LMS sets the height itself. It would keep a `min-height`, but strips the logical property.
  const least = steps.length > 0 ? `; min-block-size: max(${steps.join(", ")})` : "";
  const frame = `<iframe title="${titleOf(scene)}" width="100%" height="${wide}" style="display: block; border: 0; max-height: 100%${least}" loading="lazy" src="${source}"></iframe>`;
  // That least height may be more than a slide has room for, and then the <div> scrolls.
  return `<div ${FITS_A_SLIDE} style="width: 100%; overflow: auto; container-type: inline-size">${frame}</div>`;
}

/** The script puts the element in the place of the <div>, which editors and Markdown leave as it is. */
export function scriptSnippet(scene: FullScene, theme: Theme): string {
  const figure = `<div ${FITS_A_SLIDE}${themed(theme)} data-posterior-lab='${asAttribute(scene)}'>${words.embed.placeholder}</div>`;
  return `<script src="${asText(addressOf("posterior-lab.js"))}"></script>\n${figure}`;
}

/** Loads what an offline file holds. It comes as a script, the only kind of file that a page under `file://` can read. */
export function offlineParts(src: string): Promise<{ script: string; style: string }> {
  const carrier = Object.assign(document.createElement("script"), { src });
  return new Promise((resolve, reject) => {
    carrier.onload = carrier.onerror = () => {
      carrier.remove();
      const parts = Reflect.get(carrier, "parts");
      if (parts) resolve(parts);
      else reject(new Error(words.embed.noTemplate(src)));
    };
    document.head.append(carrier);
  });
}

export async function offlineFile(scene: FullScene, theme: Theme): Promise<File> {
  const { script, style } = await offlineParts("offline.js");
  const page = `<!doctype html>
<html lang="en"${themed(theme)}>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${titleOf(scene)}</title>
<link rel="icon" href="data:,">
<main><posterior-lab scene='${asAttribute(scene)}'></posterior-lab></main>
<style>${style}</style>
<script>${script}</script>
</html>
`;
  return new File([page], "posterior-figure.html", { type: "text/html" });
}
