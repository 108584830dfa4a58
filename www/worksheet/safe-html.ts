// The HTML that a worksheet may hold: nothing that runs, makes a request, or can pass for a part of the page.

import xss from "xss";
import { words } from "../words/worksheet.js";
import { LIMITS, lengthWithoutImages } from "./limits.js";

// The package is CommonJS, and its types give the default export only as the function.
const { FilterXSS, escapeAttrValue, friendlyAttrValue } = xss as unknown as typeof import("xss");

const PLAIN = `abbr b bdi blockquote br caption center cite code dd del dfn div dl dt em figcaption figure h2 h3 h4 h5 h6 hr i
  ins kbd li mark p pre q s samp small span strong sub summary sup table tbody tfoot thead tr u ul var wbr`;
const CELL = ["colspan", "rowspan", "align", "scope"];
const OWN_ATTRIBUTES: Record<string, string[]> = {
  ...Object.fromEntries(PLAIN.split(/\s+/).map((tag) => [tag, []])),
  a: ["href"],
  details: ["open"],
  img: ["src", "alt", "width", "height"],
  ol: ["start", "type", "reversed"],
  td: CELL,
  th: CELL,
};
const ALLOWED = Object.fromEntries(
  Object.entries(OWN_ATTRIBUTES).map(([tag, own]) => [tag, [...own, "title", "lang", "dir"]]),
);
/** These have no end tag, or may leave it out. */
const ENDLESS = /^(br|hr|img|wbr|p|li|dd|dt|tr|td|th|tbody|thead|tfoot)$/;

export const isSafeImage = (address: string): boolean => /^data:image\//i.test(address);

/** A browser skips spaces and control characters in a scheme, so anything before a colon counts as one. */
export const isSafeLink = (address: string): boolean => /^(https?:|mailto:|[^:]*([/?#]|$))/i.test(address);

/** A link out opens in a tab of its own, so that a student in a frame keeps the worksheet. */
export const linkAttributes = (address: string): string =>
  `href="${escapeAttrValue(address)}"${address.startsWith("#") ? "" : ' target="_blank" rel="noreferrer"'}`;

/** Cleans the pieces of HTML of one text, in order. A tag that is not allowed is shown as text. */
export class SafeHtml {
  readonly #open: string[] = [];
  readonly #filter: InstanceType<typeof FilterXSS>;

  constructor(warn: (message: string) => void) {
    this.#filter = new FilterXSS({
      whiteList: ALLOWED,
      css: false,
      onTag: (tag, html, { isWhite, isClosing }) => {
        // The library's time for a tag grows with the square of its attributes.
        if (lengthWithoutImages(html) > LIMITS.tag) throw new Error(words.tooMany.tag(LIMITS.tag));
        return isWhite ? this.#follow(tag, !!isClosing) : undefined;
      },
      onIgnoreTag(tag, _html, { isClosing }) {
        if (!isClosing) warn(words.unsafeTag(tag));
      },
      onTagAttr(_tag, name, value, isAllowed) {
        if (!isAllowed) warn(words.unsafeAttribute(name));
        if (!isAllowed || (name !== "src" && name !== "href")) return undefined;
        const address = friendlyAttrValue(value);
        if (name === "src" && isSafeImage(address)) return `src="${escapeAttrValue(address)}"`;
        if (name === "href" && isSafeLink(address)) return linkAttributes(address);
        warn(name === "src" ? words.unsafeImage : words.unsafeLink);
        return "";
      },
    });
  }

  clean(html: string): string {
    return this.#filter.process(html);
  }

  /** The end tags of all that is still open. */
  close(from = 0): string {
    const tags = this.#open.splice(from).reverse();
    return tags.map((tag) => `</${tag}>`).join("");
  }

  /** An end tag closes only what the text itself has opened. */
  #follow(tag: string, isClosing: boolean): string | undefined {
    if (ENDLESS.test(tag)) return undefined;
    if (isClosing) return this.#open.includes(tag) ? this.close(this.#open.lastIndexOf(tag)) : "";
    if (this.#open.length === LIMITS.depth) throw new Error(words.tooMany.depth(LIMITS.depth));
    this.#open.push(tag);
    return undefined;
  }
}
