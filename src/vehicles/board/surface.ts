/** From up to four hits on facets to the smooth surface that the facets stand for. */
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Ground, GroundHit } from './board-world.js';
import type { SurfaceField } from './surface-field.js';

/** What each ray found: front, rear, left, right. */
export type Hits = readonly (GroundHit | null)[];

export interface Plane {
  readonly point: Vec3;
  readonly normal: Vec3;
}

/** Two opposite hits. */
interface Span {
  /** The unit vector from one to the other. */
  readonly direction: Vec3;
  readonly meanNormal: Vec3;
  /** The change of normal from one to the other. */
  readonly change: Vec3;
  readonly length: number;
}

export interface Surface {
  readonly normal: Vec3;
  /** Of the board's centre. */
  readonly height: number;
  /** The same as each ray alone makes it, or null for a miss. */
  readonly heights: readonly (number | null)[];
  readonly spans: readonly Span[];
  /** The span from rear to front, without which the bend ahead is unknown. */
  readonly lengthwise: Span | null;
  /** The body that most rays hit. */
  readonly ground: Ground;
  /** The hits that bear the board. */
  readonly supports: readonly GroundHit[];
  /** The way ahead, where the spans do not tell it. */
  readonly field?: SurfaceField;
  /** On rough ground, in metres. */
  readonly roughness?: number;
  /** In a corner: the faces that meet there. */
  readonly faces?: readonly Plane[];
}

/** In radians. A chord may lean this much more than its ends' normals explain; beyond that it spans a step. */
const CHORD_SLACK = 0.05;
/** In metres. Ground that lies further than this below the ridden surface is beyond a ledge. */
export const LEDGE_DEPTH = 0.35;
/** The most that a tight hollow speeds the normal's turn by. At its centre of curvature the factor is infinite. */
const MAX_HOLLOW_FACTOR = 2;
/** Two changes of the normal that agree to within this share are taken for the same crease. */
const CREASE_MATCH = 0.1;

/**
 * The height of `centre` along `normal`, over the circular arc that runs from its foot f to a hit p with normal n.
 * A chord of a circle is at right angles to the mean of its ends' normals: (p - f)·(normal + n) = 0.
 */
function heightOver(hit: GroundHit, centre: Vec3, normal: Vec3): number {
  const between = vec3.add(normal, hit.normal);
  return vec3.dot(vec3.sub(centre, hit.point), between) / vec3.dot(normal, between);
}

/** Drops the hits that lie beyond a ledge of the surface last ridden, so that a ramp launches the board. */
export function withoutLedges(hits: Hits, ridden: Plane): Hits {
  return hits.map((hit) => {
    if (!hit) return null;
    const offset = vec3.sub(hit.point, ridden.point);
    // A surface that has bent by some angle since can have fallen by at most that angle times the distance.
    const explained = vec3.length(vec3.reject(offset, ridden.normal)) * vec3.distance(hit.normal, ridden.normal);
    return -vec3.dot(offset, ridden.normal) > LEDGE_DEPTH + explained ? null : hit;
  });
}

function spanOf(from: GroundHit | null, to: GroundHit | null): Span | null {
  if (!from || !to) return null;
  const chord = vec3.sub(to.point, from.point);
  return {
    direction: vec3.normalize(chord),
    meanNormal: vec3.lerp(from.normal, to.normal, 0.5),
    change: vec3.sub(to.normal, from.normal),
    length: vec3.length(chord),
  };
}

/**
 * A crease that runs along the board, such as the bottom of a gutter, may have the front ray on one side and the rear
 * on the other. The lengthwise span then sees the same sideways change of normal as the crosswise, and that is neither
 * bend nor twist.
 */
function withoutCrease(lengthwise: Span, crosswise: Span): Span {
  const [ahead, across] = [
    vec3.dot(lengthwise.change, crosswise.direction),
    vec3.dot(crosswise.change, crosswise.direction),
  ];
  if (Math.abs(Math.abs(ahead) - Math.abs(across)) > CREASE_MATCH * Math.abs(across)) return lengthwise;
  return { ...lengthwise, change: vec3.reject(lengthwise.change, crosswise.direction) };
}

/**
 * Facet normals jump by the whole angle between facets, while hit points stray only by the sagitta. So the normals give
 * a first guess, and each chord then tilts it square to itself, as far as a surface with no step would allow.
 */
function smoothNormal(found: readonly GroundHit[], spans: readonly Span[]): Vec3 {
  const normals = spans.length > 0 ? spans.map((span) => span.meanNormal) : found.map((hit) => hit.normal);
  let normal = vec3.normalize(normals.reduce(vec3.add));
  for (const { direction, change } of spans) {
    const limit = Math.abs(vec3.dot(change, direction)) / 2 + CHORD_SLACK;
    const lean = clamp(vec3.dot(normal, direction), -limit, limit);
    normal = vec3.normalize(vec3.addScaled(normal, direction, -lean));
  }
  return normal;
}

function commonestBody(found: readonly GroundHit[]): Ground {
  const votes = found.map(({ body }) => found.filter((other) => other.body === body).length);
  return found[votes.indexOf(Math.max(...votes))].body;
}

export function estimateSurface(hits: Hits, centre: Vec3): Surface | null {
  const found = hits.filter((hit) => hit !== null);
  if (found.length === 0) return null;
  const [front, rear, left, right] = hits;
  const [rearToFront, crosswise] = [spanOf(rear, front), spanOf(right, left)];
  const lengthwise = rearToFront && crosswise ? withoutCrease(rearToFront, crosswise) : rearToFront;
  const spans = [lengthwise, crosswise].filter((span) => span !== null);
  const normal = smoothNormal(found, spans);
  const heights = hits.map((hit) => hit && heightOver(hit, centre, normal));
  const height = heights.reduce<number>((sum, each) => sum + (each ?? 0), 0) / found.length;
  return { normal, height, heights, spans, lengthwise, ground: commonestBody(found), supports: found };
}

/** The angular velocity of the normal under a board that moves over the surface at `velocity`. */
export function bendRate(surface: Surface, velocity: Vec3): Vec3 {
  const along = vec3.reject(velocity, surface.normal);
  const speedSquared = vec3.dot(along, along);
  if (speedSquared === 0) return vec3.ZERO;
  let normalRate = vec3.ZERO;
  for (const { direction, change, length } of surface.spans) {
    normalRate = vec3.addScaled(normalRate, change, vec3.dot(along, direction) / length);
  }
  // The board runs on a radius of R + h, where the surface has R. The curvature 1 / R is negative in a hollow.
  const curvature = vec3.dot(normalRate, along) / speedSquared;
  const radiusRatio = Math.max(1 + curvature * surface.height, 1 / MAX_HOLLOW_FACTOR);
  return vec3.scale(vec3.cross(surface.normal, normalRate), 1 / radiusRatio);
}

/** How far the normal leans to the left for each metre ahead, in radians. */
export function twistOf({ lengthwise, normal }: Surface): number {
  return lengthwise ? vec3.dot(lengthwise.change, vec3.cross(normal, lengthwise.direction)) / lengthwise.length : 0;
}
