import type { HP_BodyId, HP_ConstraintId } from '@babylonjs/havok';
import * as quat from '../../core/math/quat.js';
import { clamp } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { JointFrame, Motor } from '../joint-definition.js';
import type { Havok } from './havok-module.js';
import { isLock } from './joint-plan.js';
import type { ConstraintPlan, HavokAxis, Limit } from './joint-plan.js';
import { fromHavokVector } from './havok-vectors.js';

/** Stands for infinity, with room to spare in single precision. */
const HUGE = 1e30;
/** In radians: the furthest that an aimed constraint looks, short of where Havok's angles wrap. */
const ANGULAR_REACH = 3;

const NO_BODY: HP_BodyId = [0n];

/** Measured: a spring motor settles at this many times the speed that it is given, at any step rate. */
const DRIVE_SPEED_GAIN = 2.5;

/** One of Havok's constraints. Its child is the joint's A, and its parent the joint's B. */
export class HavokConstraint {
  private readonly handle: HP_ConstraintId;

  constructor(
    private readonly havok: Havok,
    a: HP_BodyId,
    b: HP_BodyId,
  ) {
    this.handle = havok.HP_Constraint_Create()[1];
    havok.HP_Constraint_SetParentBody(this.handle, b);
    havok.HP_Constraint_SetChildBody(this.handle, a);
  }

  /** On A over the last step, and about its anchor. */
  get impulses(): readonly [linear: Vec3, angular: Vec3] {
    const [, linear, angular] = this.havok.HP_Constraint_GetAppliedImpulses(this.handle);
    return [fromHavokVector(linear), fromHavokVector(angular)];
  }

  setFrames(a: JointFrame, b: JointFrame): void {
    this.havok.HP_Constraint_SetAnchorInChild(this.handle, ...anchorOf(a));
    this.havok.HP_Constraint_SetAnchorInParent(this.handle, ...anchorOf(b));
  }

  setPlan({ limits, motors }: ConstraintPlan): void {
    for (const [axis, limit] of entriesOf(limits)) this.setLimit(axis, limit);
    for (const [axis, motor] of entriesOf(motors)) this.setMotor(axis, motor);
  }

  /** For frames that lie on each other where the coordinate has the value `now`. */
  setAimedPlan({ limits, motors }: ConstraintPlan, now: number, dt: number): void {
    for (const [axis, { range, spring }] of entriesOf(limits)) {
      const reach = axis === 'ANGULAR_X' ? ANGULAR_REACH : HUGE;
      this.setLimit(axis, {
        range: [clamp(range[0] - now, -reach, reach), clamp(range[1] - now, -reach, reach)],
        spring,
      });
    }
    for (const [axis, motor] of entriesOf(motors)) this.setMotor(axis, relativeMotor(motor, now, dt));
  }

  enable(collide: boolean): void {
    this.havok.HP_Constraint_SetCollisionsEnabled(this.handle, Number(collide));
    this.havok.HP_Constraint_SetEnabled(this.handle, 1);
  }

  /** Havok 1.3.14 never frees the part that holds a distance, and revives it when one of its bodies next enters the world. */
  dispose(): void {
    const { ConstraintAxis, ConstraintAxisLimitMode } = this.havok;
    this.havok.HP_Constraint_SetAxisMode(this.handle, ConstraintAxis.LINEAR_DISTANCE, ConstraintAxisLimitMode.FREE);
    this.havok.HP_Constraint_SetEnabled(this.handle, 0);
    // Its bodies would keep it for as long as either lives.
    this.havok.HP_Constraint_SetParentBody(this.handle, NO_BODY);
    this.havok.HP_Constraint_SetChildBody(this.handle, NO_BODY);
    this.havok.HP_Constraint_Release(this.handle);
  }

  private setLimit(name: HavokAxis, limit: Limit): void {
    const { havok, handle } = this;
    const axis = havok.ConstraintAxis[name];
    const { LOCKED, LIMITED } = havok.ConstraintAxisLimitMode;
    havok.HP_Constraint_SetAxisMode(handle, axis, isLock(limit) && name !== 'LINEAR_DISTANCE' ? LOCKED : LIMITED);
    const reach = name.startsWith('ANGULAR') ? Math.PI : HUGE;
    havok.HP_Constraint_SetAxisMinLimit(handle, axis, Math.max(limit.range[0], -reach));
    havok.HP_Constraint_SetAxisMaxLimit(handle, axis, Math.min(limit.range[1], reach));
    if (!limit.spring) return;
    havok.HP_Constraint_SetAxisStiffness(handle, axis, limit.spring.stiffness);
    havok.HP_Constraint_SetAxisDamping(handle, axis, limit.spring.damping);
  }

  private setMotor(name: HavokAxis, { speed, position, maxForce, spring }: Motor): void {
    const { havok, handle } = this;
    const axis = havok.ConstraintAxis[name];
    const { VELOCITY, POSITION, SPRING_FORCE } = havok.ConstraintMotorType;
    havok.HP_Constraint_SetAxisMotorType(handle, axis, spring ? SPRING_FORCE : position === null ? VELOCITY : POSITION);
    havok.HP_Constraint_SetAxisMotorMaxForce(handle, axis, Math.min(maxForce, HUGE));
    if (!spring) return void havok.HP_Constraint_SetAxisMotorTarget(handle, axis, position ?? speed);
    havok.HP_Constraint_SetAxisMotorPositionTarget(handle, axis, position ?? 0);
    havok.HP_Constraint_SetAxisMotorVelocityTarget(handle, axis, speed / DRIVE_SPEED_GAIN);
    havok.HP_Constraint_SetAxisMotorStiffness(handle, axis, position === null ? 0 : spring.stiffness);
    havok.HP_Constraint_SetAxisMotorDamping(handle, axis, spring.damping);
  }
}

/** The motor that does in one step what `motor` does where its coordinate is `now`, if that is called 0. */
function relativeMotor(motor: Motor, now: number, dt: number): Motor {
  const { position, speed, spring } = motor;
  if (position === null) return motor;
  const error = position - now;
  if (!spring) {
    const most = Math.abs(speed) || Infinity;
    return { ...motor, position: null, speed: clamp(error / (2 * dt), -most, most) };
  }
  // A target that is out of reach is brought nearer, on a spring that is as much stiffer.
  const near = clamp(error, -ANGULAR_REACH, ANGULAR_REACH);
  const stiffness = near === error ? spring.stiffness : (spring.stiffness * error) / near;
  return { ...motor, position: near, spring: { stiffness, damping: spring.damping } };
}

type Triple = [number, number, number];

function anchorOf({ position, rotation }: JointFrame): [Triple, Triple, Triple] {
  return [[...position], [...quat.rotate(rotation, vec3.X)], [...quat.rotate(rotation, vec3.Y)]];
}

function entriesOf<T>(record: Partial<Record<HavokAxis, T>>): [HavokAxis, T][] {
  return Object.entries(record) as [HavokAxis, T][];
}
