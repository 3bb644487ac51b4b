/** A spring, a beam, a door and a motor, with their exact motions. */
import { atan2, cos } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Pose } from '../../physics/world.js';
import { box, cube, GRAVITY, MASS, sceneOf, times } from './scene.js';
import type { Mechanism, SceneJoint } from './scene.js';

/** In metres. */
const SPRING_LENGTH = 1;

/** A box hangs from the origin on a spring, and is let go `amplitude` below `balance`, the height at which it would rest. */
export function massOnSpring(period: number, amplitude = 0.3): Mechanism & { balance: number } {
  const frequency = TAU / period;
  const balance = -SPRING_LENGTH - GRAVITY / (frequency * frequency);
  const posesAt = (time: number): Pose[] => [
    { position: [0, balance - amplitude * cos(frequency * time), 0], rotation: quat.IDENTITY },
  ];
  const [start] = posesAt(0);
  const spring = { stiffness: MASS * frequency * frequency };
  const joints: SceneJoint[] = [
    { type: 'distance', a: 0, anchor: start.position, anchorB: vec3.ZERO, length: SPRING_LENGTH, spring },
  ];
  return { ...sceneOf([{ shape: cube(0.25), ...start }], { joints }), posesAt, balance };
}

/** Boxes of 0.5 m, welded end to end along X, the first to the world. */
export function cantilever(count = 12): Mechanism {
  const length = 0.5;
  const poses = times(count, (i): Pose => ({ position: [(i + 0.5) * length, 0, 0], rotation: quat.IDENTITY }));
  const boxes = poses.map(({ position }) => box([length / 2, 0.1, 0.1], position));
  const joints = times(count, (a): SceneJoint => {
    return { type: 'fixed', a, b: a > 0 ? a - 1 : undefined, anchor: [a * length, 0, 0] };
  });
  return { ...sceneOf(boxes, { joints }), posesAt: () => poses };
}

/** In metres and kg. */
const DOOR = { halfExtents: [0.5, 1, 0.02], mass: 20 } as const;

/** A door swings about Y at `speed`, and stops dead at the angle `stop`. */
export function slammedDoor(speed: number, stop: number): Mechanism {
  const [arm, height] = DOOR.halfExtents;
  function posesAt(time: number): Pose[] {
    const rotation = quat.fromAxisAngle(vec3.Y, Math.min(speed * time, stop));
    return [{ position: quat.rotate(rotation, [arm, height, 0]), rotation }];
  }
  const [velocity, angularVelocity]: Vec3[] = [
    [0, 0, -speed * arm],
    [0, speed, 0],
  ];
  const door = { ...box(DOOR.halfExtents, [arm, height, 0]), mass: DOOR.mass, velocity, angularVelocity };
  const joints: SceneJoint[] = [{ type: 'hinge', a: 0, anchor: [0, height, 0], axis: vec3.Y, limits: [0, stop] }];
  return { ...sceneOf([door], { joints }), posesAt };
}

export function doorAngle({ rotation }: Pose): number {
  const [x, , z] = quat.rotate(rotation, vec3.X);
  return atan2(-z, x);
}

/** In metres and kg. */
const ROTOR = { halfExtents: [0.6, 0.1, 0.05], mass: 10 } as const;

/** A motor turns a bar about Z with all its `torque`, until the bar has its `speed` after `rise` seconds. */
export function motor(speed: number, torque: number): Mechanism & { rise: number; speedAt: (time: number) => number } {
  const [x, y] = ROTOR.halfExtents;
  const rise = (speed * ROTOR.mass * (x * x + y * y)) / 3 / torque;
  const speedAt = (time: number): number => speed * Math.min(time / rise, 1);
  const angleAt = (time: number): number => speedAt(time) * (time - Math.min(time, rise) / 2);
  const joints: SceneJoint[] = [
    { type: 'hinge', a: 0, anchor: vec3.ZERO, axis: vec3.Z, motor: { speed, maxForce: torque } },
  ];
  return {
    ...sceneOf([{ ...box(ROTOR.halfExtents, vec3.ZERO), mass: ROTOR.mass }], { joints }),
    posesAt: (time) => [{ position: vec3.ZERO, rotation: quat.fromAxisAngle(vec3.Z, angleAt(time)) }],
    rise,
    speedAt,
  };
}
