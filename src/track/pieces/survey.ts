/** Turns a road into waypoints that are close enough to hold its shape when the road around them changes. */
import * as vec3 from '../../core/math/vec3.js';
import type { Road, Section } from '../road.js';
import { isWritable } from './waypoints.js';

export interface RoadSample extends Section {
  /** Metres along the road, and the same counted in the file's points. */
  readonly distance: number;
  readonly place: number;
  /** The step to the next waypoint must stay one step of this length: it is a gap, or it rolls into an outside tube. */
  readonly rigid: boolean;
}

/** In metres and in radians: the most from one waypoint to the next, unless that takes steps under the shortest. */
const LONGEST_STEP = 25;
const SHARPEST_STEP = 0.8;
const SHORTEST_STEP = 3;

/** Every point of the road is among them. */
export function survey(road: Road): RoadSample[] {
  return road.knots.slice(1).flatMap((to, i) => {
    const from = road.knots[i];
    const [first, middle, last] = [road.at(from), road.at((from + to) / 2), road.at(to)];
    const rigid = first.gap || (first.curl !== last.curl && !isWritable(Math.min(first.curl, last.curl) / 2));
    const turn = turnBetween(first, middle) + turnBetween(middle, last);
    const wanted = Math.max((to - from) / LONGEST_STEP, Math.min(turn / SHARPEST_STEP, (to - from) / SHORTEST_STEP));
    const count = rigid ? 1 : Math.ceil(wanted);
    return Array.from({ length: count }, (_, k) => {
      const distance = from + ((to - from) * k) / count;
      return { ...road.at(distance), distance, place: i + k / count, rigid };
    });
  });
}

/** About the angle, in radians, by which the road bends or twists. */
export function turnBetween(from: Section, to: Section): number {
  return Math.max(vec3.distance(from.forward, to.forward), vec3.distance(from.up, to.up));
}
