import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Observable } from '@babylonjs/core/Misc/observable.js';
import type {
  IBasePhysicsCollisionEvent,
  IPhysicsCollisionEvent,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { checkBits } from '../../core/checks.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { checkVector3 } from '../vectors.js';
import { BodyMethods } from './body-methods.js';
import type { BodyRecord } from './body-record.js';
import { recordOf } from './body-set.js';
import { CollisionEvents, EVENT_BITS } from './collision-events.js';
import { checkAmount, checkTurn } from './havok-arguments.js';

/** The plugin's methods for moving bodies, and for hearing what they meet. */
export abstract class MotionMethods extends BodyMethods {
  protected readonly events = new CollisionEvents(this.bodies);
  readonly onCollisionObservable = this.events.onCollision;
  readonly onCollisionEndedObservable = this.events.onCollisionEnded;
  readonly onTriggerCollisionObservable = this.events.onTrigger;

  abstract getTimeStep(): number;
  /** Whether a force that is given now is for a whole frame of fixed steps. */
  protected abstract get holdsForces(): boolean;

  setVelocityLimits(maxSpeed: number, maxSpin: number): void {
    const spin = checkAmount('maxAngularVelocity', maxSpin);
    this.link.maxSpeed = checkAmount('maxLinearVelocity', maxSpeed);
    this.link.maxSpin = spin;
  }

  getMaxLinearVelocity(): number {
    return this.link.maxSpeed;
  }

  getMaxAngularVelocity(): number {
    return this.link.maxSpin;
  }

  setLinearVelocity(body: PhysicsBody, velocity: Vector3, index?: number): void {
    const linear = checkVector3('velocity', velocity);
    for (const record of this.chosen(body, index)) this.bodies.drives.setVelocities(record, linear, null);
  }

  getLinearVelocityToRef(body: PhysicsBody, result: Vector3, index?: number): void {
    result.fromArray(this.bodies.drives.velocityOf(recordOf(body, index)));
  }

  setAngularVelocity(body: PhysicsBody, angularVelocity: Vector3, index?: number): void {
    const spin = checkVector3('angularVelocity', angularVelocity);
    for (const record of this.chosen(body, index)) this.bodies.drives.setVelocities(record, null, spin);
  }

  getAngularVelocityToRef(body: PhysicsBody, result: Vector3, index?: number): void {
    result.fromArray(this.bodies.drives.spinOf(recordOf(body, index)));
  }

  applyImpulse(body: PhysicsBody, impulse: Vector3, location: Vector3, index?: number): void {
    const { drives } = this.bodies;
    const [linear, point] = [checkVector3('impulse', impulse), checkVector3('location', location)];
    for (const record of this.chosen(body, index))
      drives.applyImpulse(record, linear, drives.momentOf(record, linear, point));
  }

  applyAngularImpulse(body: PhysicsBody, impulse: Vector3, index?: number): void {
    const angular = checkVector3('angularImpulse', impulse);
    for (const record of this.chosen(body, index)) this.bodies.drives.applyImpulse(record, vec3.ZERO, angular);
  }

  applyForce(body: PhysicsBody, force: Vector3, location: Vector3, index?: number): void {
    const [linear, point] = [checkVector3('force', force), checkVector3('location', location)];
    for (const record of this.chosen(body, index))
      this.push(record, linear, this.bodies.drives.momentOf(record, linear, point));
  }

  applyTorque(body: PhysicsBody, torque: Vector3, index?: number): void {
    const angular = checkVector3('torque', torque);
    for (const record of this.chosen(body, index)) this.push(record, vec3.ZERO, angular);
  }

  setTargetTransform(body: PhysicsBody, position: Vector3, rotation: Quaternion, index?: number): void {
    const target = { position: checkVector3('position', position), rotation: checkTurn('rotation', rotation) };
    for (const record of this.chosen(body, index)) this.bodies.drives.change(record, { target });
  }

  setPhysicsBodyTransformation(body: PhysicsBody, node: TransformNode): void {
    this.bodies.readNode(body, node);
  }

  sync(body: PhysicsBody): void {
    this.syncTransform(body, body.transformNode);
  }

  syncTransform(body: PhysicsBody, node: TransformNode): void {
    this.bodies.writeNode(body, node);
  }

  setEventMask(body: PhysicsBody, eventMask: number, index?: number): void {
    this.change(body, index, { eventMask: checkBits('eventMask', eventMask) });
  }

  getEventMask(body: PhysicsBody, index?: number): number {
    return recordOf(body, index).settings.eventMask;
  }

  setCollisionCallbackEnabled(body: PhysicsBody, enabled: boolean, index?: number): void {
    this.setEventMask(body, enabled ? EVENT_BITS.started | EVENT_BITS.continued | EVENT_BITS.finished : 0, index);
  }

  setCollisionEndedCallbackEnabled(body: PhysicsBody, enabled: boolean, index?: number): void {
    const mask = this.getEventMask(body, index);
    this.setEventMask(body, enabled ? mask | EVENT_BITS.finished : mask & ~EVENT_BITS.finished, index);
  }

  getCollisionObservable(body: PhysicsBody, index?: number): Observable<IPhysicsCollisionEvent> {
    return this.events.observableOf(recordOf(body, index));
  }

  getCollisionEndedObservable(body: PhysicsBody, index?: number): Observable<IBasePhysicsCollisionEvent> {
    return this.events.endedObservableOf(recordOf(body, index));
  }

  /** As on Havok, a force is the impulse that it would give in `getTimeStep()`. */
  private push(record: BodyRecord, force: Vec3, torque: Vec3): void {
    const { drives } = this.bodies;
    const dt = this.getTimeStep();
    if (this.holdsForces) drives.holdForce(record, force, torque);
    else drives.applyImpulse(record, vec3.scale(force, dt), vec3.scale(torque, dt));
  }
}
