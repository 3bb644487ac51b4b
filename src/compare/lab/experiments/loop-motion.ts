/**
 * A solid ball that rolls down a straight ramp into a circular loop. With s the path of its centre from the bottom, ρ
 * that path's radius, θ its slope and w the speed of the ball's rim, each kilogram obeys
 *
 *   v' = -g sin θ + f,    k w' = -f,    N = g cos θ + v²/ρ,    |f| ≤ μ N.
 *
 * Rolling needs f = g sin θ k / (1 + k), which falls as the angle to the top, while N falls as its square. So a ball
 * that only just clears the top always slips before it, and needs more than the textbook height of (5 + k) ρ / 2.
 */
import { cos, sin } from '../../../core/math/elementary.js';
import { clamp, radians } from '../../../core/math/scalar.js';
import { integrate } from '../../stress-scenes/fine-integration.js';
import type { Rates } from '../../stress-scenes/fine-integration.js';

export interface Loop {
  /** ρ, in metres. */
  readonly pathRadius: number;
  readonly friction: number;
  readonly gravity: number;
}

export interface LoopState {
  /** Of the centre along its path, from the bottom of the loop. */
  readonly distance: number;
  readonly speed: number;
  /** The ball's turn so far, times its radius. */
  readonly rolled: number;
}

/** A solid ball rolls on it for any friction over 0.24. */
export const RAMP_SLOPE = radians(40);
/** k, in I = k m r². */
const INERTIA = 2 / 5;
/** In units of √(ρ/g): about 600 steps to a turn of the loop. */
const STEP = 1 / 250;
/** In path radii: how closely the least height is sought. */
const HEIGHT_TOLERANCE = 1e-7;
/** The secant method needs about five. */
const MOST_CORRECTIONS = 12;
/** In units of √(ρ/g): later than any ball that clears the loop passes its top. */
const LATEST_TOP = 12;
/** A passing is found to within this many of those units, and then by rounds of Newton's method. */
const SCAN_STEP = 1 / 8;
const NEWTON_ROUNDS = 5;

export function slopeAt(distance: number, pathRadius: number): number {
  return Math.max(-RAMP_SLOPE, distance / pathRadius);
}

/** Where the centre is, ahead of and above its lowest point. */
export function centreAt(distance: number, pathRadius: number): [x: number, y: number] {
  const slope = slopeAt(distance, pathRadius);
  const straight = distance - slope * pathRadius;
  return [pathRadius * sin(slope) + straight * cos(slope), pathRadius * (1 - cos(slope)) + straight * sin(slope)];
}

/** The distance along the path at which the ramp is `height` high. */
export function releaseAt(height: number, pathRadius: number): number {
  return -RAMP_SLOPE * pathRadius - (height - pathRadius * (1 - cos(RAMP_SLOPE))) / sin(RAMP_SLOPE);
}

/** The motion of a ball released from rest at `height`, which must be enough to hold it to the loop. */
export function loopMotion({ pathRadius, friction, gravity }: Loop, height: number): (time: number) => LoopState {
  const step = STEP * Math.sqrt(pathRadius / gravity);
  const rates: Rates = ([distance, speed, , rimSpeed]) => {
    const slope = slopeAt(distance, pathRadius);
    const pull = -gravity * sin(slope);
    const bend = slope > -RAMP_SLOPE ? (speed * speed) / pathRadius : 0;
    const grip = friction * Math.max(0, gravity * cos(slope) + bend);
    // The force that keeps the ball rolling, and ends within a step any slip that it has.
    const needed = (((rimSpeed - speed) / step - pull) * INERTIA) / (1 + INERTIA);
    const force = clamp(needed, -grip, grip);
    return [speed, pull + force, rimSpeed, -force / INERTIA];
  };
  const stateAt = integrate(rates, [releaseAt(height, pathRadius), 0, 0, 0], step);
  return (time) => {
    const [distance, speed, rolled] = stateAt(time);
    return { distance, speed, rolled };
  };
}

/** When a ball released at `height` is `angle` round the loop, and its speed there. */
export function passing(loop: Loop, height: number, angle: number): { time: number; speed: number } {
  const motion = loopMotion(loop, height);
  const unit = Math.sqrt(loop.pathRadius / loop.gravity);
  const goal = angle * loop.pathRadius;
  let time = 0;
  while (time < LATEST_TOP * unit && motion(time).distance < goal) time += unit * SCAN_STEP;
  for (let i = 0; i < NEWTON_ROUNDS; i++) time -= (motion(time).distance - goal) / motion(time).speed;
  return { time, speed: motion(time).speed };
}

/** The height that a rolling ball lacks, if `speed` at the top is short of the √(g ρ) that holds it to the loop. */
function heightLacking({ pathRadius, gravity }: Loop, speed: number): number {
  return ((1 + INERTIA) * (pathRadius - (speed * speed) / gravity)) / 2;
}

/** The height of the centre, over its lowest point, from which N just reaches 0 at the top. */
export function leastHeight(loop: Loop): number {
  const lackingFrom = (height: number): number => heightLacking(loop, passing(loop, height, Math.PI).speed);
  let height = ((5 + INERTIA) * loop.pathRadius) / 2;
  let lacking = lackingFrom(height);
  let change = lacking;
  for (let i = 0; i < MOST_CORRECTIONS && Math.abs(change) > HEIGHT_TOLERANCE * loop.pathRadius; i++) {
    height += change;
    const left = lackingFrom(height);
    change *= left / (lacking - left);
    lacking = left;
  }
  return height;
}
