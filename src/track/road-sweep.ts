/** Cuts a road into triangles, and lays its racing line. */
import { clamp, withinPeriod } from '../core/math/scalar.js';
import { indexAt, valueAt } from '../core/math/table.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { roadSheet } from './road-sheet.js';
import { isTube, pointOn, shapeRoad } from './road.js';
import type { Road, Section } from './road.js';
import { MARK_SPACING, routeThrough } from './route.js';
import type { Course, Mark } from './route.js';
import { MAX_CELLS } from './sheet.js';
import type { RoadCourse } from './track-file.js';
import type { Spot, Surface } from './track.js';

/** In metres across the road. A twisted strip needs these cuts, or its two triangles fold against each other. */
const FACET_WIDTH = 1;
/** In metres along the road: where it bends hardest, and where it is straight. */
const SHORTEST_FACET = 0.5;
const LONGEST_FACET = 2;
/** In radians, the turn of the road's frame from one row to the next, within those lengths. */
const FACET_TURN = 0.02;
/** In metres: short beside any bend, and long beside rounding. */
const NUDGE = 0.001;

/** The road at a distance along the route, and a nudge further on. */
interface Cut {
  readonly distance: number;
  readonly section: Section;
  readonly next: Section;
  /** -1 on the back of a Möbius strip, whose right and up are the other way. */
  readonly side: number;
}

export function buildRoad(name: string, course: RoadCourse): Course {
  const road = shapeRoad(course);
  const { places, firsts } = markPlaces(road);
  const front = places.map((place) => markAt(road, place));
  const back = road.mobius ? front.map((mark) => ({ ...mark, up: vec3.negate(mark.up) })) : [];
  const route = routeThrough([...front, ...back]);
  const knotMarks = road.mobius ? [...firsts, ...firsts.map((first) => first + front.length)] : firsts;
  const knots = [...knotMarks.map((mark) => route.distances[mark]), route.length];

  const alongRoad = [...places, road.length];
  let latest: Cut | null = null;
  const cutAt = (distance: number): Cut => {
    // A pad asks for a whole row at each distance.
    if (latest?.distance === distance) return latest;
    const mark = indexAt(route.distances, withinPeriod(distance, route.length));
    const place = valueAt(alongRoad, mark % front.length);
    const side = mark < front.length ? 1 : -1;
    return (latest = { distance, section: road.at(place), next: road.at(place + NUDGE), side });
  };
  const beside = (distance: number, offset: number): Spot => {
    const { section, next, side } = cutAt(distance);
    const share = section.line + (side * offset) / section.width;
    const line = isTube(section.curl) ? share : clamp(share, -0.5, 0.5);
    const ahead = pointOn(next, line).position;
    const { position, right } = pointOn(section, line);
    return { position, up: vec3.scale(normalOf(right, position, ahead, section), side) };
  };
  const span = (distance: number): [number, number] => {
    const { section, side } = cutAt(distance);
    const middle = isTube(section.curl) ? 0 : -side * section.line * section.width;
    return [middle - section.width / 2, middle + section.width / 2];
  };
  return { surfaces: [sweep(name, road)], route, knots, beside, span };
}

function sweep(name: string, road: Road): Surface {
  const widest = Math.max(...road.knots.map((knot) => road.at(knot).width));
  const fine = rowDistances(road, 1);
  const coarseness = Math.max(1, Math.sqrt((fine.length * widest) / FACET_WIDTH / MAX_CELLS));
  const distances = coarseness > 1 ? rowDistances(road, coarseness) : fine;
  const sections = distances.map((distance) => road.at(distance));
  // An even count puts a line of vertices down the middle, and a tube needs enough to be round.
  const fewest = sections.some((section) => section.curl !== 0) ? 16 : 2;
  const cells = Math.max(fewest, 2 * Math.ceil(widest / (2 * FACET_WIDTH * coarseness)));

  const sheet = roadSheet(sections, distances, cells, road.mobius);
  return { name, look: 'road', width: sections[0].width, knots: road.knots, ...sheet };
}

/** Each authored point gets a row, so gaps and tubes begin exactly there. A gap has no rows inside it. */
function rowDistances(road: Road, coarseness: number): number[] {
  const distances: number[] = [];
  road.knots.slice(1).forEach((to, i) => {
    const from = road.knots[i];
    const facet = coarseness * clamp(FACET_TURN / sharpestTurn(road, from, to), SHORTEST_FACET, LONGEST_FACET);
    const count = road.at(from).gap ? 1 : Math.ceil((to - from) / facet);
    for (let k = 0; k < count; k++) distances.push(from + ((to - from) * k) / count);
  });
  return [...distances, road.length];
}

/** In radians a metre. */
function sharpestTurn(road: Road, from: number, to: number): number {
  const count = Math.ceil((to - from) / LONGEST_FACET);
  const step = (to - from) / count;
  let previous = road.at(from);
  let sharpest = 0;
  for (let k = 1; k <= count; k++) {
    const next = road.at(from + k * step);
    sharpest = Math.max(sharpest, vec3.distance(previous.up, next.up), vec3.distance(previous.forward, next.forward));
    previous = next;
  }
  return sharpest / step;
}

/** The distance along the road of each mark of the racing line, and which mark each authored point is. */
function markPlaces(road: Road): { places: number[]; firsts: number[] } {
  const places: number[] = [];
  const firsts: number[] = [];
  road.knots.slice(1).forEach((to, i) => {
    const from = road.knots[i];
    const count = Math.ceil((to - from) / MARK_SPACING);
    firsts.push(places.length);
    for (let k = 0; k < count; k++) places.push(from + ((to - from) * k) / count);
  });
  return { places, firsts };
}

function markAt(road: Road, distance: number): Mark {
  const section = road.at(distance);
  const { line, width, curl, gap } = section;
  const { position, right } = pointOn(section, line);
  // Off the middle of a road that twists or curls, the surface does not run parallel to the spline.
  const ahead = line === 0 ? vec3.add(position, section.forward) : pointOn(road.at(distance + NUDGE), line).position;
  const halfWidth = width * (isTube(curl) ? 0.5 : 0.5 - Math.abs(line));
  return { position, up: normalOf(right, position, ahead, section), halfWidth, crossCurvature: curl / width, gap };
}

function normalOf(right: Vec3, behind: Vec3, ahead: Vec3, section: Section): Vec3 {
  return vec3.normalize(vec3.cross(right, vec3.sub(ahead, behind)), section.up);
}
