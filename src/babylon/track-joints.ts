/** A track's joints as Babylon's constraints. */
import { PhysicsConstraintAxis } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { Physics6DoFConstraint } from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import type { Physics6DoFLimit } from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { TrackJoint } from '../track/prop-motion.js';
import { fromQuaternion, fromVector3, toVector3 } from './vectors.js';

const { LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_X, ANGULAR_Y, ANGULAR_Z } = PhysicsConstraintAxis;
const ALL_AXES = [LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_X, ANGULAR_Y, ANGULAR_Z];
const FREE_AXES: Partial<Record<TrackJoint['type'], PhysicsConstraintAxis[]>> = {
  ball: [ANGULAR_X, ANGULAR_Y, ANGULAR_Z],
  hinge: [ANGULAR_X],
  slider: [LINEAR_X],
};

/** Holds `a` to `b`. A spring takes a constraint of its own, as an axis has room for only one limit. */
export function addJoint(joint: TrackJoint, a: PhysicsBody, b: PhysicsBody): Physics6DoFConstraint[] {
  const { anchor, axis = vec3.X, limits, spring, friction } = joint;
  const [inB, inA] = [b, a].map(({ transformNode: { position, rotationQuaternion } }) => {
    const rotation = rotationQuaternion ? fromQuaternion(rotationQuaternion) : quat.IDENTITY;
    const vectors = [vec3.sub(anchor, fromVector3(position)), axis, vec3.perpendicular(axis)];
    return vectors.map((vector) => toVector3(quat.unrotate(rotation, vector)));
  });
  const frames = { pivotA: inB[0], axisA: inB[1], perpAxisA: inB[2], pivotB: inA[0], axisB: inA[1], perpAxisB: inA[2] };
  const free = FREE_AXES[joint.type] ?? [];
  const held = (each: PhysicsConstraintAxis): Physics6DoFLimit[] => {
    const range = free.includes(each) ? limits : [0, 0];
    return range ? [{ axis: each, minLimit: range[0], maxLimit: range[1] }] : [];
  };
  const sprung = spring ? [free.map((each) => ({ ...spring, axis: each, minLimit: 0, maxLimit: 0 }))] : [];
  const constraints = [ALL_AXES.flatMap(held), ...sprung].map(
    (list) => new Physics6DoFConstraint(frames, list, a.transformNode.getScene()),
  );
  for (const constraint of constraints) b.addConstraint(a, constraint);
  if (friction) for (const each of free) constraints[0].setAxisFriction(each, friction);
  return constraints;
}
