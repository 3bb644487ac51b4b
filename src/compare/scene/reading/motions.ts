/** A glTF node's place, mass and movement, as a body's. A body has no scale, so a node's stays on its shapes. */
import * as mat3 from '../../../core/math/mat3.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import * as affine from '../../../models/affine.js';
import type { Affine } from '../../../models/affine.js';
import { labelOf } from '../../../models/node-tree.js';
import type { ModelNode } from '../../../models/node-tree.js';
import type { BodyOptions, Pose } from '../../../physics/body.js';
import { massProperties } from '../../../physics/mass-properties.js';
import { checkedShape } from '../physics-scene.js';
import type { BodyPath } from '../physics-scene.js';
import { followsAnimation } from './body-nodes.js';

/** In kilograms, for a body that states no mass and has no volume. */
const DEFAULT_MASS = 1;
/** In kg/m³: the contract's own default, which gives the inertia of a body of infinite mass that states none. */
const DENSITY = 1000;
/** In seconds between two samples of an animation, unless it would have too many. */
const KEY_INTERVAL = 1 / 60;
const MAX_POSES = 7200;

export function poseOf(transform: Affine): Pose {
  return { position: transform.offset, rotation: affine.rotationOf(transform) };
}

/** A transform to the model's space, as one to the frame of a body whose node has the transform `frame`. */
export function inFrameOf(frame: Affine, transform: Affine): Affine {
  const { position, rotation } = poseOf(frame);
  const moved = { ...transform, offset: vec3.sub(transform.offset, position) };
  return affine.multiply(affine.compose(vec3.ZERO, quat.inverse(rotation)), moved);
}

/** Evenly from 0 to the end of an animation, in about `most` steps or fewer. */
export function keyTimes(duration: number, most: number): { interval: number; times: number[] } {
  const interval = Math.max(KEY_INTERVAL, duration / most);
  const length = Math.max(0, Math.ceil(duration / interval) || 0) + 1;
  return { interval, times: Array.from({ length }, (_, i) => i * interval) };
}

export function pathOf(node: ModelNode, warnings: string[]): BodyPath | undefined {
  const { animation, motion } = node.physics ?? {};
  if (!animation || !followsAnimation(node)) return undefined;
  if (motion?.isKinematic === false)
    warnings.push(`"${labelOf(node)}" is animated, so it follows its animation and not its physics.`);
  const { interval, times } = keyTimes(animation.duration, MAX_POSES);
  return { interval, poses: times.map((time) => poseOf(animation.worldAt(time))) };
}

export function motionOf(node: ModelNode, { shape }: BodyOptions, warnings: string[]): Partial<BodyOptions> {
  const motion = node.physics?.motion;
  if (!motion) return { motion: 'static' };
  if (affine.greatestFactor(node.world) === 0) {
    warnings.push(`"${labelOf(node)}" has a scale of 0, so its motion was left out.`);
    return { motion: 'static' };
  }
  const stretch = inFrameOf(node.world, node.world);
  // Velocities and moments are in SI units along the node's axes, so they take its mirror but not its size.
  const signs = vec3.read(
    affine.axesOf(stretch).map((axis, i) => (axis[i] < 0 ? -1 : 1)),
    0,
  );
  const mirror = mat3.diagonal(signs);
  const toWorld = (v: Vec3): Vec3 => quat.rotate(affine.rotationOf(node.world), mat3.apply(mirror, v));
  const velocities = {
    velocity: toWorld(motion.linearVelocity),
    angularVelocity: vec3.scale(toWorld(motion.angularVelocity), signs[0] * signs[1] * signs[2]),
  };
  const { mass, centerOfMass, inertiaDiagonal, inertiaOrientation } = motion;
  const immovable = mass === 0 && inertiaDiagonal?.every((moment) => moment === 0) === true;
  if (motion.isKinematic || immovable) return { motion: 'kinematic', ...velocities };

  const { volume, unitInertia } = massProperties(checkedShape(shape));
  if (mass === undefined && volume === 0)
    warnings.push(`"${labelOf(node)}" has no mass and no volume, so it was given ${DEFAULT_MASS} kg.`);
  const stated =
    inertiaDiagonal && mat3.rotateTensor(mat3.diagonal(inertiaDiagonal), quat.normalize(inertiaOrientation));
  const ofShape = mass === 0 ? mat3.scale(unitInertia, DENSITY * volume || DEFAULT_MASS) : null;
  return {
    motion: 'dynamic',
    ...velocities,
    gravityScale: motion.gravityFactor,
    mass: mass === 0 ? Infinity : (mass ?? (volume > 0 ? null : DEFAULT_MASS)),
    centerOfMass: centerOfMass ? affine.apply(stretch, centerOfMass) : null,
    inertia: stated ? mat3.multiply(mirror, mat3.multiply(stated, mirror)) : ofShape,
  };
}
