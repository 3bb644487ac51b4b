import { toWorld } from '../core/math/pose.js';
import type { Quat } from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { MASS_KEYS } from './body-mass.js';
import { BodySettings } from './body-settings.js';
import { changeDefinition, checkProperties, checkState, PROPERTY_KEYS } from './body-options.js';
import {
  checkBoolean,
  checkChoice,
  checkKeys,
  checkObject,
  checkRotation,
  checkVector,
  refuse,
} from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { sameData, sameDefinition } from './same-data.js';
import type { Shape } from './shape.js';
import type { KinematicMoves } from './kinematic-moves.js';
import type { SolverBody } from './solver.js';
import { MOTIONS } from './world.js';
import type { Body, BodyDefinition, BodyOptions, BodyProperties, BodyState } from './world.js';
import type { MassOptions, Motion, SavedBody } from './world.js';

const NOWHERE: BodyState = checkState({});

/** What a world shares with its bodies. */
export interface BodyHome {
  /** Finds a body again, removed or changed, for as long as some snapshot holds a definition that it had. */
  readonly byDefinition: WeakMap<BodyDefinition, CheckedBody>;
  readonly moves: KinematicMoves;
}

/** The body that callers hold. It checks their arguments, and outlives the solver's side so that it can be restored. */
export class CheckedBody extends BodySettings implements Body {
  /** The solver's side, or null once removed. Hidden, or printing or comparing a body would walk the whole solver. */
  #inner: SolverBody | null = null;
  readonly #home: BodyHome;
  private lastState = NOWHERE;
  /** Whether it has ever had another definition. */
  redefined = false;

  constructor(saved: SavedBody, home: BodyHome) {
    super(saved.definition, saved.properties);
    this.#home = home;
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
    this.#home.moves.cancel(this);
  }

  setVelocity(velocity: Vec3): void {
    const inner = this.movable();
    const checked = checkVector('velocity', velocity);
    this.#home.moves.cancel(this);
    inner.setVelocities(checked, inner.angularVelocity);
  }

  setAngularVelocity(angularVelocity: Vec3): void {
    const inner = this.movable();
    const checked = checkVector('angularVelocity', angularVelocity);
    this.#home.moves.cancel(this);
    inner.setVelocities(inner.velocity, checked);
  }

  moveTo(position: Vec3, rotation: Quat = this.rotation): void {
    this.live();
    if (this.motion !== 'kinematic') refuse(`the motion of body "${this.name}"`, 'kinematic for moveTo', this.motion);
    const target = { position: checkVector('position', position), rotation: checkRotation('rotation', rotation) };
    this.#home.moves.set(this, target);
  }

  setProperties(changes: Partial<BodyProperties>): void {
    const inner = this.live();
    checkKeys('properties', changes, PROPERTY_KEYS);
    this.properties = checkProperties(changes, this.properties);
    inner.setProperties(this.properties);
  }

  setMotion(motion: Motion): void {
    this.change({ motion: checkChoice('motion', motion, MOTIONS) });
    if (motion !== 'kinematic') this.#home.moves.set(this, undefined);
  }

  setShape(shape: Shape): void {
    checkObject('shape', shape);
    this.change({ shape });
  }

  setMass(changes: MassOptions): void {
    checkKeys('mass properties', changes, MASS_KEYS);
    this.change(changes);
  }

  setLayers(changes: { readonly layer?: number; readonly mask?: number }): void {
    checkKeys('layers', changes, ['layer', 'mask']);
    this.change(changes);
  }

  setTrigger(trigger: boolean): void {
    this.change({ trigger: checkBoolean('trigger', trigger) });
  }

  setCanSleep(canSleep: boolean): void {
    this.change({ canSleep: checkBoolean('canSleep', canSleep) });
  }

  setSleeping(sleeping: boolean): void {
    checkBoolean('sleeping', sleeping);
    this.dynamic()?.setSleeping(sleeping);
  }

  private change(changes: Partial<BodyOptions>): void {
    this.live();
    this.redefine(changeDefinition(this.definition, changes));
  }

  readPose(out: Float32Array | Float64Array, at = 0): void {
    if (this.#inner) this.#inner.readPose(out, at);
    else out.set([...this.lastState.position, ...this.lastState.rotation], at);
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
    const { definition, properties } = this;
    const { position, rotation, velocity, angularVelocity } = this.live();
    const saved = { definition, properties, position, rotation, velocity, angularVelocity };
    const move = this.#home.moves.of(this);
    return move ? { ...saved, move } : saved;
  }

  /** Takes on all that was saved but the pose and the velocities. */
  loadSettings(saved: SavedBody): void {
    if (saved.definition !== this.definition) this.redefine(saved.definition);
    if (!sameData(saved.properties, this.properties)) this.live().setProperties(saved.properties);
    this.properties = saved.properties;
    this.#home.moves.set(this, saved.move);
  }

  /** Setting a velocity wakes the body, so `wake` says whether to set one that is already right. */
  loadState({ position, rotation, velocity, angularVelocity }: BodyState, wake: boolean): void {
    const inner = this.live();
    // Most of a level has not moved, and moving a static body is costly.
    if (!sameData(position, inner.position) || !sameData(rotation, inner.rotation)) inner.setPose(position, rotation);
    if (this.motion === 'static') return;
    if (wake || !sameData(velocity, inner.velocity) || !sameData(angularVelocity, inner.angularVelocity)) {
      inner.setVelocities(velocity, angularVelocity);
    }
  }

  /** Gives a new or a removed body its solver's side. */
  attach(inner: SolverBody, saved: SavedBody): void {
    this.#inner = inner;
    this.definition = saved.definition;
    this.#home.byDefinition.set(saved.definition, this);
    this.properties = saved.properties;
    this.#home.moves.set(this, saved.move);
  }

  /** Lets go of the solver's side and hands it back, keeping its last state for reading. */
  detach(): SolverBody {
    const inner = this.live();
    this.lastState = this.save();
    this.#home.moves.set(this, undefined);
    this.#inner = null;
    return inner;
  }

  live(): SolverBody {
    if (!this.#inner) throw new InputError(`body "${this.name}" has been removed from its world`);
    return this.#inner;
  }

  private redefine(definition: BodyDefinition): void {
    if (!sameDefinition(definition, this.definition)) {
      this.live().redefine(definition);
      this.redefined = true;
    }
    this.definition = definition;
    this.#home.byDefinition.set(definition, this);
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
    const center = toWorld(this, this.definition.centerOfMass);
    return vec3.sub(checkVector('point', point), center);
  }
}
