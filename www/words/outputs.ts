// What the element and the API both say of someone else's classifier.

export const words = {
  wrongShape: (classes: number, points: number) =>
    `The outputs must be ${classes} arrays, one for each class, of ${points} numbers, one for each point.`,
};
