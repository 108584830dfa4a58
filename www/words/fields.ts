// What a field says of text that is not a number, in the element and in the lessons.

export const words = {
  empty: "This field needs a number. Type one such as −1.5 or 1/3.",
  notNumber: (text: string) => `“${text}” is not a number. Type one such as −1.5 or 1/3.`,
  ambiguous: (text: string, one: number, other: number) => `“${text}” could be ${one} or ${other}. Type one of those.`,
};
