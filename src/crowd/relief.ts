/** The shape of a map's ground, from its cells' heights. Small steps between cells become slopes, and large ones walls. */
import { lerp } from '../core/math/scalar.js';
import type { Vec3 } from '../core/math/vec3.js';
import { cellBlocks } from './cell-blocks.js';
import type { CellBlock } from './cell-blocks.js';
import type { MapState } from './map-state.js';
import { toScene } from './metres.js';
import { CELL_SIZE } from './rules/flags.js';

/** In game units: the greatest step from cell to cell that is a slope, which is then of 37°. */
const MAX_RAMP_STEP = 24;
/** Anticlockwise from the south-west. Side k runs from corner k to the next, and faces `OUTWARD[k]`. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;
const OUTWARD = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
] as const;

/** Four corners in the scene, anticlockwise as seen from outside. */
export type Quad = readonly Vec3[];

/** Water's surface is at 0, and so is all beyond the edge. */
function level({ columns, rows, heights }: MapState, column: number, row: number): number {
  return column >= 0 && row >= 0 && column < columns && row < rows ? Math.max(heights[row * columns + column], 0) : 0;
}

/** For a cell at height `own`: the mean of those cells round a corner of the grid that are within a step of it. */
function cornerHeight(map: MapState, own: number, column: number, row: number): number {
  let sum = 0;
  let count = 0;
  for (let i = 0; i < 4; i++) {
    const other = level(map, column - (i & 1), row - (i >> 1));
    if (Math.abs(other - own) > MAX_RAMP_STEP) continue;
    sum += other;
    count++;
  }
  return sum / count;
}

/** The height of what one stands or floats on. */
export function surfaceHeight(map: MapState, x: number, y: number): number {
  const [column, row] = [Math.floor(x / CELL_SIZE), Math.floor(y / CELL_SIZE)];
  const [own, east] = [level(map, column, row), x / CELL_SIZE - column];
  const south = lerp(cornerHeight(map, own, column, row), cornerHeight(map, own, column + 1, row), east);
  const north = lerp(cornerHeight(map, own, column, row + 1), cornerHeight(map, own, column + 1, row + 1), east);
  return lerp(south, north, y / CELL_SIZE - row);
}

/** Level cells joined into rectangles, and each sloping cell by itself. */
function pieces(map: MapState): CellBlock[] {
  const { columns, heights } = map;
  const sloping = new Set<number>();
  for (let cell = 0; cell < heights.length; cell++) {
    if (heights[cell] <= 0) continue;
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    for (let i = 0; i < 9; i++) {
      const [c, r] = [column + (i % 3) - 1, row + Math.floor(i / 3) - 1];
      const drop = heights[cell] - level(map, c, r);
      if (drop <= 0 || drop > MAX_RAMP_STEP) continue;
      sloping.add(cell);
      if (c >= 0 && c < columns && r >= 0 && r < map.rows) sloping.add(r * columns + c);
    }
  }
  const flat = heights.slice();
  const slopes = [...sloping].map((cell): CellBlock => {
    flat[cell] = 0;
    return {
      column: cell % columns,
      row: Math.floor(cell / columns),
      columns: 1,
      rows: 1,
      value: Math.max(heights[cell], 0),
    };
  });
  return [...cellBlocks(columns, flat), ...slopes];
}

/** The tops and the exposed walls of all that rises above 0. */
export function relief(map: MapState): Quad[] {
  const quads: Quad[] = [];
  for (const { column, row, columns, rows, value } of pieces(map)) {
    const top = (c: number, r: number): Vec3 => toScene(c * CELL_SIZE, r * CELL_SIZE, cornerHeight(map, value, c, r));
    const foot = (c: number, r: number): Vec3 => toScene(c * CELL_SIZE, r * CELL_SIZE);
    const corners = CORNERS.map(([i, j]) => [column + i * columns, row + j * rows] as const);
    quads.push(corners.map((corner) => top(...corner)));
    OUTWARD.forEach(([outX, outY], side) => {
      const length = side % 2 ? rows : columns;
      const at = (k: number): [number, number] => [corners[side][0] - outY * k, corners[side][1] + outX * k];
      const exposed = (k: number): boolean => {
        const [c, r] = at(k + 0.5);
        return value - level(map, Math.floor(c + outX / 2), Math.floor(r + outY / 2)) > MAX_RAMP_STEP;
      };
      for (let from = 0, to = 0; from < length; from = ++to) {
        while (to < length && exposed(to)) to++;
        if (to > from) quads.push([foot(...at(from)), foot(...at(to)), top(...at(to)), top(...at(from))]);
      }
    });
  }
  return quads;
}
