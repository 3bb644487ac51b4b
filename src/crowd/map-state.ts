/** What can be seen of a map at one moment. A `CrowdWorld` is one, and so is a copy in plain data. */
import { CELL_SIZE } from './rules/flags.js';
import type { CrowdWorld } from './world/crowd-world.js';

export type MapState = Pick<
  CrowdWorld,
  'columns' | 'rows' | 'terrainKinds' | 'terrainFlags' | 'heights' | 'units' | 'structures' | 'items'
>;

/** Leaves out the rest of a world. The arrays are shared, not copied. */
export function mapState(map: MapState): MapState {
  const { columns, rows, terrainKinds, terrainFlags, heights, units, structures, items } = map;
  return { columns, rows, terrainKinds, terrainFlags, heights, units, structures, items };
}

/** The height of what one stands or floats on: water's surface is at 0, and so is all beyond the edge. */
export function surfaceHeight({ columns, rows, heights }: MapState, x: number, y: number): number {
  const [column, row] = [Math.floor(x / CELL_SIZE), Math.floor(y / CELL_SIZE)];
  return column >= 0 && row >= 0 && column < columns && row < rows ? Math.max(heights[row * columns + column], 0) : 0;
}
