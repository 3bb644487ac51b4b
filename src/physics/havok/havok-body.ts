import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { HP_BodyId } from '@babylonjs/havok';
import * as mat3 from '../../core/math/mat3.js';
import type { Mat3 } from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { inverseInertia } from '../mass-properties.js';
import { partMaterial } from '../part-settings.js';
import { sameData } from '../same-data.js';
import type { SolverBody } from '../solver.js';
import type { BodyDefinition, BodyProperties, SavedBody } from '../world.js';
import type { BodyOwner, Load } from './body-owner.js';
import { MOTION_TYPES, sendDefinition, sendMotionProperties } from './havok-settings.js';
import { HavokShape } from './havok-shape.js';
import type { HavokStage } from './havok-stage.js';

/** In metres or radians a step. Havok's test for rest can be fooled from a quarter of a metre, and from half a turn. */
const FAST_TRAVEL = 0.2;

/**
 * A `PhysicsBody` on a named node. The state is read from Havok at most once a
 * step, and impulses add up here and reach Havok as one velocity.
 */
export class HavokBody implements SolverBody {
  definition: BodyDefinition;
  shape: HavokShape;
  readonly handle: HP_BodyId;
  readonly physics: PhysicsBody;
  load: Load | null = null;
  /** The last of Havok's steps in which the body is known to have been awake, moved or taken out. */
  awakeIn = 0;

  private readonly node: TransformNode;
  private inverseInertia: Mat3;
  private properties: BodyProperties;
  private pose: readonly [position: Vec3, rotation: Quat];
  private linear: Vec3;
  private angular: Vec3;
  /** The steps after which `pose`, and `linear` with `angular`, were right. */
  private poseStep: number;
  private velocityStep: number;
  private velocityUnsent = false;
  /** The step after which it was given a pose that Havok's broad phase has not seen. */
  private movedIn = -1;
  /** Whether the node shows where the body fell asleep. */
  private nodeRests = false;

  constructor(
    private readonly stage: HavokStage,
    private readonly owner: BodyOwner<HavokBody>,
    saved: SavedBody,
  ) {
    const { definition } = saved;
    this.definition = definition;
    this.properties = saved.properties;
    this.pose = [saved.position, saved.rotation];
    this.linear = saved.velocity;
    this.angular = saved.angularVelocity;
    this.poseStep = this.velocityStep = stage.steps;
    this.inverseInertia = this.dynamic ? inverseInertia(definition.inertia) : definition.inertia;
    this.shape = this.buildShape();

    this.node = stage.sharedNode ?? new TransformNode(definition.name, stage.scene);
    this.placeNode();
    this.node.computeWorldMatrix(true);
    this.physics = new PhysicsBody(this.node, MOTION_TYPES[definition.motion], false, stage.scene);
    this.physics.disableSync = true;
    this.handle = this.physics._pluginData?.hpBodyId;
    if (!this.handle) throw new Error('this version of @babylonjs/core keeps no hpBodyId on a PhysicsBody');
    // Babylon takes the pose from the node's matrix, which rounds the rotation and may change its sign.
    this.sendPose();
    this.physics.shape = this.shape.root;
    if (definition.motion !== 'static') sendDefinition(stage, this.physics, definition, saved.properties);
    if (definition.motion !== 'static') this.setVelocities(saved.velocity, saved.angularVelocity);
    if (stage.sharedNode) this.node.onDisposeObservable.clear();
    else this.node.onDisposeObservable.add(() => this.owner.removed(this));
  }

  get dynamic(): boolean {
    return this.definition.motion === 'dynamic';
  }

  get position(): Vec3 {
    const position = this.currentPose()[0];
    return [position[0], position[1], position[2]];
  }

  get rotation(): Quat {
    const rotation = this.currentPose()[1];
    return [rotation[0], rotation[1], rotation[2], rotation[3]];
  }

  get velocity(): Vec3 {
    this.readVelocities();
    return [this.linear[0], this.linear[1], this.linear[2]];
  }

  get angularVelocity(): Vec3 {
    this.readVelocities();
    return [this.angular[0], this.angular[1], this.angular[2]];
  }

  get sleeping(): boolean {
    return this.dynamic && this.idle;
  }

  /** Whether Havok will leave the body out of its next step, unless something strikes it. */
  get idle(): boolean {
    return (this.gone || (!this.velocityUnsent && !this.load)) && this.inactive;
  }

  /** Whether Havok is leaving the body out of its steps, and so reports none of its contacts. */
  get inactive(): boolean {
    if (this.definition.motion === 'static' || this.gone) return true;
    return this.stage.calls.isInactive(this.handle);
  }

  /** Also true when the node was disposed from outside, by the Inspector or with its scene. */
  get gone(): boolean {
    return this.physics.isDisposed;
  }

  setPose(position: Vec3, rotation: Quat): void {
    this.owner.leaving(this);
    this.readVelocities();
    this.pose = [position, rotation];
    this.poseStep = this.stage.steps;
    this.placeNode();
    if (this.gone) return;
    this.markAwake();
    this.sendPose();
    if (this.definition.motion !== 'static') this.setVelocities(this.linear, this.angular);
    this.movedIn = this.stage.steps;
    this.owner.moved(this);
  }

  /**
   * Havok's broad phase learns of a new pose only in the next step, or when the body enters the world. Entering costs
   * it its contacts, and new ones have no friction for a step, so this waits until something cannot do without.
   */
  catchUpWithPose(): void {
    if (this.movedIn === this.stage.steps) this.reenter();
  }

  setVelocities(velocity: Vec3, angularVelocity: Vec3): void {
    this.linear = velocity;
    this.angular = angularVelocity;
    this.velocityStep = this.stage.steps;
    this.velocityUnsent = true;
    this.owner.changed(this);
  }

  setProperties(properties: BodyProperties): void {
    if (this.gone) return;
    const isNewMaterial = !sameData(partMaterial({}, properties), partMaterial({}, this.properties));
    this.properties = properties;
    if (this.dynamic) sendMotionProperties(this.physics, properties);
    if (isNewMaterial) {
      this.owner.leaving(this);
      this.shape.setMaterial(properties);
      // Contacts that exist keep the material they began with.
      this.reenter();
    }
    this.wake();
  }

  redefine(definition: BodyDefinition): void {
    if (this.gone) return;
    this.markAwake();
    this.owner.changing(this);
    this.currentPose();
    this.readVelocities();
    const [old, oldShape] = [this.definition, this.shape];
    this.definition = definition;
    this.poseStep = this.velocityStep = this.stage.steps;
    this.inverseInertia = this.dynamic ? inverseInertia(definition.inertia) : definition.inertia;
    if (!this.dynamic) this.load = null;
    if (definition.motion === 'static') {
      this.linear = this.angular = vec3.ZERO;
      this.velocityUnsent = false;
    }
    if (definition.shape === old.shape) this.shape.setFilter(definition);
    else this.shape = this.buildShape();
    this.physics.shape = this.shape.root;
    if (this.shape !== oldShape) oldShape.dispose();
    this.physics.setMotionType(MOTION_TYPES[definition.motion]);
    sendDefinition(this.stage, this.physics, definition, this.properties);
    this.reenter();
  }

  setSleeping(sleeping: boolean): void {
    if (!sleeping) return this.wake();
    this.setVelocities(vec3.ZERO, vec3.ZERO);
    this.putToSleep();
  }

  readPose(out: Float32Array | Float64Array, at: number): void {
    const pose = this.currentPose();
    out.set(pose[0], at);
    out.set(pose[1], at + 3);
  }

  addImpulse(linear: Vec3, angular: Vec3): void {
    this.readVelocities();
    const rotation = this.currentPose()[1];
    const spin = quat.rotate(rotation, mat3.apply(this.inverseInertia, quat.unrotate(rotation, angular)));
    this.setVelocities(vec3.addScaled(this.linear, linear, 1 / this.definition.mass), vec3.add(this.angular, spin));
  }

  addForce(force: Vec3, torque: Vec3): void {
    const { load } = this;
    this.load = load
      ? { force: vec3.add(load.force, force), torque: vec3.add(load.torque, torque) }
      : { force, torque };
    this.owner.changed(this);
  }

  /** Gives the body the impulse that its load delivers in `seconds`. */
  applyLoad(seconds: number): void {
    if (this.load) this.addImpulse(vec3.scale(this.load.force, seconds), vec3.scale(this.load.torque, seconds));
  }

  /** After a step, in place of Babylon's own, which reads every body again whether it moved or not. */
  syncNode(): void {
    const { inactive } = this;
    if (inactive && this.nodeRests) return;
    this.nodeRests = inactive;
    if (this.node.parent) return this.stage.plugin.sync(this.physics);
    this.currentPose();
    this.placeNode();
  }

  sendVelocities(): void {
    if (!this.velocityUnsent || this.gone) return;
    this.velocityUnsent = false;
    this.wake();
    this.stage.calls.setVelocities(this.handle, this.linear, this.angular);
  }

  wake(): void {
    if (this.definition.motion === 'static' || this.gone) return;
    this.markAwake();
    this.activate();
  }

  /**
   * Havok finds rest by comparing poses four steps apart, and keeps only a position's fraction of a metre. So a body that
   * covers whole metres or whole turns in that time seems to lie still, and so does a kinematic one that turns slowly.
   * This starts the count toward sleep afresh for such a body.
   */
  keepMoving(): void {
    if (this.inactive) return;
    this.readVelocities();
    const travel = Math.max(vec3.length(this.linear), vec3.length(this.angular)) * this.stage.dt;
    if (travel > (this.dynamic ? FAST_TRAVEL : 0)) this.activate();
  }

  putToSleep(): void {
    this.catchUpWithPose();
    this.sendVelocities();
    if (this.gone) return;
    this.owner.forcedAsleep(this);
    this.awakeIn = this.stage.steps;
    this.stage.havok.HP_Body_SetActivationState(this.handle, this.stage.havok.ActivationState.INACTIVE);
  }

  remove(): void {
    this.markAwake();
    this.owner.leaving(this);
    if (this.node !== this.stage.sharedNode) return this.node.dispose();
    this.physics.dispose();
    this.owner.removed(this);
  }

  /** Frees what disposing of the node does not. */
  releaseShape(): void {
    this.awakeIn = Infinity;
    this.shape.dispose();
  }

  private activate(): void {
    const { havok } = this.stage;
    havok.HP_Body_SetActivationState(this.handle, havok.ActivationState.ACTIVE);
  }

  private markAwake(): void {
    this.owner.disturbing();
    this.awakeIn = this.stage.steps + 1;
  }

  private buildShape(): HavokShape {
    const shape = new HavokShape(this.definition.shape, this.stage.scene);
    shape.setFilter(this.definition);
    shape.setMaterial(this.properties);
    return shape;
  }

  private reenter(): void {
    this.movedIn = -1;
    if (this.gone) return;
    const { havok, world } = this.stage;
    this.markAwake();
    this.readVelocities();
    this.currentPose();
    havok.HP_World_RemoveBody(world, this.handle);
    this.sendPose();
    havok.HP_World_AddBody(world, this.handle, false);
    if (this.definition.motion !== 'static') this.setVelocities(this.linear, this.angular);
    this.owner.reentered(this);
  }

  private sendPose(): void {
    this.stage.havok.HP_Body_SetQTransform(this.handle, [[...this.pose[0]], [...this.pose[1]]]);
  }

  private placeNode(): void {
    this.node.position.fromArray(this.pose[0]);
    (this.node.rotationQuaternion ??= new Quaternion()).set(...this.pose[1]);
  }

  private currentPose(): readonly [position: Vec3, rotation: Quat] {
    if (this.isStale(this.poseStep)) {
      this.pose = this.stage.calls.pose(this.handle);
      this.poseStep = this.stage.steps;
    }
    return this.pose;
  }

  private readVelocities(): void {
    if (!this.isStale(this.velocityStep)) return;
    this.linear = this.stage.calls.velocity(this.handle);
    this.angular = this.stage.calls.angularVelocity(this.handle);
    this.velocityStep = this.stage.steps;
  }

  private isStale(step: number): boolean {
    return step !== this.stage.steps && this.definition.motion !== 'static' && !this.gone;
  }
}
