import type { PhysicsConstraintAxis } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { InputError } from '../../core/input-error.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { JointFrame } from '../../physics/joint-definition.js';
import type { Joint } from '../../physics/joint.js';
import { sameData } from '../../physics/same-data.js';
import type { BodyRecord } from './body-record.js';
import { checkAxis } from './constraint-options.js';
import { jointAxes, steeredAxis, twistAxis } from './joint-axes.js';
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

/** What the plugin knows of a `PhysicsConstraint`, which may hold many pairs of bodies. */
export class ConstraintRecord {
  readonly key: number;
  private held: ConstrainedPair[] = [];

  constructor(
    private readonly link: WorldLink,
    public settings: ConstraintSettings,
  ) {
    this.key = link.nextKey();
  }

  get pairs(): readonly ConstrainedPair[] {
    const isLive = ({ parent, child }: ConstrainedPair): boolean => !parent.isDisposed && !child.isDisposed;
    return this.held.every(isLive) ? this.held : (this.held = this.held.filter(isLive));
  }

  holds(record: BodyRecord): boolean {
    return this.held.some(({ parent, child }) => parent === record || child === record);
  }

  add(parent: BodyRecord, child: BodyRecord, frames: ConstrainedPair['frames']): void {
    if (parent === child) throw new InputError(`a constraint needs two bodies, but both are "${parent.name}"`);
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

  /** Games do this in every frame, so a motor that is running is told at once, and the rest is left alone. */
  steer(axis: PhysicsConstraintAxis, motorTarget: number, motorMaxForce: number): void {
    const old = this.axis(axis);
    if (motorTarget === old.motorTarget && motorMaxForce === old.motorMaxForce) return;
    const { enabled, collide, axes } = this.settings;
    const steered = { ...old, motorTarget, motorMaxForce };
    this.settings = { enabled, collide, axes: axes.with(axis, steered) };
    for (const { joint, twist } of this.pairs) {
      const changes = joint && !joint.removed && steeredAxis(axis, steered, twist, joint);
      if (changes) joint.set({ axes: changes });
      else this.link.pendingConstraints.add(this);
    }
  }

  apply(): void {
    const { world } = this.link;
    const { collide, axes } = this.settings;
    const twist = twistAxis(axes);
    for (const pair of this.pairs) {
      const enabled = this.settings.enabled && !pair.parent.settings.absence && !pair.child.settings.absence;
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

/** The same frame with its axes renamed in a ring, so that the one numbered `first` is X. */
function turnFrame({ position, rotation }: JointFrame, first: number): JointFrame {
  const [x, y, z] = [0, 1, 2].map((axis) => vec3.AXES[(axis + first) % 3]);
  return { position, rotation: quat.multiply(rotation, quat.fromBasis(x, y, z)) };
}
