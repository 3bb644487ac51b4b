/**
 * Where pads and checkpoints are. A place counts points: 3.25 is a quarter of the way from point 3 to point 4. So
 * whatever stands there follows the road when its points move. On a Möbius strip of n points, n to 2n is the far side.
 */
import { withinPeriod } from '../core/math/scalar.js';
import { indexAt, valueAt } from '../core/math/table.js';
import { placesInLap } from './track-file.js';
import type { TrackFile } from './track-file.js';
import type { Track } from './track.js';

/** A place is kept to this many parts of the way between two points: a centimetre where they are 100 m apart. */
const PARTS = 10_000;

/** In metres along the route. */
export function distanceOfPlace({ knots }: Pick<Track, 'knots'>, place: number): number {
  return valueAt(knots, place);
}

/** The `at` of a pad or a checkpoint that is to stand `distance` metres along the route. Any distance will do. */
export function placeOfDistance({ knots }: Pick<Track, 'knots'>, distance: number): number {
  const end = knots.length - 1;
  return tidy(indexAt(knots, withinPeriod(distance, knots[end])), end);
}

/**
 * `before` with another course, in which `removed` points from the index `start` on were replaced, as by
 * `Array.splice`. Pads and checkpoints keep their share of the way across the stretch that changed, measured from
 * point to point, and all others stay where they were. To move points or to change their fields, this is not needed.
 */
export function withSplicedCourse(
  before: TrackFile,
  course: TrackFile['course'],
  start: number,
  removed: number,
): TrackFile {
  const [old, fresh] = [chordsOf(before.course), chordsOf(course)];
  const added = fresh.length - old.length + removed;
  const end = placesInLap(course);
  // The stretch runs from the last point kept before the change, which may be the last of the lap, to the first after.
  const [oldStretch, freshStretch] = [stretchOf(old, start - 1, removed + 1), stretchOf(fresh, start - 1, added + 1)];
  const scale = freshStretch[added + 1] / oldStretch[removed + 1];
  const move = <Item extends { at: number }>(item: Item): Item => {
    const side = Math.floor((item.at - start + 1) / old.length);
    const into = item.at - start + 1 - side * old.length;
    const moved =
      into < removed + 1 ? indexAt(freshStretch, scale * valueAt(oldStretch, into)) : into + added - removed;
    return { ...item, at: tidy(side * fresh.length + start - 1 + moved, end) };
  };
  const { boostPads, checkpoints } = before;
  return {
    ...before,
    course,
    ...(boostPads && { boostPads: boostPads.map(move) }),
    ...(checkpoints && { checkpoints: checkpoints.map(move) }),
  };
}

function tidy(place: number, end: number): number {
  return withinPeriod(Math.round(place * PARTS), end * PARTS) / PARTS;
}

/** In metres, from each point to the next. */
function chordsOf(course: TrackFile['course']): number[] {
  const points: readonly (readonly number[])[] =
    course.type === 'road' ? course.points.map(({ position }) => position) : course.route;
  return points.map((from, i) => {
    const steps = points[(i + 1) % points.length].map((to, axis) => to - from[axis]);
    return Math.sqrt(steps.reduce((sum, step) => sum + step * step, 0));
  });
}

/** The running sum of `count` chords from the point `first`. */
function stretchOf(chords: readonly number[], first: number, count: number): number[] {
  const sums = [0];
  for (let k = 0; k < count; k++) sums.push(sums[k] + chords[(first + k + chords.length) % chords.length]);
  return sums;
}
