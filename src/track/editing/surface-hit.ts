/** Where a line of sight meets a track. It reads the triangles, since no physics world is built while editing. */
import { atan2, sin } from '../../core/math/elementary.js';
import { withinPeriod } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Route, Surface } from '../track.js';
import type { EditedTrack } from './edited-track.js';

export interface TrackSpot {
  readonly position: Vec3;
  /** The surface's normal, on the side that was seen. */
  readonly up: Vec3;
  /** Of the nearest place on the route, in metres along it. */
  readonly distance: number;
  /** In metres over the surface, to the right of the route. */
  readonly offset: number;
}

/** In metres between the places tried on a route over open ground, which is well within what `locate` searches. */
const SEARCH_STEP = 4;
/** In radians. An arc that turns less is as long as its chord. */
const STRAIGHT = 1e-6;

export function spotOnRoute(route: Route, distance: number): TrackSpot {
  const { position, up } = route.at(distance);
  return { position, up, distance, offset: 0 };
}

/** A room is seen into from outside, so the walls that face away are passed through. */
export function spotInSight(edited: EditedTrack, origin: Vec3, direction: Vec3): TrackSpot | null {
  const { route, surfaces, file } = edited;
  const [surface] = surfaces;
  const hit = firstHit(surface, origin, direction, file.course.type === 'room');
  if (!hit) return null;
  const position = vec3.addScaled(origin, direction, hit.range);
  const normal = vec3.normalize(vec3.read(surface.normals, 3 * hit.vertex));
  const fromBehind = vec3.dot(normal, direction) > 0;
  let near: number;
  if (file.course.type === 'road') {
    // The vertex knows how far along the road it is, which tells apart two stretches that cross.
    const share = surface.uvs[2 * hit.vertex + 1] / surface.uvs[surface.uvs.length - 1];
    near = route.length * (file.course.mobius ? (share + Number(fromBehind)) / 2 : share);
  } else {
    near = nearestDistance(route, position);
  }
  const distance = withinPeriod(route.locate(position, near), route.length);
  const up = fromBehind ? vec3.negate(normal) : normal;
  return { position, up, distance, offset: offsetOf(route, distance, position) };
}

function nearestDistance(route: Route, position: Vec3): number {
  let [nearest, least] = [0, Infinity];
  for (let distance = 0; distance < route.length; distance += SEARCH_STEP) {
    const separation = vec3.distance(route.at(distance).position, position);
    if (separation < least) [nearest, least] = [distance, separation];
  }
  return nearest;
}

/** A section is an arc that leaves the route level. One whose chord rises at the angle a is a / sin a times as long. */
function offsetOf(route: Route, distance: number, position: Vec3): number {
  const station = route.at(distance);
  const chord = vec3.reject(vec3.sub(position, station.position), station.forward);
  const aside = vec3.dot(chord, vec3.cross(station.forward, station.up));
  const rise = atan2(Math.abs(vec3.dot(chord, station.up)), Math.abs(aside));
  return (aside < 0 ? -1 : 1) * vec3.length(chord) * (rise < STRAIGHT ? 1 : rise / sin(rise));
}

/** Möller and Trumbore's test on every triangle, written out in scalars as it runs at each move of the pointer. */
function firstHit(
  { positions: p, indices }: Surface,
  [ox, oy, oz]: Vec3,
  [dx, dy, dz]: Vec3,
  frontOnly: boolean,
): { range: number; vertex: number } | null {
  let [range, vertex] = [Infinity, -1];
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2]; // prettier-ignore
    const vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2]; // prettier-ignore
    const hx = dy * vz - dz * vy, hy = dz * vx - dx * vz, hz = dx * vy - dy * vx; // prettier-ignore
    const facing = ux * hx + uy * hy + uz * hz;
    if (facing === 0 || (frontOnly && facing < 0)) continue;
    const sx = ox - p[a], sy = oy - p[a + 1], sz = oz - p[a + 2]; // prettier-ignore
    const u = (sx * hx + sy * hy + sz * hz) / facing;
    if (u < 0 || u > 1) continue;
    const q = vec3.cross([sx, sy, sz], [ux, uy, uz]);
    const v = vec3.dot([dx, dy, dz], q) / facing;
    const t = vec3.dot([vx, vy, vz], q) / facing;
    if (v >= 0 && u + v <= 1 && t > 0 && t < range) [range, vertex] = [t, indices[i]];
  }
  return vertex < 0 ? null : { range, vertex };
}
