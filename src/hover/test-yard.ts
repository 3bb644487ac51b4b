import { buildTrack } from '../track/build-track.js';
import { checkTrackFile } from '../track/track-file.js';
import type { Track } from '../track/track.js';

/** For tests: a level ring that is quick to build and starts at the origin along +Z. `crates` are fields of its props. */
export function buildYard(crates: readonly object[]): Track {
  const points = [
    { position: [0, 0, 0], width: 14 },
    { position: [50, 0, 50] },
    { position: [100, 0, 0] },
    { position: [50, 0, -50] },
  ];
  const props = crates.map((crate) => ({ shape: { type: 'box', halfExtents: [0.5, 0.5, 0.5] }, mass: 2, ...crate }));
  const file = {
    format: 'skyroll-track',
    version: 1,
    name: 'yard',
    title: 'Yard',
    course: { type: 'road', points },
    props,
  };
  return buildTrack(checkTrackFile(file, 'yard.json'));
}
