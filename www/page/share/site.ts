// Where students will find the site, which need not be where the teacher has it open.

import { html, type TemplateResult } from "lit";
import { recall, remember } from "../../core/storage.js";
import { words } from "../../words/page.js";

const STORAGE_KEY = "published";
const LOOPBACK = /(^|\.)localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/;

let typed = recall(STORAGE_KEY) ?? "";

/** The folder that an address means, which may be typed without its scheme, or with a page's name. */
function folderOf(address: string): URL | undefined {
  const whole = /^[a-z][\w+.-]*:(?!\d)/i.test(address) ? address : `https://${address}`;
  try {
    const { protocol, origin, pathname } = new URL(whole);
    if (!/^https?:$/.test(protocol) || /%/.test(origin)) return undefined;
    return new URL(origin + pathname.replace(/(\/[^/]*\.(html?|js))?\/?$/i, "/"));
  } catch {
    return undefined;
  }
}

const site = (): URL => folderOf(typed) ?? new URL(".", location.href);

export const addressOf = (file: string): string => new URL(file, site()).href;

export const isLocal = (): boolean => site().protocol === "file:" || LOOPBACK.test(site().hostname);

/** Why a link would not take students to the site, or nothing. */
export function addressFault(): string {
  if (typed && !folderOf(typed)) return words.share.badAddress;
  return isLocal() ? words.share.local : "";
}

export function addressField(changed: () => void): TemplateResult {
  const input = ({ target }: Event): void => {
    typed = (target as HTMLInputElement).value.trim();
    remember(STORAGE_KEY, typed);
    changed();
  };
  const { address, addressExample } = words.share;
  return html`<label class="field">${address}
      <input type="url" .value=${typed} placeholder=${isLocal() ? addressExample : site().href} @input=${input} />
    </label>`;
}
