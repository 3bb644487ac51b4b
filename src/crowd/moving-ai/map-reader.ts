/** Reads the `.map` files of the Moving AI path-finding benchmarks. */
import { show } from '../../core/files/schema-issues.js';
import { InputError } from '../../core/input-error.js';
import { MAX_GRID_SIDE } from '../paths/walkable-grid.js';
import type { WalkableGrid } from '../paths/walkable-grid.js';
import { checkLength, readLines, refuseLine } from './lines.js';
import type { Line } from './lines.js';

/** Room for the largest map, even as UTF-16. */
export const MAX_MOVING_AI_BYTES = 16_000_000;

/** What a cell of a map is. Ground and swamp are land. */
export const TERRAIN = { ground: 0, swamp: 1, water: 2, trees: 3, outOfBounds: 4 } as const;

export interface MovingAiMap {
  readonly width: number;
  readonly height: number;
  /** A value of `TERRAIN` at `y * width + x`. As in the file, row 0 is the top one. */
  readonly terrain: Uint8Array;
}

const SYMBOLS: ReadonlyMap<string, number> = new Map([
  ['.', TERRAIN.ground],
  ['G', TERRAIN.ground],
  ['S', TERRAIN.swamp],
  ['W', TERRAIN.water],
  ['T', TERRAIN.trees],
  ['@', TERRAIN.outOfBounds],
  ['O', TERRAIN.outOfBounds],
]);

function readSide(line: Line, name: string, value: string): number {
  if (!/^\d+$/.test(value) || Number(value) < 1) {
    refuseLine(line, `the ${name} must be a whole number from 1 to ${MAX_GRID_SIDE}, but is ${show(value)}`);
  }
  if (Number(value) > MAX_GRID_SIDE) {
    refuseLine(line, `a ${name} of ${Number(value)} is over the limit of ${MAX_GRID_SIDE} cells`);
  }
  return Number(value);
}

/** Takes the lines up to and including `map`, which it returns with the size. */
function readHeader(lines: Iterator<Line, undefined>): { width: number; height: number; last: Line } {
  const sides: { width?: number; height?: number } = {};
  for (let line = lines.next().value; line; line = lines.next().value) {
    const [word] = line.text.split(/\s/, 1);
    const key = word.toLowerCase();
    const value = line.text.slice(word.length).trim();
    if (key === 'width' || key === 'height') {
      if (sides[key]) refuseLine(line, `the ${key} is given twice`);
      sides[key] = readSide(line, key, value);
    } else if (key === 'type') {
      if (value.toLowerCase() !== 'octile') refuseLine(line, `the type must be octile, but is ${show(value)}`);
    } else if (key === 'map' && value === '') {
      const { width, height } = sides;
      if (!width || !height) refuseLine(line, `the header gives no ${width ? 'height' : 'width'}`);
      return { width, height, last: line };
    } else if (key === 'version') {
      refuseLine(line, `${show(line.text)} opens a .scen file of queries, but a .map file is needed here`);
    } else {
      refuseLine(line, `a Moving AI map opens with type, height, width and map, but this is ${show(line.text)}`);
    }
  }
  throw new InputError('the file ends before the line "map" that closes the header of a Moving AI map');
}

export function readMovingAiMap(text: string): MovingAiMap {
  checkLength(text, MAX_MOVING_AI_BYTES);
  const lines = readLines(text);
  const header = readHeader(lines);
  const { width, height } = header;
  const terrain = new Uint8Array(width * height);
  let { last } = header;
  let y = 0;
  for (const line of lines) {
    const row = line.text;
    if (y === height) refuseLine(line, `there are more rows than the height of ${height}`);
    for (let x = 0; x < Math.min(row.length, width); x++) {
      const kind = SYMBOLS.get(row[x]);
      if (kind === undefined) {
        const symbol = show(String.fromCodePoint(row.codePointAt(x) ?? 0));
        refuseLine(
          line,
          `unknown character ${symbol} in column ${x + 1}; a cell is one of ${[...SYMBOLS.keys()].join(' ')}`,
        );
      }
      terrain[y * width + x] = kind;
    }
    if (row.length !== width) refuseLine(line, `the row has ${row.length} cells, but the width is ${width}`);
    last = line;
    y++;
  }
  if (y < height) refuseLine(last, `the map ends after ${y} rows, but the height is ${height}`);
  return { width, height, terrain };
}

/** Where a unit on land can go. */
export function landGrid({ width, height, terrain }: MovingAiMap): WalkableGrid {
  return { width, height, cells: terrain.map((kind) => (kind === TERRAIN.ground || kind === TERRAIN.swamp ? 1 : 0)) };
}

export function waterGrid({ width, height, terrain }: MovingAiMap): WalkableGrid {
  return { width, height, cells: terrain.map((kind) => (kind === TERRAIN.water ? 1 : 0)) };
}
