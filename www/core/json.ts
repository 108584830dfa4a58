export const MAX_DEPTH = 16;

/** `JSON.parse` has no limit of its own, and would build millions of nested arrays before the core saw one. */
export function isTooDeep(bytes: Uint8Array): boolean {
  let depth = 0;
  let isInText = false;
  for (let i = 0; i < bytes.length && depth <= MAX_DEPTH; i++) {
    const character = String.fromCharCode(bytes[i]);
    if (character === '"') isInText = !isInText;
    else if (isInText) i += Number(character === "\\");
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
  }
  return depth > MAX_DEPTH;
}

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
