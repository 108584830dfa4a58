// Markdown, and what the lessons add to it: $mathematics$, {{numbers}}, [phrases](do:…) and [colours](color:…).

import MarkdownIt from "markdown-it";
import temml from "temml";

export const markdown = new MarkdownIt({ html: true, typographer: true });
export const { escapeHtml } = markdown.utils;

/** Adds a kind of span. `render` gets what the pattern caught, and the `env` that the caller gave to the renderer. */
function addSpan(name, opening, pattern, render) {
  markdown.inline.ruler.before("escape", name, (state, silent) => {
    if (!state.src.startsWith(opening, state.pos)) return false;
    const match = pattern.exec(state.src.slice(state.pos));
    if (!match)
      throw new Error(`"${state.src.slice(state.pos, state.pos + 30)}" opens with ${opening} and is not closed.`);
    if (!silent) state.push(name, "", 0).meta = match.slice(1);
    state.pos += match[0].length;
    return true;
  });
  markdown.renderer.rules[name] = (tokens, index, _, env) => render(tokens[index].meta, env);
}

// Punctuation is kept with the formula before it, or it could start a line.
addSpan("math", "$", /^(\$\$?)([^$]+)\1([.,;:?)]*)/, ([fence, tex, punctuation]) => {
  const displayMode = fence === "$$";
  for (const [, name] of tex.matchAll(/\\class\{(.*?)\}/g)) color(name);
  const trust = ({ command }) => command === "\\class";
  const math = temml.renderToString(tex, { displayMode, throwOnError: true, trust, wrap: "none" });
  return `<span class="${displayMode ? "display" : "inline"}">${math}${punctuation}</span>`;
});

addSpan("number", "{{", /^\{\{\s*(?:([\w-]+):)?\s*([^}]+?)\s*\}\}/, ([phrase, formula], env) =>
  env.number(formula.replace(/\s+/g, " "), phrase),
);

function color(name) {
  if (/^(exact|class-[0-4]|fit-(\d|1[01]))$/.test(name)) return name;
  throw new Error(`There is no colour "${name}". There are exact, class-0 to class-4, and fit-0 to fit-11.`);
}

markdown.renderer.rules.link_open = (tokens, index, options, env, renderer) => {
  const [, scheme, name] = /^(do|color):(.*)/.exec(tokens[index].attrGet("href")) ?? [];
  const end = tokens.findIndex((token, i) => i > index && token.type === "link_close");
  if (scheme === "do") return env.phrase(name, renderer.renderInline(tokens.slice(index + 1, end), options, env));
  if (scheme !== "color") return renderer.renderToken(tokens, index, options);
  tokens[end].tag = "span";
  return `<span class="term ${color(name)}">`;
};
