/** Lays each part along its line on the map, and raises the lap so that it passes over and under itself. */
import { sin } from '../../core/math/elementary.js';
import type { Random } from '../../core/math/random.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { extentOf } from '../pieces/fitted-piece.js';
import type { Waypoint } from '../pieces/waypoints.js';
import { closedProfile } from '../profile.js';
import type { Profile } from '../profile.js';
import { advance, leftOf, trace } from './ground-plan.js';
import type { Leg } from './ground-plan.js';
import type { Style } from './stretches.js';

/** `leg` is an index, and `along` is metres from the start on the map. */
export type Laid = Waypoint & { readonly leg: number; readonly along: number };

/** How many sets of heights are tried on one plan. */
const DRAWS = 12;
/** The lap rises and falls in waves, of one, two and three to a lap. These are their steepest slopes. */
const WAVE_SLOPES = [0.17, 0.12, 0.08];
/** In metres, between the edges of two parts of the road. */
const CLEARANCE = 9;
/** In metres: the height of the lowest point. */
const LOWEST = 20;
/** In metres: short beside any hill. */
const NUDGE = 0.5;

/** Null if no draw of heights keeps the road clear of itself. */
export function raise(random: Random, legs: readonly Leg[], style: Style): Laid[] | null {
  const flat = layFlat(legs, style);
  for (let draw = 0; draw < DRAWS; draw++) {
    const heightAt = drawHeights(random, legs);
    const lap = flat.map(({ ahead, ...laid }) => {
      const slope = (heightAt(laid.along + NUDGE) - heightAt(laid.along)) / NUDGE;
      const up = vec3.normalize(vec3.addScaled(laid.up, ahead, -slope * laid.up[1]));
      return { ...laid, up, position: vec3.addScaled(laid.position, vec3.Y, heightAt(laid.along)) };
    });
    if (!isClear(lap, legs)) continue;
    const lift = LOWEST - Math.min(...lap.map(({ position }) => position[1]));
    return lap.map((laid) => ({ ...laid, position: vec3.addScaled(laid.position, vec3.Y, lift) }));
  }
  return null;
}

function layFlat(legs: readonly Leg[], style: Style): (Laid & { ahead: Vec3 })[] {
  const ends = trace(legs);
  const starts = runningSum(legs.map(({ run }) => run));
  return legs.flatMap((leg, i) =>
    leg.part
      .cuts(leg.run, leg.turn)
      .slice(0, -1)
      .map(({ position: [x, y, z], up, width = style.width, curl = style.curl, gap = false }) => {
        const { position, heading } = advance(ends[i], leg, z);
        const left = leftOf(heading);
        const ahead = vec3.cross(left, vec3.Y);
        const turned = (v: Vec3): Vec3 => vec3.addScaled(vec3.addScaled([0, v[1], 0], left, v[0]), ahead, v[2]);
        // A loop reaches past both ends of its run, and takes its height from within.
        const along = starts[i] + Math.min(Math.max(z, 0), leg.run - NUDGE);
        const closed = vec3.addScaled(position, ends[legs.length].position, -along / starts[legs.length]);
        const section = { width, curl, line: 0, gap };
        return { ...section, position: vec3.add(closed, turned([x, y, 0])), up: turned(up), ahead, leg: i, along };
      }),
  );
}

/** The waves stand still along a part that must be level, and a spiral's rise is paid back over the rest. */
function drawHeights(random: Random, legs: readonly Leg[]): Profile {
  const sloping = runningSum(legs.map(({ part, run }) => (part.radius && !part.rise ? run : 0)));
  const rises = runningSum(legs.map(({ part }) => part.rise ?? 0));
  const total = sloping[legs.length];
  const waves = WAVE_SLOPES.map((slope, i) => {
    const count = i + 1;
    const [height, phase] = [(random.range(0.2, 1) * slope * total) / (TAU * count), random.range(0, TAU)];
    return (share: number): number => height * sin(TAU * count * share + phase);
  });
  const heights = sloping.map((distance, i) =>
    waves.reduce((sum, wave) => sum + wave(distance / total), rises[i] - (rises[legs.length] * distance) / total),
  );
  return closedProfile(runningSum(legs.map(({ run }) => run)), heights);
}

/** Each cross-section counts as a ball that holds it. A loop is clear of itself by its own shape. */
function isClear(lap: readonly Laid[], legs: readonly Leg[]): boolean {
  const reaches = lap.map(extentOf).map(({ breadth, depth }) => Math.max(breadth / 2, depth) + CLEARANCE / 2);
  const ridden = runningSum(lap.map(({ position }, i) => vec3.distance(position, lap[(i + 1) % lap.length].position)));
  for (let i = 0; i < lap.length; i++) {
    for (let j = i + 1; j < lap.length; j++) {
      const needed = reaches[i] + reaches[j];
      if (vec3.distance(lap[i].position, lap[j].position) >= needed) continue;
      const apart = Math.min(ridden[j] - ridden[i], ridden[lap.length] - ridden[j] + ridden[i]);
      const sameLoop = lap[i].leg === lap[j].leg && legs[lap[i].leg].part.kind === 'loop';
      if (apart > 2 * needed && !sameLoop) return false;
    }
  }
  return true;
}

/** Starts at 0, so it is one longer than `values`. */
function runningSum(values: readonly number[]): number[] {
  const sums = [0];
  values.forEach((value, i) => sums.push(sums[i] + value));
  return sums;
}
