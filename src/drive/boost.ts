/** What boost pads do. The push is given to the body directly, so it is the same on both solvers. */
import * as quat from '../core/math/quat.js';
import { clamp } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Body } from '../physics/world.js';
import type { BoostPad, Spot } from '../track/track.js';
import type { Vehicle } from './vehicle.js';
import { BALL_RADIUS, BALL_TOP_SPEED } from '../vehicles/ball/rolling-ball.js';
import type { Tuning } from '../vehicles/board/tuning.js';

/** A pad adds `gain` m/s, spread over `seconds` so that the camera can follow. */
const PAD_PUSH = { gain: 15, seconds: 0.25 } as const;
/** In metres past a pad's edge, and off its surface. About half a hull's width, so a pad fires when it is touched. */
const PAD_REACH = 0.5;

export interface PadBoost {
  /** The pad that the vehicle is on, which does not fire again until it has been left; otherwise -1. */
  readonly pad: number;
  /** How many more steps the push lasts. */
  readonly steps: number;
  /** How many pads have fired. */
  readonly count: number;
}

/** What a pad needs of a vehicle. */
export type Boosted = Pick<Vehicle, 'kind' | 'frame' | 'height' | 'airTime'> & {
  readonly body: Pick<Body, 'velocity' | 'angularVelocity' | 'setVelocity' | 'setAngularVelocity'>;
};

export const NO_BOOST: PadBoost = { pad: -1, steps: 0, count: 0 };

/** Fires the pad under the vehicle, and gives one step's push. Call it once before each step of the world. */
export function boostStep(
  boost: PadBoost,
  pads: readonly BoostPad[],
  vehicle: Boosted,
  tuning: Tuning,
  dt: number,
): PadBoost {
  if (pads.length === 0) return boost;
  if (vehicle.airTime() > 0) return { ...boost, steps: 0 };
  const { position, forward, up } = vehicle.frame();
  const foot = vec3.addScaled(position, up, -vehicle.height());
  const pad = pads.findIndex((candidate) => fires(candidate, foot, forward, up));
  const fired = pad >= 0 && pad !== boost.pad;
  const pushSteps = Math.max(1, Math.round(PAD_PUSH.seconds / dt));
  const steps = fired ? pushSteps : boost.steps;
  if (steps === 0 && pad === boost.pad) return boost;
  if (steps > 0) push(vehicle, forward, up, tuning, PAD_PUSH.gain / pushSteps);
  return { pad, steps: Math.max(0, steps - 1), count: boost.count + Number(fired) };
}

/** A row of pads takes a vehicle no further than one pad's gain past the most it can do by itself. */
function push({ kind, body }: Boosted, forward: Vec3, up: Vec3, tuning: Tuning, most: number): void {
  const limit = (kind === 'board' ? tuning.topSpeed * tuning.boostFactor : BALL_TOP_SPEED) + PAD_PUSH.gain;
  const gain = clamp(limit - vec3.dot(body.velocity, forward), 0, most);
  body.setVelocity(vec3.addScaled(body.velocity, forward, gain));
  // A ball that was not spun up to match would skid, and lose two sevenths of the push.
  if (kind === 'ball') {
    body.setAngularVelocity(vec3.addScaled(body.angularVelocity, vec3.cross(up, forward), gain / BALL_RADIUS));
  }
}

/** Only on its own side of the surface, and for a vehicle that faces its way. */
function fires({ position, rotation, width, length, rows }: BoostPad, foot: Vec3, forward: Vec3, up: Vec3): boolean {
  // Along the outside of a bend a pad is longer than its `length`, which is measured on the route.
  if (vec3.distance(foot, position) > width + length) return false;
  if (vec3.dot(forward, quat.rotate(rotation, vec3.Z)) <= 0) return false;
  for (let row = 0; row + 1 < rows.length; row++) {
    for (let column = 0; column + 1 < rows[row].length; column++) {
      const corner = rows[row][column];
      if (vec3.dot(corner.up, up) > 0 && isOnCell(foot, corner, rows[row][column + 1], rows[row + 1][column]))
        return true;
    }
  }
  return false;
}

function isOnCell(point: Vec3, corner: Spot, right: Spot, ahead: Spot): boolean {
  const offset = vec3.sub(point, corner.position);
  const within = ({ position }: Spot): boolean => {
    const edge = vec3.sub(position, corner.position);
    const size = vec3.length(edge);
    return Math.abs(vec3.dot(offset, edge) / size - size / 2) <= size / 2 + PAD_REACH;
  };
  return Math.abs(vec3.dot(offset, corner.up)) <= PAD_REACH && within(right) && within(ahead);
}
