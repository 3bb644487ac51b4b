import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { PhysicsShapeBox } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { BoardBody } from '../vehicles/board/board-world.js';
import { HULL } from '../vehicles/board/hull.js';
import type { Placement } from '../vehicles/board/respawn.js';
import * as mat3 from '../core/math/mat3.js';
import type { Mat3 } from '../core/math/mat3.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { HostBody } from './host-body.js';
import type { HostPhysics } from './host-physics.js';
import { fromQuaternion, fromVector3, toVector3 } from './vectors.js';

export interface HullOptions extends Placement {
  readonly velocity: Vec3;
  readonly size: Vec3;
  readonly mass: number;
  readonly layer: number;
  readonly mask: number;
}

const hulls = new WeakMap<PhysicsBody, HullBody>();

/** The board whose body this is, if any. */
export function hullOf(body: PhysicsBody): HullBody | undefined {
  return hulls.get(body);
}

/** The board's own body in the host's scene. Its node holds its pose, so the host may move it like any other. */
export class HullBody extends HostBody implements BoardBody {
  readonly node: TransformNode;
  readonly layer: number;
  readonly mask: number;
  private readonly shape: PhysicsShapeBox;
  /** While the node shows a pose between two steps: that pose, and the body's own. */
  private drawing: { readonly shown: Placement; readonly actual: Placement } | null = null;

  constructor({ scene }: HostPhysics, { position, rotation, velocity, size, mass, layer, mask }: HullOptions) {
    const node = new TransformNode(HULL.name, scene);
    node.position = toVector3(position);
    node.rotationQuaternion = new Quaternion(...rotation);
    node.computeWorldMatrix(true);
    const body = new PhysicsBody(node, PhysicsMotionType.DYNAMIC, false, scene);
    super(0, body);
    this.node = node;
    this.layer = layer;
    this.mask = mask;
    this.shape = new PhysicsShapeBox(Vector3.Zero(), Quaternion.Identity(), toVector3(size), scene);
    this.shape.filterMembershipMask = layer;
    this.shape.filterCollideMask = mask;
    this.shape.material = { friction: HULL.friction, restitution: HULL.restitution };
    body.shape = this.shape;
    body.setMassProperties({ mass });
    body.setGravityFactor(HULL.gravityScale);
    body.setLinearDamping(0);
    body.setAngularDamping(0);
    body.disablePreStep = false;
    hulls.set(body, this);
    this.setVelocity(velocity);
  }

  get position(): Vec3 {
    const position = fromVector3(this.node.position);
    return this.drawing?.shown.position.every((part, i) => part === position[i])
      ? this.drawing.actual.position
      : position;
  }

  get rotation(): Quat {
    const rotation = fromQuaternion(this.node.rotationQuaternion ?? this.node.rotation.toQuaternion());
    const untouched = this.drawing?.shown.rotation.every((part, i) => part === rotation[i]);
    return untouched && this.drawing ? this.drawing.actual.rotation : quat.normalize(rotation);
  }

  /**
   * Puts the node at `shown` until `showActual` or `setPose`. The body keeps its own pose, unless the host then moves
   * the node.
   */
  show(shown: Placement): void {
    const actual = { position: this.position, rotation: this.rotation };
    this.setPose(shown.position, shown.rotation);
    this.drawing = { shown, actual };
  }

  showActual(): void {
    if (this.drawing) this.setPose(this.position, this.rotation);
  }

  /** Babylon gives it for a unit of mass, along its principal axes. */
  get inertia(): Mat3 {
    const { mass = 0, inertia, inertiaOrientation } = this.body.getMassProperties();
    const principal = mat3.diagonal(vec3.scale(inertia ? fromVector3(inertia) : vec3.ZERO, mass));
    return inertiaOrientation ? mat3.rotateTensor(principal, fromQuaternion(inertiaOrientation)) : principal;
  }

  setPose(position: Vec3, rotation: Quat): void {
    this.drawing = null;
    this.node.position.set(...position);
    this.node.rotationQuaternion = new Quaternion(...rotation);
  }

  setVelocity(velocity: Vec3): void {
    this.body.setLinearVelocity(toVector3(velocity));
  }

  setAngularVelocity(angularVelocity: Vec3): void {
    this.body.setAngularVelocity(toVector3(angularVelocity));
  }

  /**
   * Babylon's own call needs a point, and any gap between that and the plugin's centre of mass would spin the board.
   */
  override applyImpulse(impulse: Vec3): void {
    this.setVelocity(vec3.addScaled(this.velocity, impulse, 1 / this.mass));
  }

  applyAngularImpulse(impulse: Vec3): void {
    this.body.applyAngularImpulse(toVector3(impulse));
  }

  dispose(): void {
    this.body.dispose();
    this.shape.dispose();
    if (!this.node.isDisposed()) this.node.dispose();
  }
}
