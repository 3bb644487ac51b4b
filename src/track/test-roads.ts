/** Roads of known shape, for tests. */
import { cos, sin } from '../core/math/elementary.js';
import { TAU } from '../core/math/scalar.js';
import { buildTrack } from './build-track.js';
import { checkTrackFile } from './track-file.js';
import type { RoadPoint, TrackFile } from './track-file.js';
import type { Track } from './track.js';

export function roadTrack(points: readonly RoadPoint[], rest: Partial<TrackFile> = {}): Track {
  const file = {
    format: 'skyroll-track',
    version: 1,
    name: 'test',
    title: 'Test',
    course: { type: 'road', points },
    ...rest,
  };
  return buildTrack(checkTrackFile(file, 'test.json'));
}

/** `count` points on a closed curve, given by its angle from 0 to a full turn. */
export function pointsOn(count: number, curve: (angle: number) => RoadPoint): RoadPoint[] {
  return Array.from({ length: count }, (_, i) => curve((TAU * i) / count));
}

/** Level, and turning left. */
export function circle(radius: number, fields: Partial<RoadPoint> = {}): RoadPoint[] {
  return pointsOn(24, (angle) => ({ position: [-radius * cos(angle), 0, radius * sin(angle)], roll: 0, ...fields }));
}

/** A level oval that starts at the origin along +Z, with a point every 25 m. `middle` goes between z = 100 and 250. */
export function oval(middle: readonly RoadPoint[] = []): RoadPoint[] {
  const level = (x: number, z: number): RoadPoint => ({ position: [x, 0, z], roll: 0 });
  const straight = (x: number, from: number, count: number, step: number): RoadPoint[] =>
    Array.from({ length: count }, (_, i) => level(x, from + step * i));
  const turn = (z: number, side: number): RoadPoint[] =>
    pointsOn(16, (angle) => level(40 - 40 * side * cos(angle), z + 40 * side * sin(angle))).slice(0, 8);
  const out = [...straight(0, 0, 5, 25), ...middle, ...straight(0, 250, 2, 25)];
  return [...out, ...turn(300, 1), ...straight(80, 300, 14, -25), ...turn(-50, -1), ...straight(0, -50, 2, 25)];
}
