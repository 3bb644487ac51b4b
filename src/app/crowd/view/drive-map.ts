import { mapState } from '../../../crowd/map-state.js';
import type { MapState } from '../../../crowd/map-state.js';
import { mapTrack } from '../../../crowd/solids.js';
import { handOver } from '../../drive/hand-over.js';

/**
 * Stores the map as it is now and goes to the driving scene. If it cannot be driven or stored, it rejects with a
 * message fit to show, and the page stays.
 */
export async function driveOverMap(map: MapState, name = 'The map', vehicle?: 'ball' | 'board'): Promise<void> {
  // Built here only so that a refusal comes while the map is still on the page.
  mapTrack(name, map);
  await handOver({ role: 'map', name, map: mapState(map) }, vehicle);
}
