/** The parts and formulas that experiments share. */
import { cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { SphereShape } from '../../physics/shape.js';
import type { BodyOptions } from '../../physics/world.js';
import { GRAVITY } from '../stress-scenes/scene.js';

export { GRAVITY };

/** In metres. */
export const BALL_RADIUS = 0.3;

export const BALL_KIND = { label: 'Ball', choices: ['solid', 'hollow'], default: 'solid' } as const;
export type BallKind = (typeof BALL_KIND.choices)[number];

/** A mesh's `smooth`: our solver gives a rolling ball back what each crease takes from it. */
export const SMOOTH = { label: 'Smooth the facets, in ours', choices: ['on', 'off'], default: 'on' } as const;
export const SMOOTHING = { name: 'smoothed facets', parameter: 'smooth' };

/** k in I = k m r². */
export function inertiaFactor(kind: BallKind): number {
  return kind === 'hollow' ? 2 / 3 : 2 / 5;
}

export function ballShape(kind: BallKind = 'solid', radius: number = BALL_RADIUS): SphereShape {
  return { type: 'sphere', radius, hollow: kind === 'hollow' };
}

/** A body of 1 kg that never sleeps, since no formula does. */
export function ball(shape: SphereShape, options: Partial<BodyOptions>): BodyOptions {
  return { name: 'ball', shape, mass: 1, canSleep: false, ...options };
}

/** In metres. */
const SLAB = { halfWidth: 2, halfThickness: 0.5, overhang: 2 };

/** A static slab whose top holds the X axis from `from` to `to`, with some to spare, turned about the origin by `tilt`. */
export function slab(from: number, to: number, friction: number, tilt: Quat = quat.IDENTITY): BodyOptions {
  return {
    name: 'ground',
    motion: 'static',
    shape: { type: 'box', halfExtents: [(to - from) / 2 + SLAB.overhang, SLAB.halfThickness, SLAB.halfWidth] },
    position: quat.rotate(tilt, [(from + to) / 2, -SLAB.halfThickness, 0]),
    rotation: tilt,
    friction,
  };
}

/** The rotation of a ball that has turned by `angle` the way it would in rolling toward +X. */
export function rolled(angle: number): Quat {
  return quat.fromAxisAngle(vec3.Z, -angle);
}

/**
 * The accelerations, of its centre and of its rim (r α), of a ball let go on a slope. Rolling needs a friction force of
 * m g sin θ · k / (1 + k), and gets at most μ m g cos θ.
 */
export function slopeAccelerations(angle: number, friction: number, k: number): { center: number; rim: number } {
  const pull = GRAVITY * sin(angle);
  const grip = Math.min((pull * k) / (1 + k), friction * GRAVITY * cos(angle));
  return { center: pull - grip, rim: grip / k };
}

/** The value between `low` and `high` above which `passes` holds, to (high − low) / 2^(halvings + 1). */
export async function bisect(
  low: number,
  high: number,
  halvings: number,
  passes: (value: number) => Promise<boolean>,
): Promise<number> {
  for (let i = 0; i < halvings; i++) {
    const middle = (low + high) / 2;
    if (await passes(middle)) high = middle;
    else low = middle;
  }
  return (low + high) / 2;
}
