// The marks that the canvas paints, written as SVG.

import type { Snapshot } from "../element/index.js";
import type { Color, Mark } from "../generated/core.js";

const FONTS = "Inter, Helvetica, Arial, sans-serif";
/** From halfway up a line of text to its baseline. Office and Illustrator ignore `dominant-baseline`. */
const BASELINE_DROP = 0.31;

const rounded = (x: number): number => Number(x.toFixed(2));
const listed = (points: number[][]): string => points.map((point) => point.map(rounded).join()).join(" ");

/** XML can hold neither control characters nor half a surrogate pair, even as references. */
const asXml = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function paint(attribute: "fill" | "stroke", { rgb, alpha }: Color): string {
  const hex = rgb.map((level) => level.toString(16).padStart(2, "0")).join("");
  return `${attribute}="#${hex}"${alpha < 1 ? ` ${attribute}-opacity="${Number(alpha.toFixed(3))}"` : ""}`;
}

function image({ rect, side, pixels }: Extract<Mark, { mark: "image" }>): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), side), 0, 0);
  const width = rounded(rect.right - rect.left);
  const height = rounded(rect.bottom - rect.top);
  // The outermost samples lie on the map's edges, so half of each of their pixels is cut off.
  return (
    `<svg x="${rounded(rect.left)}" y="${rounded(rect.top)}" width="${width}" height="${height}" viewBox="0.5 0.5 ${side - 1} ${side - 1}" preserveAspectRatio="none">` +
    `<image width="${side}" height="${side}" xlink:href="${canvas.toDataURL()}"/></svg>`
  );
}

function element(mark: Mark): string {
  switch (mark.mark) {
    case "line": {
      const dash = mark.dash.length > 0 ? ` stroke-dasharray="${mark.dash.join(" ")}"` : "";
      return `<polyline fill="none" ${paint("stroke", mark.color)} stroke-width="${rounded(mark.width)}"${dash} points="${listed(mark.points)}"/>`;
    }
    case "area":
      return `<polygon ${paint("fill", mark.color)} points="${listed(mark.points)}"/>`;
    case "markers": {
      const marker = ([x, y]: number[]): string =>
        mark.corners.length > 0
          ? `<polygon points="${listed(mark.corners.map(([dx, dy]) => [x + dx, y + dy]))}"/>`
          : `<circle cx="${rounded(x)}" cy="${rounded(y)}" r="${rounded(mark.radius)}"/>`;
      return `<g ${paint("fill", mark.color)}>${mark.centers.map(marker).join("")}</g>`;
    }
    case "text": {
      const { at, font, anchor } = mark;
      const type = `font-size="${font.size}"${font.bold ? ' font-weight="bold"' : ""} text-anchor="${anchor}"`;
      return `<text x="${rounded(at[0])}" y="${rounded(at[1] + BASELINE_DROP * font.size)}" ${type} ${paint("fill", mark.color)} xml:space="preserve">${asXml(mark.text)}</text>`;
    }
    case "image":
      return image(mark);
  }
}

export function svg(snapshot: Pick<Snapshot, "marks" | "width" | "height">, title: string, caption: string): string {
  const width = rounded(snapshot.width);
  const height = rounded(snapshot.height);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONTS}" stroke-linecap="round" stroke-linejoin="round">`,
    `<title>${asXml(title)}</title><desc>${asXml(caption)}</desc>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    ...snapshot.marks.map(element),
    "</svg>\n",
  ].join("\n");
}
