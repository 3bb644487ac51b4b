import type { Prop } from '../track/editing/props.js';
import { roadTrack } from '../track/test-roads.js';
import type { RoadPoint } from '../track/track-file.js';
import type { Track } from '../track/track.js';

/** For tests: a level ring that is quick to build and starts at the origin along +Z. `crates` are fields of its props. */
export function buildYard(crates: readonly Omit<Prop, 'shape'>[]): Track {
  const points: RoadPoint[] = [
    { position: [0, 0, 0], width: 14 },
    { position: [50, 0, 50] },
    { position: [100, 0, 0] },
    { position: [50, 0, -50] },
  ];
  const props = crates.map((crate): Prop => ({
    shape: { type: 'box', halfExtents: [0.5, 0.5, 0.5] },
    mass: 2,
    ...crate,
  }));
  return roadTrack(points, { name: 'yard', title: 'Yard', props });
}
