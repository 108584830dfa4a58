// Markdown, and what worksheets add to it: $mathematics$, {{numbers}}, [phrases](do:…) and [colours](color:…).

import MarkdownIt, { type Env, type Token } from "markdown-it";
import { words } from "../words/worksheet.js";
import { checkedColor } from "./colors.js";
import { LIMITS } from "./limits.js";
import { isSafeImage, isSafeLink, linkAttributes, type SafeHtml } from "./safe-html.js";
import { mathmlOf } from "./tex.js";

/** What the caller of the renderer supplies, as `env.context`. */
export interface Context {
  html: SafeHtml;
  /** Is told of each span before it is worked on, by some of its text. */
  visit(source: string): void;
  warn(message: string): void;
  number(formula: string, phrase: string | undefined): string;
  /** The opening tag of a phrase. */
  phrase(name: string, label: string): string;
}

const contextIn = (env: Env | undefined): Context => env?.context as Context;

// The replacements would print part (c) of a question as ©.
export const markdown = new MarkdownIt({ html: true, typographer: true }).disable("replacements");
export const escapeHtml: (text: string) => string = markdown.utils.escapeHtml;
const { rules } = markdown.renderer;

// The rules below judge each address, and say why they refuse one.
markdown.validateLink = () => true;

// The library's own rule allows a paragraph's references 100,000 characters, and leaves a larger image as text without a
// word. The renderer has a limit for the whole page.
markdown.core.ruler.at("inline", ({ tokens, env }) => {
  for (const { content, children } of tokens) if (children) markdown.inline.parse(content, markdown, env, children);
});

/** Adds a kind of span. `render` gets what the pattern caught. */
function addSpan(
  name: string,
  opening: string,
  pattern: RegExp,
  render: (caught: string[], context: Context) => string,
) {
  markdown.inline.ruler.before("escape", name, (state, silent) => {
    if (!state.src.startsWith(opening, state.pos)) return false;
    const rest = state.src.slice(state.pos, state.pos + LIMITS.tex);
    const match = pattern.exec(rest);
    if (!match) {
      contextIn(state.env).visit(rest);
      throw new Error(words.notClosed(rest.slice(0, 30), opening, LIMITS.tex));
    }
    if (!silent) state.push(name, "", 0).meta = { match };
    state.pos += match[0].length;
    return true;
  });
  rules[name] = (tokens, index, _, env) => {
    const [source, ...caught] = (tokens[index].meta as { match: string[] }).match;
    contextIn(env).visit(source);
    return render(caught, contextIn(env));
  };
}

// Punctuation is kept with the formula before it, or it could start a line.
addSpan("math", "$", /^(\$\$?)([^$]+)\1([.,;:?)]*)/, ([fence, tex, punctuation]) => {
  const displayMode = fence === "$$";
  const math = mathmlOf(tex, displayMode);
  return `<span class="${displayMode ? "display" : "inline"}">${math}${punctuation}</span>`;
});

addSpan("number", "{{", /^\{\{([^}]+)\}\}/, ([inside], context) => {
  const [, phrase, formula] = /^(?:([\w-]+):)? ?(.*)/.exec(inside.trim().replace(/\s+/g, " ")) as string[];
  return context.number(formula, phrase);
});

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? "");

rules.link_open = (tokens, index, options, env, renderer) => {
  const context = contextIn(env);
  const address = attribute(tokens[index], "href");
  const [, scheme, name] = /^(do|color):(.*)/.exec(markdown.normalizeLinkText(address)) ?? [];
  let end = index;
  while (tokens[end].type !== "link_close") end++;
  context.visit(scheme ? `${scheme}:${name}` : address);
  if (scheme === "do") {
    // The label stands a second time on a slide, where HTML that is left open would run on.
    const label = tokens.slice(index + 1, end).filter(({ type }) => type !== "html_inline" && !type.startsWith("link"));
    return context.phrase(name, renderer.renderInline(label, options, env));
  }
  if (!scheme && isSafeLink(address)) return `<a ${linkAttributes(address)}>`;
  tokens[end].tag = "span";
  if (scheme) return `<span class="term ${checkedColor(name)}">`;
  context.warn(words.unsafeLink);
  return "<span>";
};

rules.image = (tokens, index, options, env, renderer) => {
  const address = attribute(tokens[index], "src");
  const description = escapeHtml(renderer.renderInlineAsText(tokens[index].children ?? [], options, env));
  contextIn(env).visit(address);
  if (isSafeImage(address)) return `<img src="${escapeHtml(address)}" alt="${description}">`;
  contextIn(env).warn(words.unsafeImage);
  return description;
};

rules.html_inline = (tokens, index, _, env) => {
  contextIn(env).visit(tokens[index].content);
  return contextIn(env).html.clean(tokens[index].content);
};
