import { PhysicsActivationControl, PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { InputError } from '../../core/input-error.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { sameData } from '../../physics/same-data.js';
import { checkShape } from '../../physics/shape-checks.js';
import type { Body, BodyState, Motion, Pose } from '../../physics/world.js';
import { massOptions, UNIT_MASS } from './shape-mass.js';
import type { BodyMass } from './shape-mass.js';
import { DEFAULT_PART } from './shape-record.js';
import type { ShapeRecord } from './shape-record.js';
import type { WorldLink } from './world-link.js';

/** Plain data that never changes, so that a snapshot can hold it. */
export interface BodySettings {
  readonly motion: PhysicsMotionType;
  /** The key of its shape, or 0. */
  readonly shape: number;
  /** What is left out comes from the shape. */
  readonly mass: Partial<BodyMass>;
  readonly linearDamping: number;
  readonly angularDamping: number;
  readonly gravityFactor: number;
  readonly activation: PhysicsActivationControl;
  readonly eventMask: number;
  /** While it is switched off: how it will move when it is back. Meanwhile the world has it static, and with no shape. */
  readonly absence: Pick<BodyState, 'velocity' | 'angularVelocity'> | null;
}

/** Havok's. */
export const DEFAULT_SETTINGS: BodySettings = {
  motion: PhysicsMotionType.STATIC,
  shape: 0,
  mass: {},
  linearDamping: 0,
  angularDamping: 0.1,
  gravityFactor: 1,
  activation: PhysicsActivationControl.SIMULATION_CONTROLLED,
  eventMask: 0,
  absence: null,
};

const NO_SHAPE = checkShape('shape', { type: 'compound', children: [] });
const records = new WeakMap<Body, BodyRecord>();

/** What the plugin knows of a `PhysicsBody`, or of one of its thin instances. */
export class BodyRecord {
  readonly key: number;
  /** Its place in the table of poses. */
  readonly slot: number;
  shape: ShapeRecord | null = null;
  isDisposed = false;
  /** Of a thin instance's matrix, unless it is 1. */
  scale: Vec3 | null = null;
  /** Whether it has been teleported or has had another motion, so that even as a static body it may be put back. */
  wasMoved = false;
  private inWorld: Body | null = null;

  constructor(
    private readonly link: WorldLink,
    readonly physics: PhysicsBody,
    readonly index: number,
    public settings: BodySettings,
    /** What it enters the world with. */
    private start: Pose & Partial<BodyState>,
  ) {
    this.key = link.nextKey();
    this.slot = link.poses.add(start);
    link.pendingBodies.add(this);
  }

  /** Undefined for a body that was added to the world directly. */
  static of(body: Body): BodyRecord | undefined {
    return records.get(body);
  }

  /** The world's body, with all changes made. */
  get body(): Body {
    this.link.pendingBodies.flush();
    if (this.inWorld && !this.isDisposed) return this.inWorld;
    throw new InputError(`the physics body of "${this.name}" has been disposed of`);
  }

  get name(): string {
    const name = this.physics.transformNode?.name ?? 'a node';
    return this.physics.numInstances > 0 ? `${name} ${this.index}` : name;
  }

  /** Havok treats a body that is always inactive as one that nothing can move. */
  get motion(): Motion {
    const { motion, activation, absence } = this.settings;
    if (absence || motion === PhysicsMotionType.STATIC) return 'static';
    if (activation === PhysicsActivationControl.ALWAYS_INACTIVE) return 'static';
    return motion === PhysicsMotionType.DYNAMIC ? 'dynamic' : 'kinematic';
  }

  get mass(): BodyMass {
    return { ...(this.shape?.mass ?? UNIT_MASS), ...this.settings.mass };
  }

  get centerOfMass(): Vec3 {
    return this.settings.mass.centerOfMass ?? this.shape?.mass.centerOfMass ?? UNIT_MASS.centerOfMass;
  }

  /** How a body is named to the functions of `_hknp`. */
  get hpBodyId(): readonly [BodyRecord] {
    return [this];
  }

  change(changes: Partial<BodySettings>): void {
    const settings = { ...this.settings, ...changes };
    if (sameData(settings, this.settings)) return;
    this.settings = settings;
    if (changes.eventMask === undefined) this.shapeChanged();
  }

  setShape(shape: ShapeRecord | null): void {
    if (shape !== this.shape) this.shape?.release(this);
    shape?.use(this);
    this.shape = shape;
    this.change({ shape: shape?.key ?? 0 });
  }

  shapeChanged(): void {
    if (this.isDisposed) return;
    this.link.pendingBodies.add(this);
    this.link.triggers[this.shape?.holdsTrigger && !this.settings.absence ? 'add' : 'delete'](this.key);
  }

  /** Brings the world's body into line with the settings. A change wakes a body, so only real ones are made. */
  apply(): void {
    const { layer, mask, trigger, friction, staticFriction, restitution, frictionCombine, restitutionCombine } =
      this.shape?.part ?? DEFAULT_PART;
    const { linearDamping, angularDamping, gravityFactor: gravityScale, activation } = this.settings;
    const properties = {
      friction,
      staticFriction,
      restitution,
      frictionCombine,
      restitutionCombine,
      linearDamping,
      angularDamping,
      gravityScale,
    };
    const { motion, name, inWorld: body } = this;
    const shape = this.shape && !this.settings.absence ? this.shape.shape : NO_SHAPE;
    // A level's mesh would take long to weigh, and to no purpose.
    const mass = motion === 'dynamic' ? massOptions(this.mass) : {};
    const canSleep = activation !== PhysicsActivationControl.ALWAYS_ACTIVE;
    if (!body) {
      const { position, rotation } = this.start;
      const state = motion === 'static' ? { position, rotation } : this.start;
      const options = Object.assign({ name, shape, motion, layer, mask, trigger, canSleep }, mass, properties, state);
      return this.bind(this.link.world.addBody(options));
    }
    if (motion === 'dynamic') body.setMass(mass);
    this.wasMoved ||= body.motion !== motion;
    if (body.motion !== motion) body.setMotion(motion);
    if (body.shape !== shape) body.setShape(shape);
    if (body.layer !== layer || body.mask !== mask) body.setLayers({ layer, mask });
    if (body.trigger !== trigger) body.setTrigger(trigger);
    if (body.canSleep !== canSleep) body.setCanSleep(canSleep);
    if (Object.entries(properties).some(([key, value]) => Reflect.get(body, key) !== value))
      body.setProperties(properties);
    this.link.poses.tie(this.slot, body);
    if (motion === 'static') this.settle();
  }

  bind(body: Body): void {
    if (body !== this.inWorld) records.set(body, this);
    this.inWorld = body;
    this.link.poses.tie(this.slot, body);
  }

  /** For a world that has lost the body: it enters again, with this state. */
  reenter(state: BodyState): void {
    this.start = state;
    this.inWorld = null;
    this.link.poses.tie(this.slot, null);
    this.link.pendingBodies.add(this);
  }

  /** Has it drawn where its body is, at once. */
  settle(): void {
    if (this.inWorld) this.link.poses.settle(this.slot, this.inWorld);
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.shape?.release(this);
    this.link.pendingBodies.delete(this);
    this.link.triggers.delete(this.key);
    this.link.poses.remove(this.slot);
    if (this.inWorld) this.link.world.removeBody(this.inWorld);
  }
}
