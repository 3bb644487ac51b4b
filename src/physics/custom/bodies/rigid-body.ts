import type { Quat } from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { SolverBody } from '../../solver.js';
import type { BodyDefinition, BodyProperties, SavedBody } from '../../world.js';
import { Frame } from '../geometry/frame.js';
import { Vector } from '../geometry/vector.js';
import type { Simulation } from '../simulation.js';
import { Row } from './body-table.js';
import { Damping } from './damping.js';
import { isIsotropic, localTensors, Tensor, writeInverseInertia } from './inertia.js';
import { Part } from './part.js';
import { childrenOf } from './piece.js';

const NO_TENSORS = new Float64Array(12);
const scratch = new Vector();

/** What is known of a body apart from its row of numbers, and the calls that change it between steps. */
export class RigidBody implements SolverBody {
  readonly id: number;
  /** Where its row starts in the body table. */
  readonly at: number;
  readonly isDynamic: boolean;
  /** A dynamic sphere about its own centre of mass, whose contacts take a shorter path. */
  readonly isBall: boolean;
  sleeping = false;
  /** A kinematic body with some velocity. */
  isDriven = false;
  /** How far it is expected to move in this step. */
  readonly motion = new Vector();
  readonly parts: readonly Part[];
  properties: BodyProperties;
  damping: Damping | null = null;
  /** The contacts that it owns lie here in the table of the last step, unless it has `keptContacts`. */
  contactsFrom = 0;
  contactsTo = 0;
  keptContacts: Float64Array | null = null;
  /** One of this step's contacts is with a mesh. */
  touchesMesh = false;
  readonly frame = new Frame();
  readonly definition: BodyDefinition;
  readonly tumbles: boolean;
  readonly tensors: Float64Array;
  /** In its own frame, or null if that is the origin. */
  readonly centerOfMass: Vector | null;
  /** Of a sphere about the centre of mass that holds it. */
  readonly outerRadius: number = 0;
  /** The bodies that fell asleep with it, and wake with it. */
  island: RigidBody[] | null = null;
  isStill = false;

  constructor(
    private readonly simulation: Simulation,
    saved: SavedBody,
  ) {
    const { id, shape, motion, mass, inertia, centerOfMass } = saved.definition;
    this.id = id;
    this.at = simulation.table.claim();
    this.definition = saved.definition;
    this.properties = saved.properties;
    this.isDynamic = motion === 'dynamic';
    this.isBall = this.isDynamic && shape.type === 'sphere';
    this.tumbles = this.isDynamic && !isIsotropic(inertia);
    this.tensors = this.isDynamic ? localTensors(inertia) : NO_TENSORS;
    this.centerOfMass = vec3.length(centerOfMass) > 0 ? new Vector().from(centerOfMass) : null;
    this.parts = childrenOf(shape).map((placement, child) => new Part(this, child, placement));
    this.outerRadius = this.parts.reduce((most, part) => Math.max(most, part.swing + part.convex.radius), 0);

    const { data } = simulation.table;
    data[this.at + Row.InverseMass] = this.isDynamic ? 1 / mass : 0;
    data.set(this.tensors.subarray(Tensor.Inverse), this.at + Row.InverseInertia);
    data[this.at + Row.Id] = id;
    data[this.at + Row.Radius] = this.isBall ? this.parts[0].convex.radius : 0;
    data[this.at + Row.InnerRadius] = this.parts.reduce((least, part) => Math.min(least, part.innerRadius), Infinity);
    this.writeMaterial();
    this.writePose(saved.position, saved.rotation);
    simulation.add(this);
    if (motion !== 'static') this.setVelocities(saved.velocity, saved.angularVelocity);
  }

  get position(): Vec3 {
    return this.read(Row.Origin);
  }

  get rotation(): Quat {
    const { data } = this.simulation.table;
    const at = this.at + Row.Rotation;
    return [data[at], data[at + 1], data[at + 2], data[at + 3]];
  }

  get velocity(): Vec3 {
    return this.read(Row.Velocity);
  }

  get angularVelocity(): Vec3 {
    return this.read(Row.Spin);
  }

  setPose(position: Vec3, rotation: Quat): void {
    this.simulation.disturb(this);
    this.writePose(position, rotation);
    this.forgetContacts();
    this.simulation.settle(this);
    this.simulation.disturb(this);
  }

  setVelocities(velocity: Vec3, angularVelocity: Vec3): void {
    const { data } = this.simulation.table;
    scratch.from(velocity).write(data, this.at + Row.Velocity);
    scratch.from(angularVelocity).write(data, this.at + Row.Spin);
    if (this.isDynamic) this.simulation.wake(this);
    else this.simulation.setDriven(this, vec3.length(velocity) + vec3.length(angularVelocity) > 0);
  }

  setProperties(properties: BodyProperties): void {
    this.properties = properties;
    this.writeMaterial();
    for (const part of this.parts) this.simulation.broadPhase.describe(part);
    this.simulation.disturb(this);
  }

  redefine(): never {
    throw new Error('our solver cannot redefine a body yet');
  }

  setSleeping(): never {
    throw new Error('our solver cannot set sleeping yet');
  }

  readPose(out: Float32Array | Float64Array, at: number): void {
    out.set([...this.position, ...this.rotation], at);
  }

  addImpulse(linear: Vec3, angular: Vec3): void {
    const { data } = this.simulation.table;
    scratch.from(linear).scale(data[this.at + Row.InverseMass]);
    scratch.addTo(data, this.at + Row.Velocity);
    scratch.from(angular).transform(data, this.at + Row.InverseInertia);
    scratch.addTo(data, this.at + Row.Spin);
    this.simulation.wake(this);
  }

  addForce(force: Vec3, torque: Vec3): void {
    const { data } = this.simulation.table;
    scratch.from(force).addTo(data, this.at + Row.Force);
    scratch.from(torque).addTo(data, this.at + Row.Torque);
    this.simulation.wake(this);
  }

  remove(): void {
    this.simulation.remove(this);
  }

  /** Whether the layers of each are in the other's mask. */
  meets(other: RigidBody): boolean {
    const { layer, mask } = this.definition;
    return (layer & other.definition.mask) !== 0 && (mask & other.definition.layer) !== 0;
  }

  /** Brings the frame, the parts and the inverse inertia into line with the row's origin and rotation. */
  follow(): void {
    const { data } = this.simulation.table;
    const { at, frame, parts } = this;
    frame.origin.read(data, at + Row.Origin);
    if (!this.isBall) frame.setRotation(data, at + Row.Rotation);
    if (this.tumbles) writeInverseInertia(this.tensors, frame, data, at + Row.InverseInertia);
    for (let i = 0; i < parts.length; i++) parts[i].follow();
  }

  forgetContacts(): void {
    this.contactsFrom = this.contactsTo = 0;
    this.keptContacts = null;
    this.simulation.table.data.fill(0, this.at + Row.Supported, this.at + Row.FacetTime + 1);
  }

  private read(field: Row): Vec3 {
    return scratch.read(this.simulation.table.data, this.at + field).toVec3();
  }

  private writeMaterial(): void {
    const { data } = this.simulation.table;
    this.damping = Damping.of(this.properties);
    data[this.at + Row.Friction] = this.properties.friction;
    data[this.at + Row.Restitution] = this.properties.restitution;
  }

  private writePose(position: Vec3, rotation: Quat): void {
    const { data } = this.simulation.table;
    data.set(position, this.at + Row.Origin);
    data.set(rotation, this.at + Row.Rotation);
    this.follow();
    const center = this.centerOfMass ? this.frame.toWorld(scratch.copy(this.centerOfMass)) : this.frame.origin;
    center.write(data, this.at + Row.Center);
  }
}
