/** 64 bits of FNV-1a over a value's JSON. Web Crypto is missing on `http://` sites. */
export function hashOf(value: unknown): bigint {
  const json = JSON.stringify(value);
  let hash = 0xcbf29ce484222325n;
  for (let i = 0; i < json.length; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(json.charCodeAt(i))) * 0x100000001b3n);
  return hash;
}

/** A short name for a value, to store things under. */
export const fingerprint = (value: unknown): string => hashOf(value).toString(36);
