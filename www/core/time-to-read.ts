/** The milliseconds that a passing message stays: about as long as it takes to read twice. */
export const timeToRead = (message: string): number => 3000 + 90 * message.length;
