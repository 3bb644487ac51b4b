/** The gates of a lap. */
import * as quat from '../core/math/quat.js';
import { clamp } from '../core/math/scalar.js';
import { distanceOfPlace } from './places.js';
import type { StoredCheckpoint } from './track-file.js';
import type { Checkpoint, Route, Track } from './track.js';

/** In metres, about, between the checkpoints of a track that lists none: six seconds at 40 m/s. */
const DEFAULT_SPACING = 250;
const [FEWEST_DEFAULT, MOST_DEFAULT] = [2, 11];
/** In metres. A gate keeps this far from the line, so that every split comes after the start and before the finish. */
const LINE_MARGIN = 1;

/** The gate at any distance. That at 0 is the start and finish line. */
export function gateAt(route: Route, distance: number, index: number | null = null): Checkpoint {
  const { position, forward, up, halfWidth } = route.at(distance);
  return { index, distance, position, rotation: quat.facing(forward, up), halfWidth };
}

/** With none listed, they are evenly spaced. */
export function placeCheckpoints(
  course: Pick<Track, 'route' | 'knots'>,
  listed: readonly StoredCheckpoint[] = [],
): Checkpoint[] {
  const { route } = course;
  if (listed.length === 0) {
    const count = clamp(Math.round(route.length / DEFAULT_SPACING) - 1, FEWEST_DEFAULT, MOST_DEFAULT);
    return Array.from({ length: count }, (_, i) => gateAt(route, (route.length * (i + 1)) / (count + 1)));
  }
  const margin = Math.min(LINE_MARGIN, route.length / 2);
  return listed
    .map(({ at }, index) => gateAt(route, clamp(distanceOfPlace(course, at), margin, route.length - margin), index))
    .toSorted((a, b) => a.distance - b.distance);
}

/** The fields of a track that has no file to list its points, pads or checkpoints. */
export function unmarked(route: Route): Pick<Track, 'knots' | 'boostPads' | 'checkpoints'> {
  const knots = [0, route.length];
  return { knots, boostPads: [], checkpoints: placeCheckpoints({ route, knots }) };
}
