// Unpacks the wasm module. LZMA makes it a fifth smaller than the deflate that browsers have built in, and the
// libraries that read it would give back much of the gain, in size or in time. The format is Igor Pavlov's, as in
// the specification of his LZMA SDK, with the one choice of parameters that scripts/bindgen packs with.

/** A literal is predicted from this many top bits of the byte before it. Position plays no part (lp = pb = 0). */
const CONTEXT_BITS = 4;
const HEADER_BYTES = 13;

/** Each entry is the chance of a 0 bit, in 2048ths. */
const chances = (count: number): Uint16Array => new Uint16Array(count).fill(1024);

class RangeDecoder {
  readonly #bytes: string;
  #next = HEADER_BYTES + 1;
  // Both are unsigned, and kept in signed integers, which engines handle fastest.
  #range = -1;
  #code = 0;

  constructor(bytes: string) {
    this.#bytes = bytes;
    for (let i = 0; i < 4; i++) this.#code = (this.#code << 8) | bytes.charCodeAt(this.#next++);
  }

  #narrow(bound: number, isOne: boolean, rest: number): number {
    if (isOne) this.#code = (this.#code - bound) | 0;
    this.#range = isOne ? rest | 0 : bound;
    if (this.#range >>> 24 === 0) {
      this.#range <<= 8;
      this.#code = (this.#code << 8) | this.#bytes.charCodeAt(this.#next++);
    }
    return isOne ? 1 : 0;
  }

  bit(model: Uint16Array, index: number): number {
    const chance = model[index];
    const bound = Math.imul(this.#range >>> 11, chance);
    const isOne = this.#code >>> 0 >= bound >>> 0;
    model[index] = isOne ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return this.#narrow(bound, isOne, this.#range - bound);
  }

  /** Bits that are as likely 0 as 1. */
  plain(bits: number): number {
    let value = 0;
    for (let i = 0; i < bits; i++) {
      const half = this.#range >>> 1;
      value = 2 * value + this.#narrow(half, this.#code >>> 0 >= half, half);
    }
    return value;
  }

  /** A number, each bit of it predicted from the bits before. */
  tree(model: Uint16Array, root: number, bits: number, lowestFirst = false): number {
    let [node, reversed] = [1, 0];
    for (let i = 0; i < bits; i++) {
      node = 2 * node + this.bit(model, root + node);
      reversed |= (node & 1) << i;
    }
    return lowestFirst ? reversed : node - (1 << bits);
  }

  /** A byte. After a match, the byte that would have come next predicts it for as long as their bits agree. */
  literal(model: Uint16Array, root: number, expected: number): number {
    let node = 1;
    for (let agrees = expected >= 0, shift = 7; shift >= 0; shift--) {
      const expectedBit = (expected >> shift) & 1;
      const bit = this.bit(model, root + node + (agrees ? 256 + 256 * expectedBit : 0));
      agrees &&= bit === expectedBit;
      node = 2 * node + bit;
    }
    return node - 256;
  }

  length(model: Uint16Array): number {
    if (!this.bit(model, 0)) return 2 + this.tree(model, 8, 3);
    return this.bit(model, 1) ? 18 + this.tree(model, 256, 8) : 10 + this.tree(model, 16, 3);
  }
}

/** `packed` is a .lzma file, one character for each byte, as `atob` gives it. */
export function unpack(packed: string): Uint8Array<ArrayBuffer> {
  const output = new Uint8Array([8, 7, 6, 5].reduce((size, i) => 256 * size + packed.charCodeAt(i), 0));
  const input = new RangeDecoder(packed);
  const [isMatch, isRepeat, isOlder, isThirdOrOlder, isFourth, isLong] = Array.from({ length: 6 }, () => chances(12));
  const [slots, lowBits, alignment, matchLengths, repeatLengths] = Array.from({ length: 5 }, () => chances(512));
  const literals = chances(768 << CONTEXT_BITS);

  const readDistance = (length: number): number => {
    const slot = input.tree(slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + input.tree(lowBits, base - slot, bits, true);
    return base + 16 * input.plain(bits - 4) + input.tree(alignment, 0, 4, true);
  };

  // The last four distances, less one; and `state`, which sums up the last few packets and is under 7 after a literal.
  const distances = [0, 0, 0, 0];
  for (let at = 0, state = 0; at < output.length; ) {
    const afterLiteral = state < 7;
    if (!input.bit(isMatch, state)) {
      const root = at === 0 ? 0 : 768 * (output[at - 1] >> (8 - CONTEXT_BITS));
      output[at] = input.literal(literals, root, afterLiteral ? -1 : output[at - distances[0] - 1]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length = 1;
    if (!input.bit(isRepeat, state)) {
      length = input.length(matchLengths);
      distances.pop();
      distances.unshift(readDistance(length));
      state = afterLiteral ? 7 : 10;
    } else {
      const age = input.bit(isOlder, state) && (input.bit(isThirdOrOlder, state) ? 2 + input.bit(isFourth, state) : 1);
      if (age > 0) distances.unshift(distances.splice(age, 1)[0]);
      if (age > 0 || input.bit(isLong, state)) length = input.length(repeatLengths);
      state = afterLiteral ? (length > 1 ? 8 : 9) : 11;
    }
    for (const end = at + length; at < end; at++) output[at] = output[at - distances[0] - 1];
  }
  return output;
}
