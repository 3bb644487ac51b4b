/** The racing line, as a table of closely spaced marks. */
import * as quat from '../core/math/quat.js';
import { clamp, lerp } from '../core/math/scalar.js';
import { intervalOf, valueAt } from '../core/math/table.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { across, closedSpline } from './spline.js';
import type { Route, Spot, Station, Track } from './track.js';

export type Mark = Omit<Station, 'distance' | 'forward' | 'crossCurvature'> & { readonly crossCurvature?: number };
/** What each kind of course builds. */
export interface Course extends Pick<Track, 'surfaces' | 'route' | 'knots'> {
  /** The surface at `offset` metres over it to the right of the route. */
  beside(distance: number, offset: number): Spot;
  /** The least and the greatest such offset that is on the surface. */
  span(distance: number): readonly [number, number];
}

export interface MarkedRoute extends Route {
  /** The distance of each mark, and then `length`. */
  readonly distances: readonly number[];
}

/** In metres. On a 15 m radius the chord between marks strays 2 mm. */
export const MARK_SPACING = 0.5;
/** In metres to either side of the hint. Under half of any loop, so the search keeps to one pass of a crossing. */
const SEARCH_REACH = 20;

/** A route over open ground: a spline through `points`, with `settle` putting each place on the surface. */
export function drapedRoute(points: readonly Vec3[], settle: (position: Vec3) => Mark): Omit<Course, 'surfaces'> {
  const spline = closedSpline(points);
  const count = Math.ceil(spline.length / MARK_SPACING);
  const marks = Array.from({ length: count }, (_, i) => settle(spline.at((spline.length * i) / count).position));
  const route = routeThrough(marks);
  const knots = spline.knots.map((knot) => valueAt(route.distances, (count * knot) / spline.length));

  const beside = (distance: number, offset: number): Spot => {
    const station = route.at(distance);
    const steps = Math.ceil(Math.abs(offset) / MARK_SPACING);
    let spot: Spot = station;
    for (let k = 0; k < steps; k++) {
      const right = vec3.normalize(vec3.cross(station.forward, spot.up));
      spot = settle(vec3.addScaled(spot.position, right, offset / steps));
    }
    return spot;
  };
  const span = (distance: number): [number, number] => {
    const { halfWidth } = route.at(distance);
    return [-halfWidth, halfWidth];
  };
  return { route, knots, beside, span };
}

/** The last mark joins the first. */
export function routeThrough(marks: readonly Mark[]): MarkedRoute {
  const count = marks.length;
  const wrap = (i: number): number => (i >= 0 && i < count ? i : ((i % count) + count) % count);
  const steps = marks.map((mark, i) => vec3.sub(marks[wrap(i + 1)].position, mark.position));
  const forwards = marks.map((mark, i) => across(vec3.add(steps[wrap(i - 1)], steps[i]), mark.up));
  const distances = [0];
  steps.forEach((step, i) => distances.push(distances[i] + vec3.length(step)));
  const length = distances[count];
  const longestStep = steps.reduce((longest, step) => Math.max(longest, vec3.length(step)), 0);
  const withinLap = (distance: number): number => Math.max(0, distance - length * Math.floor(distance / length)) || 0;

  const at = (anyDistance: number): Station => {
    const distance = withinLap(anyDistance);
    const i = intervalOf(distances, distance);
    const from = marks[i];
    const to = marks[wrap(i + 1)];
    const t = (distance - distances[i]) / (distances[i + 1] - distances[i] || 1);
    const up = vec3.normalize(vec3.lerp(from.up, to.up, t), from.up);
    return {
      distance,
      position: vec3.addScaled(from.position, steps[i], t),
      forward: across(vec3.lerp(forwards[i], forwards[wrap(i + 1)], t), up),
      up,
      halfWidth: lerp(from.halfWidth, to.halfWidth, t),
      crossCurvature: from.crossCurvature ?? 0,
      gap: from.gap,
    };
  };

  const locate = (position: Vec3, near: number): number => {
    const hint = intervalOf(distances, withinLap(near));
    const limit = Math.floor(count / 2);
    const reach = Math.min(SEARCH_REACH / MARK_SPACING, limit);
    const separation = (i: number): number => vec3.distance(position, marks[wrap(i)].position);
    const ahead = (i: number): number => vec3.dot(vec3.sub(position, marks[wrap(i)].position), forwards[wrap(i)]);

    let best = hint;
    let least = separation(hint);
    for (const direction of [1, -1]) {
      // Past the reach, the search goes on for as long as it keeps getting nearer.
      for (let k = 1; k <= reach || (k <= limit && best === hint + direction * (k - 1)); k++) {
        const candidate = separation(hint + direction * k);
        if (candidate < least) {
          best = hint + direction * k;
          least = candidate;
        }
        // Each mark is at most one step nearer than the last, so those that cannot be nearest are passed over.
        else k += Math.floor((candidate - least) / longestStep);
      }
    }
    // Between the planes across two marks the answer moves evenly, which projecting on to chords would not give.
    const i = ahead(best) < 0 ? best - 1 : best;
    const t = clamp(ahead(i) / (ahead(i) - ahead(i + 1)) || 0, 0, 1);
    const lap = near - withinLap(near) + length * Math.floor(i / count);
    return lap + lerp(distances[wrap(i)], distances[wrap(i) + 1], t);
  };

  return { length, distances, at, locate };
}

export function startOf(route: Route): Track['start'] {
  const { position, forward, up } = route.at(0);
  return { position, rotation: quat.facing(forward, up) };
}
