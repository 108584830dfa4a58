// A worksheet as one HTML file, and as a SCORM 1.2 package around that file.

import { strToU8, zipSync } from "fflate";
import { type Copy, copyOf } from "./copy.js";
import { escapeHtml } from "./markdown.js";
import type { Worksheet } from "./read.js";

/** The scripts and the styles of the student's page. */
export interface Parts {
  script: string;
  style: string;
}

/** What a page holds in the place of a link's fragment. */
export interface Packed extends Copy {
  scorm: boolean;
}

/** SCORM 1.2 allows a title 200 characters, and XML has no way to write most control characters. */
const asXml = (title: string): string =>
  escapeHtml([...title.replace(/[\p{Cc}\p{Cs}\p{Cn}]/gu, " ")].slice(0, 200).join(""));

function page({ title }: Worksheet, packed: Packed, { script, style }: Parts): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<main><article></article></main>
<script type="application/json" id="packed">${JSON.stringify(packed).replaceAll("<", "\\u003c")}</script>
<style>${style}</style>
<script>${script}</script>
</html>
`;
}

export const offlinePage = (sheet: Worksheet, parts: Parts): string =>
  page(sheet, { ...copyOf(sheet, "student"), scorm: false }, parts);

export function scormPackage(sheet: Worksheet, parts: Parts): Uint8Array<ArrayBuffer> {
  const copy = copyOf(sheet, "scorm");
  const title = `<title>${asXml(sheet.title)}</title>`;
  const manifest = `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="posterior-lab-${copy.edition}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      ${title}
      <item identifier="worksheet" identifierref="page" isvisible="true">${title}</item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
`;
  const files = { "imsmanifest.xml": manifest, "index.html": page(sheet, { ...copy, scorm: true }, parts) };
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
  return zip as Uint8Array<ArrayBuffer>;
}
