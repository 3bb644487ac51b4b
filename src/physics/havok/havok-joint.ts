import type { HP_BodyId } from '@babylonjs/havok';
import { atan2 } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { coordinateOf, localFrame, twistOf, worldFrame } from '../joint-coordinates.js';
import type { JointAxis, JointDefinition, Motor } from '../joint-definition.js';
import type { SolverJoint } from '../solver.js';
import type { Pose } from '../world.js';
import type { HavokBody } from './havok-body.js';
import { HavokConstraint } from './havok-constraint.js';
import type { HavokStage } from './havok-stage.js';
import { outlineOf, planJoint } from './joint-plan.js';
import type { ConstraintPlan } from './joint-plan.js';

export interface JointOwner {
  /** A body that stands for the world. */
  readonly ground: HP_BodyId;
  redefined(joint: HavokJoint): void;
  removed(joint: HavokJoint): void;
}

/** A joint as one or more of Havok's constraints, or as none while it is switched off. */
export class HavokJoint implements SolverJoint {
  private plans: readonly ConstraintPlan[] = [];
  private constraints: HavokConstraint[] = [];
  /** How far it turned in the last step, from which a fast wheel's next turn is known from a slow one's. */
  private lastTurn = 0;

  constructor(
    private readonly stage: HavokStage,
    private readonly owner: JointOwner,
    readonly a: HavokBody,
    readonly b: HavokBody | null,
    private definition: JointDefinition,
    private lastTwist: number,
  ) {}

  get force(): Vec3 {
    return this.mean(0);
  }

  get torque(): Vec3 {
    return this.mean(1);
  }

  get twist(): number {
    return (this.lastTwist = this.twistNear(this.lastTwist));
  }

  /** Whether `prepare` has anything to do. */
  get needsPreparing(): boolean {
    return this.isRunning || this.plans.some(({ aim }) => aim !== null);
  }

  /** Whether a motor is set to some speed. Havok would put a body to sleep while that is slowly speeding it up. */
  private get isRunning(): boolean {
    const runs = ({ speed, position, maxForce }: Motor): boolean => speed !== 0 && position === null && maxForce > 0;
    return this.plans.some(({ motors }) => Object.values(motors).some(runs));
  }

  /**
   * Following a joint through every step costs more than Havok's own work on it. So that is done where it can make
   * whole turns about one axis, or must count them. The rest count from one reading to the next.
   */
  get countsTurns(): boolean {
    const { angularX, angularY, angularZ } = this.definition.axes;
    const isBounded = angularX?.limits?.every((end) => Math.abs(end) < Math.PI) && !angularX.limitSpring;
    return !isBounded && Boolean(angularY?.limits && angularZ?.limits);
  }

  redefine(definition: JointDefinition): void {
    const { a, b } = this;
    const old = this.definition;
    this.definition = definition;
    const plans = definition.enabled && !a.gone && !b?.gone ? planJoint(definition.axes) : [];
    const isNew =
      old.collide !== definition.collide ||
      outlineOf(plans) !== outlineOf(this.plans) ||
      plans.length !== this.plans.length;
    if (isNew) {
      this.release();
      this.constraints = plans.map(
        () => new HavokConstraint(this.stage.havok, a.handle, b?.handle ?? this.owner.ground),
      );
    }
    this.plans = plans;
    this.constraints.forEach((constraint, i) => {
      if (isNew || old.frameA !== definition.frameA || old.frameB !== definition.frameB) {
        constraint.setFrames(definition.frameA, definition.frameB);
      }
      if (!plans[i].aim) constraint.setPlan(plans[i]);
      if (isNew) constraint.enable(definition.collide);
    });
    a.wake();
    b?.wake();
    this.owner.redefined(this);
  }

  /** Lays both frames of each aimed constraint on A's anchor, with X along the way in which its coordinate grows. */
  prepare(dt: number): void {
    if (this.isRunning) for (const body of [this.a, this.b]) if (body?.sleeping) body.wake();
    if (this.plans.every(({ aim }) => !aim)) return;
    if (this.a.idle && (this.b?.idle ?? true)) return;
    const [a, b] = this.frames();
    this.plans.forEach((plan, i) => {
      if (!plan.aim) return;
      const frame = { position: a.position, rotation: quat.between(vec3.X, gradientOf(plan.aim, a, b)) };
      this.constraints[i].setFrames(localFrame(this.a, frame), localFrame(this.b, frame));
      this.constraints[i].setAimedPlan(plan, plan.aim === 'angularX' ? this.twist : coordinateOf(plan.aim, a, b), dt);
    });
  }

  countTurn(): void {
    const twist = this.twistNear(this.lastTwist + this.lastTurn);
    this.lastTurn = twist - this.lastTwist;
    this.lastTwist = twist;
  }

  remove(): void {
    this.release();
    this.a.wake();
    this.b?.wake();
    this.owner.removed(this);
  }

  /** Frees Havok's side. */
  release(): void {
    for (const constraint of this.constraints) constraint.dispose();
    this.constraints = [];
    this.plans = [];
  }

  private frames(): [Pose, Pose] {
    return [worldFrame(this.a, this.definition.frameA), worldFrame(this.b, this.definition.frameB)];
  }

  private twistNear(near: number): number {
    const { frameA, frameB } = this.definition;
    const b = this.b ? quat.multiply(this.b.rotation, frameB.rotation) : frameB.rotation;
    return twistOf(quat.multiply(quat.inverse(b), quat.multiply(this.a.rotation, frameA.rotation)), near);
  }

  private mean(which: 0 | 1): Vec3 {
    const { dt } = this.stage;
    return this.constraints.reduce<Vec3>(
      (sum, { impulses }) => vec3.addScaled(sum, impulses[which], 1 / dt),
      [0, 0, 0],
    );
  }
}

/** Of the part along `axis` of the swing θ n from `x` to `own`. A turn about n lengthens it, and one about own × n turns it. */
function swingGradient(x: Vec3, own: Vec3, axis: Vec3): Vec3 {
  const across = vec3.cross(x, own);
  const [n, sine] = [vec3.normalize(across, axis), vec3.length(across)];
  const stretch = sine > 0 ? atan2(sine, vec3.dot(x, own)) / sine : 1;
  const turning = vec3.scale(vec3.cross(own, n), stretch * vec3.dot(vec3.cross(x, n), axis));
  return vec3.normalize(vec3.addScaled(turning, n, vec3.dot(n, axis)), axis);
}

/** In world space: the direction of the velocity, or the angular velocity, of A that makes a coordinate grow. */
function gradientOf(axis: JointAxis, a: Pose, b: Pose): Vec3 {
  const [x, y, z] = vec3.AXES.map((each) => quat.rotate(b.rotation, each));
  const offset = vec3.sub(a.position, b.position);
  const ownX = quat.rotate(a.rotation, vec3.X);
  switch (axis) {
    case 'linearX':
      return x;
    case 'linearY':
      return y;
    case 'linearZ':
      return z;
    case 'angularY':
      return swingGradient(x, ownX, y);
    case 'angularZ':
      return swingGradient(x, ownX, z);
    case 'angularX':
      return vec3.normalize(vec3.add(x, ownX), x);
    case 'distance':
      return vec3.normalize(offset, x);
    case 'radial':
      return vec3.normalize(vec3.reject(offset, x), y);
    case 'swing':
      return vec3.normalize(vec3.cross(x, ownX), y);
    case 'angle':
      return vec3.normalize(quat.turnBetween(b.rotation, a.rotation), x);
  }
}
