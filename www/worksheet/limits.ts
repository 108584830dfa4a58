/** The most that a worksheet and its answers may hold. docs/worksheet-format.md lists them. */
export const LIMITS = {
  /** Characters in all, and in the text outside blocks and images. */
  characters: 4_000_000,
  prose: 200_000,
  lines: 20_000,
  blocks: 200,
  /** Phrases of a figure; rounds, goals or fields of a challenge; choices of a question; ranges of `vary`. */
  entries: 30,
  /** Values in the blocks of a worksheet, with each alias written out, and keys in one block. */
  values: 100_000,
  keys: 5_000,
  /** Levels of YAML, HTML or MathML. */
  depth: 32,
  /** Characters in a formula, and in a piece of TeX. */
  formula: 500,
  tex: 4_000,
  /** Pieces of TeX, numbers, links and tags in the text. */
  spans: 3_000,
  /** Characters in one tag of HTML, apart from an image's data. */
  tag: 2_000,
  /** Characters in the page, where each phrase and round repeats its figure's scene, and each reference its image. */
  page: 20_000_000,
  /** What one block earns. */
  points: 1_000_000,
  /** Characters in a name, and in an answer. */
  name: 100,
  answer: 10_000,
  answerFileBytes: 4_000_000,
  answerFiles: 2_000,
} as const;

export const lengthWithoutImages = (text: string): number => text.replace(/;base64,[A-Za-z\d+/]+/g, "").length;
