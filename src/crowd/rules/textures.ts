/** Pathing textures: ground, air and buildable, set separately for each cell. */
import { InputError } from '../../core/input-error.js';
import { FLAG, SURFACE_FLAGS } from './flags.js';

export interface PathingTexture {
  readonly columns: number;
  readonly rows: number;
  /** Closed flags, at `row * columns + column`, with row 0 in the south. */
  readonly cells: readonly number[];
}

const MAX_TEXTURE_CELLS_A_SIDE = 64;

/** Whatever stands in a walker's way stands in a ship's and a swimmer's too. */
const SOLID = SURFACE_FLAGS & ~FLAG.buildable;

/** One letter for each of the eight combinations of ground, air and buildable. */
const TEXTURE_LETTERS: Readonly<Record<string, number>> = {
  '.': 0,
  b: FLAG.buildable,
  g: SOLID,
  '#': SOLID | FLAG.buildable,
  a: FLAG.air,
  B: FLAG.air | FLAG.buildable,
  G: FLAG.air | SOLID,
  X: FLAG.air | SOLID | FLAG.buildable,
};

/** From rows of `TEXTURE_LETTERS`, the northern row first. */
export function textureFromRows(lines: readonly string[]): PathingTexture {
  const columns = lines[0]?.length ?? 0;
  if (columns < 1 || Math.max(columns, lines.length) > MAX_TEXTURE_CELLS_A_SIDE) {
    throw new InputError(`a texture must have 1 to ${MAX_TEXTURE_CELLS_A_SIDE} cells a side`);
  }
  const parsed = lines.map((line, row) => {
    if (line.length !== columns)
      throw new InputError(`texture row ${row + 1} has ${line.length} cells, not ${columns}`);
    return line.split('').map((letter) => {
      if (Object.hasOwn(TEXTURE_LETTERS, letter)) return TEXTURE_LETTERS[letter];
      throw new InputError(`texture row ${row + 1} has the unknown character ${JSON.stringify(letter)}`);
    });
  });
  return { columns, rows: lines.length, cells: parsed.reverse().flat() };
}

export function textureToRows({ columns, rows, cells }: PathingTexture): string[] {
  const letters = new Map(Object.entries(TEXTURE_LETTERS).map(([letter, flags]) => [flags, letter]));
  return Array.from({ length: rows }, (_, row) =>
    cells
      .slice(row * columns, (row + 1) * columns)
      .map((flags) => letters.get(flags))
      .join(''),
  ).reverse();
}

/** A solid square of `side` cells within a rim that can be walked but not built on. */
export function solidTexture(side: number, rim = 0): PathingTexture {
  const edge = Array.from({ length: rim }, () => 'b'.repeat(side + 2 * rim));
  const middle = Array.from({ length: side }, () => 'b'.repeat(rim) + '#'.repeat(side) + 'b'.repeat(rim));
  return textureFromRows([...edge, ...middle, ...edge]);
}
