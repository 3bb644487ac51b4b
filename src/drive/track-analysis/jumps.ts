/** Flies the board across each gap, under the same pulls as its controller. */
import { pullOn } from '../../vehicles/board/flight.js';
import { HULL_SIZE } from '../../vehicles/board/hull.js';
import { DEFAULT_TUNING } from '../../vehicles/board/tuning.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { EARTH_GRAVITY } from '../../physics/create-world.js';
import { MARK_SPACING } from '../../track/route.js';
import type { Route, Station } from '../../track/track.js';
import type { Problem } from './findings.js';
import { runsOf } from './runs.js';

export interface Jump {
  /** In metres along the route: the lip, and the start of the landing. */
  readonly from: number;
  readonly to: number;
  /** The least speed that reaches the landing, over the speed chosen. Over 1 for any jump that fails. */
  readonly level: number;
  readonly problem: Problem | null;
}

/** How a racer should take a jump. Distances are in metres along the route, and speeds in m/s at the lip. */
export interface JumpLimit {
  readonly from: number;
  /** At the most speed. */
  readonly touchdown: number;
  readonly leastSpeed: number;
  readonly mostSpeed: number;
}

interface Flier {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly time: number;
}

/** In seconds: the step of a flight, and the longest that is followed. */
const STEP = 1 / 60;
const LONGEST_FLIGHT = 10;
/** In metres from the board's centre to its front and rear rays, which hold it up for that much of each end of a gap. */
const RAY_LEAD = 1;
/** In m/s: the fastest that is tried, and how closely the least speed is found. */
const [FASTEST, SPEED_TOLERANCE] = [200, 0.25];
/** In m/s, between the speeds that are tried for a racer, and the share by which it keeps inside those that work. */
const [SPEED_STEP, SPEED_MARGIN] = [2, 0.1];
/** In metres past the landing. A racer flies no further, as it can neither steer nor brake meanwhile. */
const LONGEST_OVERSHOOT = 60;
/** The level of a jump that fails for some other reason than a want of speed. */
const FAILED = 1.5;

function gapsOf(route: Route): { from: number; to: number }[] {
  const count = Math.ceil(route.length / MARK_SPACING);
  const spacing = route.length / count;
  return runsOf(count, (i) => route.at(i * spacing).gap).map(({ first, last }) => ({
    from: (first - 0.5) * spacing,
    to: (last + 0.5) * spacing,
  }));
}

export function judgeJumps(route: Route, speed: number): Jump[] {
  return gapsOf(route).map(({ from, to }) => judge(route, from, to, speed));
}

export function jumpLimits(route: Route): JumpLimit[] {
  return gapsOf(route).map(({ from, to }) => {
    const [lip, landing] = [route.at(from), route.at(to)];
    const least = Math.max(leastSpeed(lip, landing) ?? FASTEST, SPEED_STEP);
    let fastest = { speed: least, touchdown: to };
    for (let speed = least + SPEED_STEP; speed <= FASTEST; speed += SPEED_STEP) {
      const arrival = arrive(lip, landing, speed);
      const touchdown = arrival && touchdownOf(route, to, lip.up, arrival);
      if (touchdown === null || touchdown > to + LONGEST_OVERSHOOT) break;
      fastest = { speed, touchdown };
    }
    const middle = (least + fastest.speed) / 2;
    return {
      from,
      touchdown: Math.max(to, fastest.touchdown),
      leastSpeed: Math.min(middle, (1 + 2 * SPEED_MARGIN) * least),
      mostSpeed: Math.max(middle, (1 - SPEED_MARGIN) * fastest.speed),
    };
  });
}

function judge(route: Route, from: number, to: number, speed: number): Jump {
  const [lip, landing] = [route.at(from), route.at(to)];
  const least = leastSpeed(lip, landing);
  const arrival = arrive(lip, landing, speed);
  const level = Math.min(FAILED, (least ?? Infinity) / speed);
  if (arrival && touchdownOf(route, to, lip.up, arrival) !== null)
    return { from, to, level: Math.min(level, 1), problem: null };

  const remedy = least === null ? 'No speed reaches it.' : `It needs ${Math.ceil(least)} m/s.`;
  const cause = arrival ? 'comes down off the road.' : `falls short of the landing. ${remedy}`;
  const message = `At ${speed} m/s the jump of ${vec3.distance(lip.position, landing.position).toFixed(0)} m ${cause}`;
  const { distance, position } = route.at((from + to) / 2);
  return {
    from,
    to,
    level: arrival ? FAILED : level,
    problem: { kind: 'jump', from, to, distance, position, message },
  };
}

function leastSpeed(lip: Station, landing: Station): number | null {
  let [low, high]: number[] = [0, FASTEST];
  if (!arrive(lip, landing, high)) return null;
  while (high - low > SPEED_TOLERANCE) {
    const middle = (low + high) / 2;
    if (arrive(lip, landing, middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** The board as its nose reaches the landing, or null if the hull is then below it. */
function arrive(lip: Station, landing: Station, speed: number): Flier | null {
  const start = vec3.addScaled(lip.position, lip.up, DEFAULT_TUNING.rideHeight);
  const toGo = ({ position }: Flier): number =>
    vec3.dot(vec3.sub(landing.position, position), landing.forward) - RAY_LEAD;
  let flier: Flier = {
    position: vec3.addScaled(start, lip.forward, RAY_LEAD),
    velocity: vec3.scale(lip.forward, speed),
    time: 0,
  };
  while (toGo(flier) > 0) {
    if (flier.time > LONGEST_FLIGHT) return null;
    const closing = vec3.dot(flier.velocity, landing.forward);
    if (closing * STEP < toGo(flier)) {
      flier = advance(flier, lip.up, STEP);
    } else {
      flier = advance(flier, lip.up, toGo(flier) / closing);
      break;
    }
  }
  return vec3.dot(vec3.sub(flier.position, landing.position), landing.up) > HULL_SIZE[1] / 2 ? flier : null;
}

/** The distance at which the rays reach the road, or null if it misses. With no grip in the air, steering does not bend it. */
function touchdownOf(route: Route, landing: number, up: Vec3, arrival: Flier): number | null {
  let distance = landing;
  for (let flier = arrival; flier.time < LONGEST_FLIGHT; flier = advance(flier, up, STEP)) {
    distance = route.locate(flier.position, distance);
    const below = route.at(Math.max(distance, landing + MARK_SPACING));
    const offset = vec3.sub(flier.position, below.position);
    const height = vec3.dot(offset, below.up);
    if (height > DEFAULT_TUNING.rideHeight + HULL_SIZE[1]) continue;
    if (!below.gap || height < 0) return !below.gap && staysOn(below, offset, flier.velocity) ? distance : null;
  }
  return null;
}

/** A board that lands across the road slides on until its steering has answered and turned it. */
function staysOn({ forward, up, halfWidth }: Station, offset: Vec3, velocity: Vec3): boolean {
  const { cornering, grip, steerResponse } = DEFAULT_TUNING;
  const right = vec3.cross(forward, up);
  const [aside, drift] = [vec3.dot(offset, right), vec3.dot(velocity, right)];
  const slide = drift * (1 / grip + 1 / steerResponse + Math.abs(drift) / (2 * cornering));
  return Math.max(Math.abs(aside), Math.abs(aside + slide)) < halfWidth;
}

function advance({ position, velocity, time }: Flier, up: Vec3, dt: number): Flier {
  const holdTime = Math.max(0, DEFAULT_TUNING.gapTime - time - dt / 2);
  const after = vec3.addScaled(velocity, pullOn(up, null, EARTH_GRAVITY, holdTime, DEFAULT_TUNING), dt);
  return { position: vec3.addScaled(position, vec3.add(velocity, after), dt / 2), velocity: after, time: time + dt };
}
