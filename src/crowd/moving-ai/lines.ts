import { InputError } from '../../core/input-error.js';

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

/** The lines that hold anything, trimmed, which also drops a byte order mark. */
export function* readLines(text: string): Generator<Line, undefined> {
  const ending = /\r\n?|\n/g;
  for (let number = 1, start = 0; start < text.length; number++) {
    const found = ending.exec(text);
    const line = text.slice(start, found?.index).trim();
    start = found ? ending.lastIndex : text.length;
    if (line !== '') yield { number, text: line };
  }
}

export function refuseLine({ number }: Line, cause: string): never {
  throw new InputError(`line ${number}: ${cause}`);
}

export function checkLength(text: string, limit: number): void {
  if (text.length > limit) throw new InputError(`the file is over the limit of ${limit.toLocaleString('en')} bytes`);
}
