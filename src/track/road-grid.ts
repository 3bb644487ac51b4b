/** A road's surface, read back as the grid that it was swept from. */
import { indexAt, valueAt } from '../core/math/table.js';
import type { Surface, Track } from './track.js';

/** The vertex of a row and a column is `row * columns + column`. Rows run along the road. */
export interface RoadGrid {
  readonly rows: number;
  readonly columns: number;
  /** For each row, 1 if triangles join it to the next. */
  readonly joined: Uint8Array;
  /** For each row, in metres over the surface. */
  readonly widths: Float64Array;
  /** For each row, its v. */
  readonly along: Float64Array;
}

export function roadGrid({ positions, uvs, indices }: Surface): RoadGrid {
  let columns = 1;
  while (uvs[2 * columns + 1] === uvs[1]) columns++;
  const rows = uvs.length / 2 / columns;
  const joined = new Uint8Array(rows);
  for (let i = 0; i < indices.length; i += 6 * (columns - 1)) joined[Math.floor(indices[i] / columns)] = 1;
  const widths = new Float64Array(rows);
  const along = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    const first = row * columns;
    along[row] = uvs[2 * first + 1];
    for (let column = 1; column < columns; column++)
      widths[row] += between(positions, first + column - 1, first + column);
  }
  return { rows, columns, joined, widths, along };
}

/** The distance between two vertices. */
export function between(positions: Float64Array, a: number, b: number): number {
  const x = positions[3 * a] - positions[3 * b];
  const y = positions[3 * a + 1] - positions[3 * b + 1];
  const z = positions[3 * a + 2] - positions[3 * b + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The distances at which the route passes a road's `v`: one, or two on a Möbius strip. */
export function routeDistancesAt({ knots }: Pick<Track, 'knots'>, surface: Surface, v: number): number[] {
  if (!surface.knots) return [v];
  const points = surface.knots.length - 1;
  const place = indexAt(surface.knots, v);
  const front = valueAt(knots, place);
  return knots.length - 1 > points ? [front, valueAt(knots, place + points)] : [front];
}
