/** The line that the autopilot follows, and how it curves. */
import { atan2 } from '../../core/math/elementary.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Route, Station } from '../../track/track.js';

/** In metres. Curvature is measured between two chords this long, which smooths over the route's own marks. */
const CHORD = 4;

export interface LinePoint {
  readonly position: Vec3;
  readonly forward: Vec3;
  readonly up: Vec3;
  /** The curvature that needs steering, per metre and positive to the left. */
  readonly bend: number;
  /** The curvature that the surface supplies, per metre and positive inside a loop. */
  readonly dip: number;
}

/** From a distance along the route. */
export type Line = (distance: number) => LinePoint;

/** The angle from `from` to `to` as seen along `up`, positive to the left. */
export function turnAbout(up: Vec3, from: Vec3, to: Vec3): number {
  return atan2(vec3.dot(vec3.cross(from, to), up), vec3.dot(vec3.reject(from, up), to));
}

/**
 * The route at a height above the surface. Where the road twists, that line winds round the route, and so differs from it
 * in direction and curvature.
 */
export function lineAbove(route: Route, height: number): Line {
  const lift = ({ position, up }: Station): Vec3 => vec3.addScaled(position, up, height);
  return (distance) => {
    const station = route.at(distance);
    const position = lift(station);
    const before = vec3.sub(position, lift(route.at(distance - CHORD)));
    const after = vec3.sub(lift(route.at(distance + CHORD)), position);
    return {
      position,
      forward: vec3.normalize(vec3.add(before, after)),
      up: station.up,
      bend: turnAbout(station.up, before, after) / CHORD,
      dip: vec3.dot(vec3.sub(after, before), station.up) / (CHORD * CHORD),
    };
  };
}
