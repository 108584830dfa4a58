// What the API says of arguments that it cannot pass on. The core words all other refusals.

import { count, grouped } from "./count.js";

export const words = {
  notList: (name: string) => `${name} must be an array or a typed array.`,
  tooLong: (name: string, most: number, length: number) =>
    `${name} must have at most ${count(most, "point")}, not ${grouped(length)}.`,
  notNumber: (name: string, given: string) => `${name} must be a number, not ${given}.`,
  listForNumber: (name: string) => `${name} must be a number, not an array.`,
  notPair: (name: string) => `${name} must be a pair of numbers [x1, x2]: a point has one feature or two.`,
  unknownFeature: (name: string, field: string) =>
    `${name} has no field "${field}": there are at most two features, x1 and x2.`,
  unequalLengths: (name: string, first: number, second: number) =>
    `${name}.x1 and ${name}.x2 must have the same length, not ${first} and ${second}.`,
  notFunction: "predict must be a function from points to one array of outputs for each class.",
  promised: "predict must return its outputs, not a promise of them.",
  unknownField: (field: string) => `The data has no field "${field}". Its fields are x, y and weight.`,
};
