/** What a library user may give for a track, and the track that it makes. */
import { checkBoolean, checkDirection, checkKeys, checkRange, checkVector, refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { buildTrack } from '../../track/build-track.js';
import { builtInTrack } from '../../track/built-in.js';
import { toRoadPoints } from '../../track/pieces/waypoints.js';
import { DEFAULT_WIDTH } from '../../track/road.js';
import { across } from '../../track/spline.js';
import { checkTrackFile, readTrackFile } from '../../track/track-file.js';
import type { Track } from '../../track/track.js';

/** An array of three numbers, or a Babylon `Vector3`. */
export type Point = Vec3 | { readonly x: number; readonly y: number; readonly z: number };

/** A closed road through points. The first is the start. */
export interface TrackSpline {
  readonly points: readonly Point[];
  /** In metres. Default 14. */
  readonly width?: number;
  /** Which way is up at each point. By default the road is level from side to side. */
  readonly normals?: readonly Point[];
  /** False where the world already has a road along the points, so that none is built. */
  readonly road?: boolean;
}

/** A track file, parsed or as text, the name of a built-in track, or a spline. */
export type TrackSource = string | TrackSpline | { readonly format: string };

/** In metres. A curve's points are often much closer, and those between add only rounding to its direction. */
const LEAST_SPACING = 2;
const MOST_POINTS = 1500;
const WIDTHS = [2, 120] as const;
/** The sine of 65°. On a steeper road "level" says little, so it keeps the up that it came with. */
const STEEP = 0.9;

function toArray(point: Point): unknown {
  return typeof point === 'object' && point !== null && 'x' in point ? [point.x, point.y, point.z] : point;
}

/** The indices of the points that are kept. A last point that repeats the first goes too. */
function thinned(points: readonly Vec3[]): number[] {
  const length = points.reduce((sum, point, i) => sum + vec3.distance(point, points.at(i - 1)!), 0);
  const spacing = Math.max(LEAST_SPACING, length / MOST_POINTS);
  const kept = [0];
  points.forEach((point, i) => vec3.distance(point, points[kept.at(-1)!]) >= spacing && kept.push(i));
  while (kept.length > 1 && vec3.distance(points[kept.at(-1)!], points[0]) < spacing) kept.pop();
  return kept;
}

/** Level wherever that means something, and on the side that it came from, so that it goes over the top of a loop. */
function levelNormals(points: readonly Vec3[]): Vec3[] {
  let up = vec3.Y;
  return points.map((_, i) => {
    const forward = vec3.normalize(vec3.sub(points[(i + 1) % points.length], points.at(i - 1)!), vec3.Z);
    const [carried, level] = [across(up, forward), across(vec3.Y, forward)];
    up = Math.abs(forward[1]) > STEEP ? carried : vec3.dot(level, carried) < 0 ? vec3.negate(level) : level;
    return up;
  });
}

function splineTrack(spline: TrackSpline): Track {
  checkKeys('a spline', spline, ['points', 'width', 'normals', 'road']);
  const { points, normals, road = true } = spline;
  if (!Array.isArray(points) || points.length < 3) refuse('points', 'a list of at least three points', points);
  if (normals && normals.length !== points.length) refuse('normals', 'a list as long as points', normals);
  const width = checkRange('width', spline.width ?? DEFAULT_WIDTH, ...WIDTHS);
  const all = spline.points.map((point, i) => checkVector(`points[${i}]`, toArray(point)));
  const kept = thinned(all);
  if (kept.length < 3) throw new InputError(`points must hold three that are at least ${LEAST_SPACING} m apart`);
  const positions = kept.map((i) => all[i]);
  const ups = normals ? kept.map((i) => checkDirection(`normals[${i}]`, toArray(normals[i]))) : levelNormals(positions);
  const waypoints = positions.map((position, i) => ({ position, up: ups[i], width, curl: 0, line: 0, gap: false }));
  const course = { type: 'road', points: toRoadPoints(waypoints) };
  const file = { format: 'skyroll-track', version: 1, name: 'spline', title: 'Spline', course };
  const track = buildTrack(checkTrackFile(file, 'the spline'));
  return checkBoolean('road', road) ? track : { ...track, surfaces: [] };
}

export function trackFrom(source: TrackSource): Track {
  if (typeof source === 'string') {
    return source.includes('{') ? buildTrack(readTrackFile(source, 'the track')) : builtInTrack(source);
  }
  const isSpline = typeof source === 'object' && source !== null && 'points' in source;
  return isSpline ? splineTrack(source) : buildTrack(checkTrackFile(source, 'the track'));
}
