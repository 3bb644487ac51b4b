/**
 * Closes a lap on the map. Each part has a run and a turn, drawn at random. Four sums must then come right: the length,
 * the turning, and the two coordinates of the end. Each in turn is put right by the smallest change that its slopes
 * allow (Kaczmarz's method), and no part ever leaves the range in which it rides well.
 */
import { cos, sin } from '../../core/math/elementary.js';
import type { Random } from '../../core/math/random.js';
import { clamp, lerp, smoothstep } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { ease } from '../pieces/easing.js';
import type { Part, Recipe } from './recipe.js';
import { rampOf } from './stretches.js';

export interface Leg {
  readonly part: Part;
  run: number;
  turn: number;
}

/** A place on the map. A heading of 0 is +Z, and it grows to the left. */
export interface Bearing {
  readonly position: Vec3;
  readonly heading: number;
}

/** Plans that close at all mostly do so within thirty. */
const ROUNDS = 60;
/** A plan is given up when so many rounds leave more than this share of the gap between its ends. */
const PATIENCE = 3;
const PROGRESS = 0.75;
/** In metres and in radians. What is left within these is spread over the lap. */
const CLOSED = 0.3;
const CLOSED_TURN = 0.002;
/** In metres. A change of run by this much counts as much as a change of turn by a radian. */
const RUN_PER_RADIAN = 90;
/** Intervals of Simpson's rule along a leg. The error is about a centimetre on a spiral. */
const INTERVALS = 16;

/** Null if this draw does not close. */
export function closePlan(random: Random, { parts, winding }: Recipe, length: number): Leg[] | null {
  const legs = parts.map((part) => {
    const run = random.range(...part.runs);
    // Eased toward the ends of the range, since hard turns make a livelier map than middling ones.
    return { part, run, turn: lerp(...turnsOf(part, run), smoothstep(0.15, 0.85, random.next())) };
  });
  const missingRun = (): number => legs.reduce((rest, leg) => rest - leg.run - (leg.part.detour ?? 0), length);
  const missingTurn = (): number => legs.reduce((rest, leg) => rest - leg.turn, winding);
  const misses: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    correct(legs, missingRun(), () => [1, 0]);
    correct(legs, missingTurn(), () => [0, 1]);
    const ends = trace(legs);
    const miss = ends[legs.length].position;
    if (vec3.length(miss) < CLOSED && Math.abs(missingRun()) < CLOSED && Math.abs(missingTurn()) < CLOSED_TURN) {
      return legs;
    }
    misses.push(vec3.length(miss));
    if (round >= 2 * PATIENCE && misses[round] > PROGRESS * misses[round - PATIENCE] + CLOSED) return null;
    // More turn in one leg and less in the others swings the end about that leg, as seen from the middle of them all.
    const middles = legs.map((_, i) => vec3.lerp(ends[i].position, ends[i + 1].position, 0.5));
    const centre = vec3.scale(middles.reduce(vec3.add), 1 / legs.length);
    for (const axis of [0, 2]) {
      correct(legs, -miss[axis], (i) => [
        (ends[i + 1].position[axis] - ends[i].position[axis]) / legs[i].run,
        vec3.cross(vec3.Y, vec3.sub(centre, middles[i]))[axis],
      ]);
    }
  }
  return null;
}

/** Where each leg starts, and then where the last one ends. */
export function trace(legs: readonly Leg[]): Bearing[] {
  const ends: Bearing[] = [{ position: vec3.ZERO, heading: 0 }];
  legs.forEach((leg, i) => {
    const { position, heading } = advance(ends[i], leg, leg.run);
    ends.push({ position: vec3.addScaled(position, leftOf(heading), leg.part.step ?? 0), heading });
  });
  return ends;
}

/** `distance` metres into a leg that starts at `from`. A straight leg goes on beyond its ends. */
export function advance(from: Bearing, { run, turn }: Leg, distance: number): Bearing {
  const headingAt = (along: number): number => from.heading + turn * ease(along / run, rampOf(run));
  if (turn === 0) {
    const ahead = vec3.cross(leftOf(from.heading), vec3.Y);
    return { position: vec3.addScaled(from.position, ahead, distance), heading: from.heading };
  }
  let [x, , z] = from.position;
  for (let k = 0; k <= INTERVALS; k++) {
    const weight = ((k % INTERVALS === 0 ? 1 : 2 + 2 * (k % 2)) * distance) / (3 * INTERVALS);
    const heading = headingAt((distance * k) / INTERVALS);
    x += weight * sin(heading);
    z += weight * cos(heading);
  }
  return { position: [x, 0, z], heading: headingAt(distance) };
}

export function leftOf(heading: number): Vec3 {
  return [cos(heading), 0, -sin(heading)];
}

/** The least and the most that a part of this run may turn. */
function turnsOf({ radius = Infinity, leastTurn = 0 }: Part, run: number): [number, number] {
  const most = (run * (1 - rampOf(run))) / radius;
  if (leastTurn === 0) return [-most, most];
  return leastTurn > 0 ? [Math.min(leastTurn, most), most] : [-most, Math.max(leastTurn, -most)];
}

/** Changes a sum by `amount`. `slopesOf` gives its slope against a leg's run and against its turn. */
function correct(legs: readonly Leg[], amount: number, slopesOf: (leg: number) => [number, number]): void {
  const free = (slope: number, value: number, [low, high]: readonly [number, number]): number =>
    (slope * amount > 0 ? value < high : value > low) ? slope : 0;
  const slopes = legs.map(({ part, run, turn }, i) => {
    const [byRun, byTurn] = slopesOf(i);
    return [RUN_PER_RADIAN * free(byRun, run, part.runs), free(byTurn, turn, turnsOf(part, run))];
  });
  const total = slopes.reduce((sum, [byRun, byTurn]) => sum + byRun * byRun + byTurn * byTurn, 0);
  if (total === 0) return;
  legs.forEach((leg, i) => {
    leg.run = clamp(leg.run + (RUN_PER_RADIAN * slopes[i][0] * amount) / total, ...leg.part.runs);
    leg.turn = clamp(leg.turn + (slopes[i][1] * amount) / total, ...turnsOf(leg.part, leg.run));
  });
}
