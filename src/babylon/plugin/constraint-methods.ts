import type {
  ConstrainedBodyPair,
  PhysicsConstraintAxis,
  PhysicsConstraintAxisLimitMode,
  PhysicsConstraintMotorType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { PhysicsConstraint } from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import { checkFinite, checkWholeNumber } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import type { BodyRecord } from './body-record.js';
import { recordOf } from './body-set.js';
import { checkAxisNumber, constraintFrames, initialAxes } from './constraint-options.js';
import { ConstraintRecord } from './constraint-record.js';
import { MotionMethods } from './motion-methods.js';

/** The plugin's methods for constraints. */
export abstract class ConstraintMethods extends MotionMethods {
  protected readonly constraints = new Map<number, ConstraintRecord>();
  /** How many constraints there were when they were last looked through. */
  private swept = 0;

  addConstraint(
    parent: PhysicsBody,
    child: PhysicsBody,
    constraint: PhysicsConstraint,
    index?: number,
    childIndex?: number,
  ): void {
    const record = this.recordFor(constraint);
    record.add(oneInstance(parent, index), oneInstance(child, childIndex), constraintFrames(constraint));
    this.constraints.set(record.key, record);
    if (this.constraints.size > 2 * this.swept) this.sweep();
  }

  initConstraint(
    constraint: PhysicsConstraint,
    parent: PhysicsBody,
    child: PhysicsBody,
    index?: number,
    childIndex?: number,
  ): void {
    this.addConstraint(parent, child, constraint, index, childIndex);
  }

  disposeConstraint(constraint: PhysicsConstraint): void {
    const record = this.recordFor(constraint);
    record.dispose();
    this.constraints.delete(record.key);
    constraint._pluginData = undefined;
  }

  getBodiesUsingConstraint(constraint: PhysicsConstraint): ConstrainedBodyPair[] {
    return this.recordFor(constraint).pairs.map(({ parent, child }) => ({
      parentBody: parent.physics,
      parentBodyIndex: parent.index,
      childBody: child.physics,
      childBodyIndex: child.index,
    }));
  }

  setEnabled(constraint: PhysicsConstraint, isEnabled: unknown): void {
    this.recordFor(constraint).change({ enabled: Boolean(isEnabled) });
  }

  /** One that holds no bodies is not. */
  getEnabled(constraint: PhysicsConstraint): boolean {
    const { settings, pairs } = this.recordFor(constraint);
    return settings.enabled && pairs.length > 0;
  }

  setCollisionsEnabled(constraint: PhysicsConstraint, isEnabled: unknown): void {
    this.recordFor(constraint).change({ collide: Boolean(isEnabled) });
  }

  getCollisionsEnabled(constraint: PhysicsConstraint): boolean {
    return this.recordFor(constraint).settings.collide;
  }

  setAxisFriction(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis, friction: number): void {
    this.recordFor(constraint).changeAxis(axis, { friction: checkAxisNumber('friction', friction, 0) });
  }

  getAxisFriction(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis): number {
    return this.recordFor(constraint).axis(axis).friction;
  }

  setAxisMode(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis, mode: PhysicsConstraintAxisLimitMode): void {
    this.recordFor(constraint).changeAxis(axis, { mode: checkWholeNumber('limitMode', mode, 0, 2) });
  }

  getAxisMode(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis): PhysicsConstraintAxisLimitMode {
    return this.recordFor(constraint).axis(axis).mode;
  }

  setAxisMinLimit(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis, min: number): void {
    this.recordFor(constraint).changeAxis(axis, { min: checkAxisNumber('minLimit', min) });
  }

  getAxisMinLimit(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis): number {
    return this.recordFor(constraint).axis(axis).min;
  }

  setAxisMaxLimit(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis, max: number): void {
    this.recordFor(constraint).changeAxis(axis, { max: checkAxisNumber('maxLimit', max) });
  }

  getAxisMaxLimit(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis): number {
    return this.recordFor(constraint).axis(axis).max;
  }

  setAxisMotorType(
    constraint: PhysicsConstraint,
    axis: PhysicsConstraintAxis,
    motorType: PhysicsConstraintMotorType,
  ): void {
    this.recordFor(constraint).changeAxis(axis, { motorType: checkWholeNumber('motorType', motorType, 0, 2) });
  }

  getAxisMotorType(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis): PhysicsConstraintMotorType {
    return this.recordFor(constraint).axis(axis).motorType;
  }

  setAxisMotorTarget(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis, motorTarget: number): void {
    const record = this.recordFor(constraint);
    record.steer(axis, checkFinite('target', motorTarget), record.axis(axis).motorMaxForce);
  }

  getAxisMotorTarget(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis): number {
    return this.recordFor(constraint).axis(axis).motorTarget;
  }

  setAxisMotorMaxForce(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis, motorMaxForce: number): void {
    const record = this.recordFor(constraint);
    record.steer(axis, record.axis(axis).motorTarget, checkAxisNumber('maxForce', Math.abs(motorMaxForce), 0));
  }

  getAxisMotorMaxForce(constraint: PhysicsConstraint, axis: PhysicsConstraintAxis): number {
    return this.recordFor(constraint).axis(axis).motorMaxForce;
  }

  /** Babylon tells a plugin of a constraint only when it is first used. */
  private recordFor(constraint: PhysicsConstraint): ConstraintRecord {
    const known: unknown = constraint._pluginData;
    if (known instanceof ConstraintRecord) return known;
    const settings = { enabled: true, collide: Boolean(constraint.options.collision), axes: initialAxes(constraint) };
    const record = new ConstraintRecord(this.link, settings);
    constraint._pluginData = record;
    return record;
  }

  /** People dispose of bodies and forget their constraints, which must not keep those bodies and their nodes alive. */
  private sweep(): void {
    for (const { key, pairs } of this.constraints.values()) if (pairs.length === 0) this.constraints.delete(key);
    this.swept = this.constraints.size;
  }
}

function oneInstance(body: PhysicsBody, index: number | undefined): BodyRecord {
  const record = recordOf(body, index);
  if (index !== undefined || body.numInstances === 0) return record;
  throw new InputError(`a constraint on "${body.transformNode.name}" needs the index of one of its thin instances`);
}
