import { checkChoice } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { coordinateOf, worldFrame } from './joint-coordinates.js';
import { isAngular, JOINT_AXES } from './joint-definition.js';
import type { JointAxes, JointAxis, JointDefinition, JointFrame, JointType } from './joint-definition.js';
import { changeJoint } from './joint-options.js';
import type { Joint, JointSettings } from './joint.js';
import { sameData } from './same-data.js';
import type { SolverJoint } from './solver.js';
import type { Body, Pose, SavedJoint } from './world.js';

/** The joint that callers hold. Like a body, it outlives the solver's side so that it can be restored. */
export class CheckedJoint implements Joint {
  #inner: SolverJoint | null = null;
  readonly #onRedefine: (joint: CheckedJoint) => void;
  private lastTwist = 0;

  constructor(
    public definition: JointDefinition,
    public a: Body,
    public b: Body | null,
    onRedefine: (joint: CheckedJoint) => void,
  ) {
    this.#onRedefine = onRedefine;
  }

  get id(): number {
    return this.definition.id;
  }
  get name(): string {
    return this.definition.name;
  }
  get type(): JointType {
    return this.definition.type;
  }
  get frameA(): JointFrame {
    return worldFrame(null, this.definition.frameA);
  }
  get frameB(): JointFrame {
    return worldFrame(null, this.definition.frameB);
  }
  get axes(): JointAxes {
    return this.definition.axes;
  }
  get collide(): boolean {
    return this.definition.collide;
  }
  get enabled(): boolean {
    return this.definition.enabled;
  }
  get breakForce(): number {
    return this.definition.breakForce;
  }
  get breakTorque(): number {
    return this.definition.breakTorque;
  }
  get broken(): boolean {
    return this.definition.broken;
  }
  get removed(): boolean {
    return this.#inner === null;
  }

  get worldFrameA(): Pose {
    return worldFrame(this.a, this.definition.frameA);
  }
  get worldFrameB(): Pose {
    return worldFrame(this.b, this.definition.frameB);
  }
  get angle(): number {
    return this.#inner ? this.#inner.twist : this.lastTwist;
  }
  get offset(): number {
    return this.coordinate('linearX');
  }
  get distance(): number {
    return this.coordinate('distance');
  }
  get force(): Vec3 {
    return this.#inner && this.enabled ? this.#inner.force : [...vec3.ZERO];
  }
  get torque(): Vec3 {
    return this.#inner && this.enabled ? this.#inner.torque : [...vec3.ZERO];
  }

  get error(): { linear: number; angular: number } {
    const squares = { linear: 0, angular: 0 };
    const [a, b] = [this.worldFrameA, this.worldFrameB];
    for (const axis of this.enabled ? JOINT_AXES : []) {
      const { limits, limitSpring } = this.axes[axis] ?? {};
      if (!limits || limitSpring) continue;
      const value = axis === 'angularX' ? this.angle : coordinateOf(axis, a, b);
      const excess = Math.max(0, limits[0] - value, value - limits[1]);
      squares[isAngular(axis) ? 'angular' : 'linear'] += excess * excess;
    }
    return { linear: Math.sqrt(squares.linear), angular: Math.sqrt(squares.angular) };
  }

  coordinate(axis: JointAxis): number {
    if (checkChoice('axis', axis, JOINT_AXES) === 'angularX') return this.angle;
    return coordinateOf(axis, this.worldFrameA, this.worldFrameB);
  }

  set(changes: JointSettings): void {
    this.live();
    const mayNeedLength = this.type === 'distance' || changes?.axes?.distance !== undefined;
    this.redefine(changeJoint(this.definition, changes, mayNeedLength ? this.distance : 0));
  }

  /** Setting a motor to the speed that it has wakes nothing. */
  redefine(definition: JointDefinition): void {
    if (!sameData(definition, this.definition)) this.live().redefine(definition);
    this.definition = definition;
    this.#onRedefine(this);
  }

  save(): SavedJoint {
    return { definition: this.definition, twist: this.angle };
  }

  attach(inner: SolverJoint): void {
    this.#inner = inner;
    this.#onRedefine(this);
  }

  /** Lets go of the solver's side and hands it back. */
  detach(): SolverJoint {
    const inner = this.live();
    this.lastTwist = inner.twist;
    this.#inner = null;
    return inner;
  }

  private live(): SolverJoint {
    if (!this.#inner) throw new InputError(`joint "${this.name}" has been removed from its world`);
    return this.#inner;
  }
}
