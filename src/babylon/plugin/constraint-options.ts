/** Reads what a Babylon constraint was made with, as `HavokPlugin` does. */
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import {
  PhysicsConstraintAxis,
  PhysicsConstraintAxisLimitMode,
  PhysicsConstraintType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { Physics6DoFConstraint, PhysicsConstraint } from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import { checkWholeNumber, refuse } from '../../core/checks.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { JointFrame } from '../../physics/joint-definition.js';
import { checkVector3 } from '../vectors.js';
import { FREE_AXIS, NO_LIMIT } from './joint-axes.js';
import type { AxisSettings } from './joint-axes.js';

const { LIMITED, LOCKED } = PhysicsConstraintAxisLimitMode;

/** The numbers of the axes that each type locks: three linear ones, and then three angular ones. */
const LOCKS: Readonly<Partial<Record<PhysicsConstraintType, readonly number[]>>> = {
  [PhysicsConstraintType.BALL_AND_SOCKET]: [0, 1, 2],
  [PhysicsConstraintType.DISTANCE]: [],
  [PhysicsConstraintType.HINGE]: [0, 1, 2, 4, 5],
  [PhysicsConstraintType.SLIDER]: [1, 2, 4, 5],
  [PhysicsConstraintType.LOCK]: [0, 1, 2, 3, 4, 5],
  [PhysicsConstraintType.PRISMATIC]: [1, 2, 3, 4, 5],
  [PhysicsConstraintType.SIX_DOF]: [],
};

/** The parent's and the child's. */
export function constraintFrames(constraint: PhysicsConstraint): readonly [JointFrame, JointFrame] {
  const { options } = constraint;
  const {
    pivotA = Vector3.Zero(),
    pivotB = Vector3.Zero(),
    axisA = Vector3.Right(),
    axisB = Vector3.Right(),
  } = options;
  const { perpAxisA = axisA.getNormalToRef(new Vector3()), perpAxisB = axisB.getNormalToRef(new Vector3()) } = options;
  const frames = [frameOf('A', pivotA, axisA, perpAxisA), frameOf('B', pivotB, axisB, perpAxisB)] as const;
  // The PhysicsViewer draws these.
  const vectors = Object.entries({ pivotA, pivotB, axisA, axisB, perpAxisA, perpAxisB });
  constraint._initOptions ??= Object.fromEntries(vectors.map(([name, vector]) => [name, vector.clone()]));
  return frames;
}

/** A limit or a force may be infinite, which Havok holds as its largest number. */
export function checkAxisNumber(field: string, value: number, least = -Infinity): number {
  if (typeof value !== 'number' || !(value >= least)) refuse(field, least === 0 ? '0 or more' : 'a number', value);
  return Math.max(-NO_LIMIT, Math.min(value, NO_LIMIT));
}

export function checkAxis(axis: PhysicsConstraintAxis): number {
  return checkWholeNumber('axis', axis, 0, PhysicsConstraintAxis.LINEAR_DISTANCE);
}

export function initialAxes(constraint: PhysicsConstraint): AxisSettings[] {
  const { type, options } = constraint;
  const locks = LOCKS[type] ?? refuse('type', 'a PhysicsConstraintType', type);
  const axes = Array.from({ length: 7 }, (_, axis) =>
    locks.includes(axis) ? { ...FREE_AXIS, mode: LOCKED } : FREE_AXIS,
  );
  if (type === PhysicsConstraintType.DISTANCE) {
    // For all its name, Havok holds the distance both ways.
    const length = checkAxisNumber('maxDistance', options.maxDistance || 0, 0);
    axes[PhysicsConstraintAxis.LINEAR_DISTANCE] = { ...FREE_AXIS, mode: LIMITED, min: length, max: length };
  }
  const { limits } = constraint as Physics6DoFConstraint;
  for (const { axis, minLimit, maxLimit, stiffness, damping } of type === PhysicsConstraintType.SIX_DOF ? limits : []) {
    const base = axes[checkAxis(axis)];
    const hasLimit = (minLimit ?? maxLimit ?? null) !== null;
    axes[axis] = {
      ...base,
      mode: minLimit === 0 && maxLimit === 0 ? LOCKED : hasLimit ? LIMITED : base.mode,
      min: checkAxisNumber('minLimit', minLimit ?? base.min),
      max: checkAxisNumber('maxLimit', maxLimit ?? base.max),
      stiffness: checkAxisNumber('stiffness', stiffness || base.stiffness, 0),
      damping: checkAxisNumber('damping', damping || base.damping, 0),
    };
  }
  return axes;
}

/** People give a ball and socket any axes, zero ones too, since they do not matter to it. */
function frameOf(side: string, pivot: Vector3, axis: Vector3, perpAxis: Vector3): JointFrame {
  const x = vec3.normalize(checkVector3(`axis${side}`, axis), vec3.X);
  const across = vec3.cross(
    x,
    vec3.length(checkVector3(`axis${side}`, axis)) > 0 ? checkVector3(`perpAxis${side}`, perpAxis) : vec3.Y,
  );
  const z = vec3.length(across) > Number.EPSILON ? vec3.normalize(across) : vec3.perpendicular(x);
  return { position: checkVector3(`pivot${side}`, pivot), rotation: quat.fromBasis(x, vec3.cross(z, x), z) };
}
