import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import {
  PhysicsConstraintAxis,
  PhysicsConstraintAxisLimitMode,
  PhysicsConstraintType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { Physics6DoFConstraint, PhysicsConstraint } from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import { checkWholeNumber, refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { JointFrame } from '../../physics/joint-definition.js';
import type { Joint } from '../../physics/joint.js';
import { sameData } from '../../physics/same-data.js';
import { checkVector3 } from '../vectors.js';
import type { BodyRecord } from './body-record.js';
import { FREE_AXIS, jointAxes, NO_LIMIT, twistAxis } from './joint-axes.js';
import type { AxisSettings } from './joint-axes.js';
import type { WorldLink } from './world-link.js';

/** Plain data that never changes, so that a snapshot can hold it. */
export interface ConstraintSettings {
  readonly enabled: boolean;
  readonly collide: boolean;
  /** By `PhysicsConstraintAxis`. */
  readonly axes: readonly AxisSettings[];
}

/** One pair of bodies that a constraint holds. The joint's A is the child. */
export interface ConstrainedPair {
  readonly key: number;
  readonly parent: BodyRecord;
  readonly child: BodyRecord;
  /** The parent's and the child's. */
  readonly frames: readonly [JointFrame, JointFrame];
  joint: Joint | null;
  /** The `twistAxis` that the joint was made with. */
  twist: number;
}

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

/** What the plugin knows of a `PhysicsConstraint`, which may hold many pairs of bodies. */
export class ConstraintRecord {
  readonly key: number;
  settings: ConstraintSettings;
  private held: ConstrainedPair[] = [];

  constructor(
    private readonly link: WorldLink,
    private readonly physics: PhysicsConstraint,
  ) {
    this.key = link.nextKey();
    this.settings = { enabled: true, collide: Boolean(physics.options?.collision), axes: initialAxes(physics) };
  }

  get pairs(): readonly ConstrainedPair[] {
    const isLive = ({ parent, child }: ConstrainedPair): boolean => !parent.isDisposed && !child.isDisposed;
    return this.held.every(isLive) ? this.held : (this.held = this.held.filter(isLive));
  }

  add(parent: BodyRecord, child: BodyRecord): void {
    if (parent === child) throw new InputError(`a constraint needs two bodies, but both are "${parent.name}"`);
    const { options } = this.physics;
    const {
      pivotA = Vector3.Zero(),
      pivotB = Vector3.Zero(),
      axisA = Vector3.Right(),
      axisB = Vector3.Right(),
    } = options;
    const { perpAxisA = axisA.getNormalToRef(new Vector3()), perpAxisB = axisB.getNormalToRef(new Vector3()) } =
      options;
    const frames = [frameOf('A', pivotA, axisA, perpAxisA), frameOf('B', pivotB, axisB, perpAxisB)] as const;
    // The PhysicsViewer draws these.
    const vectors = Object.entries({ pivotA, pivotB, axisA, axisB, perpAxisA, perpAxisB });
    this.physics._initOptions ??= Object.fromEntries(vectors.map(([name, vector]) => [name, vector.clone()]));
    this.held.push({ key: this.link.nextKey(), parent, child, frames, joint: null, twist: 0 });
    this.link.pendingConstraints.add(this);
  }

  change(changes: Partial<ConstraintSettings>): void {
    const settings = { ...this.settings, ...changes };
    if (sameData(settings, this.settings)) return;
    this.settings = settings;
    this.link.pendingConstraints.add(this);
  }

  axis(axis: PhysicsConstraintAxis): AxisSettings {
    return this.settings.axes[checkAxis(axis)];
  }

  changeAxis(axis: PhysicsConstraintAxis, changes: Partial<AxisSettings>): void {
    this.change({ axes: this.settings.axes.with(axis, { ...this.axis(axis), ...changes }) });
  }

  apply(): void {
    const { world } = this.link;
    const { enabled, collide, axes } = this.settings;
    const twist = twistAxis(axes);
    for (const pair of this.pairs) {
      if (pair.joint && pair.twist !== twist) world.removeJoint(pair.joint);
      if (!pair.joint || pair.joint.removed) {
        const [frameB, frameA] = pair.frames.map((frame) => turnFrame(frame, twist));
        const name = `${pair.child.name} to ${pair.parent.name}`;
        pair.joint = world.addJoint({
          type: 'sixDof',
          name,
          a: pair.child.body,
          b: pair.parent.body,
          frameA,
          frameB,
          enabled,
          collide,
        });
        pair.twist = twist;
      }
      pair.joint.set({ enabled, collide, axes: jointAxes(axes, twist, pair.joint) });
    }
  }

  dispose(): void {
    for (const { joint } of this.pairs) if (joint) this.link.world.removeJoint(joint);
    this.held = [];
    this.link.pendingConstraints.delete(this);
  }
}

/** A limit or a force may be infinite, which Havok holds as its largest number. */
export function checkAxisNumber(field: string, value: number, least = -Infinity): number {
  if (typeof value !== 'number' || !(value >= least)) refuse(field, least === 0 ? '0 or more' : 'a number', value);
  return Math.max(-NO_LIMIT, Math.min(value, NO_LIMIT));
}

function checkAxis(axis: PhysicsConstraintAxis): number {
  return checkWholeNumber('axis', axis, 0, PhysicsConstraintAxis.LINEAR_DISTANCE);
}

function initialAxes(constraint: PhysicsConstraint): AxisSettings[] {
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

/** The same frame with its axes renamed in a ring, so that the one numbered `first` is X. */
function turnFrame({ position, rotation }: JointFrame, first: number): JointFrame {
  const [x, y, z] = [0, 1, 2].map((axis) => vec3.AXES[(axis + first) % 3]);
  return { position, rotation: quat.multiply(rotation, quat.fromBasis(x, y, z)) };
}
