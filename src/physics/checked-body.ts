import type { Mat3 } from '../core/math/mat3.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { checkProperties, checkState, PROPERTY_KEYS } from './body-options.js';
import { checkKeys, checkRotation, checkVector } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import type { Shape } from './shape.js';
import type { SolverBody } from './solver.js';
import type { Body, BodyDefinition, BodyProperties, BodyState, Motion, SavedBody } from './world.js';

const NOWHERE: BodyState = checkState({});

/** The body that callers hold. It checks their arguments, and outlives the solver's side so that it can be restored. */
export class CheckedBody implements Body {
  /** The solver's side, or null once removed. Hidden, or printing or comparing a body would walk the whole solver. */
  #inner: SolverBody | null;
  private lastState = NOWHERE;

  constructor(
    readonly definition: BodyDefinition,
    public properties: BodyProperties,
    inner: SolverBody,
  ) {
    this.#inner = inner;
  }

  get id(): number {
    return this.definition.id;
  }
  get name(): string {
    return this.definition.name;
  }
  get shape(): Shape {
    return this.definition.shape;
  }
  get motion(): Motion {
    return this.definition.motion;
  }
  get mass(): number {
    return this.definition.mass;
  }
  get centerOfMass(): Vec3 {
    return [...this.definition.centerOfMass];
  }
  get inertia(): Mat3 {
    return [...this.definition.inertia];
  }
  get canSleep(): boolean {
    return this.definition.canSleep;
  }
  get layer(): number {
    return this.definition.layer;
  }
  get mask(): number {
    return this.definition.mask;
  }
  get trigger(): boolean {
    return this.definition.trigger;
  }

  get friction(): number {
    return this.properties.friction;
  }
  get restitution(): number {
    return this.properties.restitution;
  }
  get rollingResistance(): number {
    return this.properties.rollingResistance;
  }
  get spinFriction(): number {
    return this.properties.spinFriction;
  }
  get linearDamping(): number {
    return this.properties.linearDamping;
  }
  get angularDamping(): number {
    return this.properties.angularDamping;
  }
  get gravityScale(): number {
    return this.properties.gravityScale;
  }

  get position(): Vec3 {
    return this.#inner ? this.#inner.position : [...this.lastState.position];
  }
  get rotation(): Quat {
    return this.#inner ? this.#inner.rotation : [...this.lastState.rotation];
  }
  get velocity(): Vec3 {
    return this.#inner ? this.#inner.velocity : [...this.lastState.velocity];
  }
  get angularVelocity(): Vec3 {
    return this.#inner ? this.#inner.angularVelocity : [...this.lastState.angularVelocity];
  }
  get sleeping(): boolean {
    return this.#inner?.sleeping ?? false;
  }
  get removed(): boolean {
    return this.#inner === null;
  }

  setPose(position: Vec3, rotation: Quat = this.rotation): void {
    this.live().setPose(checkVector('position', position), checkRotation('rotation', rotation));
  }

  setVelocity(velocity: Vec3): void {
    this.movable().setVelocities(checkVector('velocity', velocity), this.angularVelocity);
  }

  setAngularVelocity(angularVelocity: Vec3): void {
    this.movable().setVelocities(this.velocity, checkVector('angularVelocity', angularVelocity));
  }

  setProperties(changes: Partial<BodyProperties>): void {
    const inner = this.live();
    checkKeys('properties', changes, PROPERTY_KEYS);
    this.properties = checkProperties(changes, this.properties);
    inner.setProperties(this.properties);
  }

  velocityAt(point: Vec3): Vec3 {
    return vec3.add(this.velocity, vec3.cross(this.angularVelocity, this.leverTo(point)));
  }

  applyImpulse(impulse: Vec3, point?: Vec3): void {
    const linear = checkVector('impulse', impulse);
    const angular = point === undefined ? vec3.ZERO : vec3.cross(this.leverTo(point), linear);
    this.dynamic()?.addImpulse(linear, angular);
  }

  applyAngularImpulse(impulse: Vec3): void {
    const angular = checkVector('impulse', impulse);
    this.dynamic()?.addImpulse(vec3.ZERO, angular);
  }

  applyForce(force: Vec3, point?: Vec3): void {
    const linear = checkVector('force', force);
    const torque = point === undefined ? vec3.ZERO : vec3.cross(this.leverTo(point), linear);
    this.dynamic()?.addForce(linear, torque);
  }

  applyTorque(torque: Vec3): void {
    const angular = checkVector('torque', torque);
    this.dynamic()?.addForce(vec3.ZERO, angular);
  }

  save(): SavedBody {
    const { definition, properties, position, rotation, velocity, angularVelocity } = this;
    return { definition, properties, position, rotation, velocity, angularVelocity };
  }

  load(saved: SavedBody): void {
    const inner = this.live();
    if (saved.properties !== this.properties) inner.setProperties(saved.properties);
    this.properties = saved.properties;
    // Most of a level has not moved, and moving a static body is costly.
    const pose = [...inner.position, ...inner.rotation];
    const moved = [...saved.position, ...saved.rotation].some((value, i) => value !== pose[i]);
    if (moved) inner.setPose(saved.position, saved.rotation);
    if (this.motion !== 'static') inner.setVelocities(saved.velocity, saved.angularVelocity);
  }

  /** Brings a removed body back. */
  reattach(inner: SolverBody, properties: BodyProperties): void {
    this.#inner = inner;
    this.properties = properties;
  }

  /** Lets go of the solver's side and hands it back, keeping its last state for reading. */
  detach(): SolverBody {
    const inner = this.live();
    this.lastState = this.save();
    this.#inner = null;
    return inner;
  }

  live(): SolverBody {
    if (!this.#inner) throw new InputError(`body "${this.name}" has been removed from its world`);
    return this.#inner;
  }

  private movable(): SolverBody {
    if (this.motion === 'static') throw new InputError(`body "${this.name}" is static, so it cannot have a velocity`);
    return this.live();
  }

  private dynamic(): SolverBody | null {
    const inner = this.live();
    return this.motion === 'dynamic' ? inner : null;
  }

  private leverTo(point: Vec3): Vec3 {
    const center = vec3.add(this.position, quat.rotate(this.rotation, this.definition.centerOfMass));
    return vec3.sub(checkVector('point', point), center);
  }
}
