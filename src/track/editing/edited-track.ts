/** What edits work on. Each takes the edited track and returns a new file, which is not yet checked. */
import { roundTo } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { buildTrack } from '../build-track.js';
import { checkTrackFile } from '../track-file.js';
import type { TrackFile } from '../track-file.js';
import type { Track } from '../track.js';

/** A track with the file that it was built from. */
export interface EditedTrack extends Track {
  readonly file: TrackFile;
}

/** Refuses a file that is not valid with an `InputError`. */
export function editedTrackOf(file: TrackFile): EditedTrack {
  const checked = checkTrackFile(file, 'Not changed');
  return { ...buildTrack(checked), file: checked };
}

/** To a centimetre, or a hundredth of a degree, so that a file stays short and readable. */
export function rounded(value: number): number {
  return roundTo(value, 100);
}

export function roundedVector([x, y, z]: Vec3): Vec3 {
  return [rounded(x), rounded(y), rounded(z)];
}

/** A level oval to start from, about 620 m round. */
export function blankTrack(): TrackFile {
  const half: readonly (readonly [x: number, z: number])[] = [
    [0, 0],
    [0, 60],
    [-18, 102],
    [-60, 120],
    [-102, 102],
    [-120, 60],
  ];
  const plan = [...half, ...half.map(([x, z]) => [-120 - x, 0 - z])];
  return {
    format: 'skyroll-track',
    version: 1,
    name: 'new-track',
    title: 'New track',
    description: '',
    course: { type: 'road', mobius: false, points: plan.map(([x, z]) => ({ position: [x, 20, z], roll: 0 })) },
    props: [],
  };
}
