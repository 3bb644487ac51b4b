/** Figures of a scene, from its data and its bodies' states alone, so that no engine judges itself. NaN stays NaN. */
import * as mat3 from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import { lerp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { massProperties } from '../../physics/mass-properties.js';
import type { BodyState, Pose } from '../../physics/world.js';
import { MASS } from './scene.js';
import type { Scene } from './scene.js';

export function greatest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

export function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

export function percentOff(value: number, exact: number): number {
  return 100 * Math.abs(value / exact - 1);
}

/** In metres: the furthest that a body is from where it was made. */
export function drift({ dynamics }: Scene, poses: readonly Pose[]): number {
  return greatest(dynamics.map(({ position }, i) => vec3.distance(poses[i].position, position)));
}

export function topSpeed(states: readonly BodyState[]): number {
  return greatest(states.map(({ velocity }) => vec3.length(velocity)));
}

/** In joules: how much more the bodies have than they would at rest where they were made. For centred shapes. */
export function energyGained({ dynamics, gravity }: Scene, states: readonly BodyState[]): number {
  return total(
    dynamics.map(({ shape, position: start, mass = MASS }, i) => {
      const { position, rotation, velocity, angularVelocity } = states[i];
      const spin = quat.unrotate(rotation, angularVelocity);
      const turning = vec3.dot(spin, mat3.apply(massProperties(shape).unitInertia, spin));
      return mass * ((vec3.dot(velocity, velocity) + turning) / 2 + gravity * (position[1] - start[1]));
    }),
  );
}

/** Where a point that was made with a body is now. With no body it is a point of the world. */
export function carried(scene: Scene, poses: readonly Pose[], body: number | undefined, point: Vec3): Vec3 {
  if (body === undefined) return point;
  const { position, rotation = quat.IDENTITY } = scene.dynamics[body];
  const local = quat.unrotate(rotation, vec3.sub(point, position));
  return vec3.add(poses[body].position, quat.rotate(poses[body].rotation, local));
}

/** In metres, for joints of one anchor: how far each has come apart. */
export function jointGaps(scene: Scene, bodies: readonly Pose[]): number[] {
  const poses = bodies.map(({ position, rotation }) => ({ position, rotation }));
  return scene.joints.map(({ a, b, anchor }) =>
    vec3.distance(carried(scene, poses, a, anchor), carried(scene, poses, b, anchor)),
  );
}

export interface Reading {
  readonly time: number;
  readonly observed: number;
}

/** From the times at which a reading passes zero. One that does not pass twice is given the whole run. */
export function periodOf(readings: readonly Reading[]): number {
  const passes: number[] = [];
  for (let i = 1; i < readings.length; i++) {
    const [before, after] = [readings[i - 1], readings[i]];
    if (before.observed > 0 === after.observed > 0) continue;
    passes.push(lerp(before.time, after.time, before.observed / (before.observed - after.observed)));
  }
  if (passes.length < 2) return readings[readings.length - 1].time;
  return (2 * (passes[passes.length - 1] - passes[0])) / (passes.length - 1);
}
