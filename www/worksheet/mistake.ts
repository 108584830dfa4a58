/** An error keeps a worksheet from being given out. After a warning it goes out without the thing warned of. */
export interface Mistake {
  line: number;
  message: string;
  severity: "error" | "warning";
}

/** An error that knows its line, counted from 1 in the whole file. */
export class LineError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

/** `line` is for an error that does not know its own. */
export const mistakeOf = (error: unknown, line: number): Mistake => ({
  line: error instanceof LineError ? error.line : line,
  message: (error as Error).message,
  severity: "error",
});

export const errorsIn = (mistakes: Mistake[]): Mistake[] => mistakes.filter(({ severity }) => severity === "error");

export const lineBreaksIn = (text: string): number => text.split("\n").length - 1;
