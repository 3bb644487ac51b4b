/** What can be seen of a map at one moment. A `CrowdWorld` is one, and so is a copy in plain data. */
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
