/**
 * People move a platform by its node, with `disablePreStep = false`. The plugin teleports such a body and gives it no
 * velocity, so the board works one out from where the node has been.
 */
import { PhysicsPrestepType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { interpolatePose } from '../core/math/pose.js';
import type { Pose } from '../core/math/pose.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Motion } from '../physics/world.js';
import { HostBody } from './host-body.js';
import { instanceMatrices, readInstancePose, readNodePose } from './plugin/node-poses.js';

/** In m/s and rad/s. Ground that goes faster has been put somewhere else, and leaves the board behind. */
const [MAX_SPEED, MAX_SPIN] = [100, 10];
/** As a share of a number. Single precision shifts a node by less, though nobody moves it. */
const ROUNDING = 1e-6;

export function isTeleported({ body, motion }: HostBody): boolean {
  return body.getPrestepType() === PhysicsPrestepType.TELEPORT && motion !== 'dynamic';
}

/** One that has a velocity of its own is taken at its word: a belt is held in place by its node. */
export class TeleportedGround extends HostBody {
  /** Whether it has been watched for over a frame, so that a move would have shown. */
  isKnown = false;
  private watched = 0;
  private target = this.nodePose();
  /** Where the board takes it to be after the coming step. A frame's move is shared among that frame's steps. */
  private followed = this.target;
  /** In seconds, until that is at the target. */
  private timeLeft = 0;
  private move: { readonly origin: Vec3; readonly velocity: Vec3; readonly spin: Vec3 } | null = null;
  private hasMoved = false;

  get exists(): boolean {
    return !this.body.isDisposed && this.instance < Math.max(1, this.body.numInstances);
  }

  override get motion(): Motion {
    const motion = super.motion;
    return motion === 'static' && this.hasMoved ? 'kinematic' : motion;
  }

  override get angularVelocity(): Vec3 {
    return this.move?.spin ?? super.angularVelocity;
  }

  override velocityAt(point: Vec3): Vec3 {
    const { move } = this;
    return move
      ? vec3.add(move.velocity, vec3.cross(move.spin, vec3.sub(point, move.origin)))
      : super.velocityAt(point);
  }

  /** Comes before each step. Both are in seconds. */
  follow(dt: number, frame: number): void {
    const pose = this.nodePose();
    const [way, turn] = moveBetween(this.target, pose).map(vec3.length);
    const time = Math.max(dt, frame);
    this.isKnown ||= this.watched >= time;
    this.watched += dt;
    const isDriven = vec3.length(this.velocity) + vec3.length(super.angularVelocity) > 0;
    if (isDriven || way > MAX_SPEED * time || turn > MAX_SPIN * time) {
      this.target = this.followed = pose;
      this.timeLeft = 0;
    } else if (way > ROUNDING * (1 + vec3.length(pose.position)) || turn > ROUNDING) {
      this.target = pose;
      this.timeLeft = time;
      this.hasMoved = true;
    }
    this.move = null;
    if (this.timeLeft <= 0) return;
    const from = this.followed;
    this.followed = interpolatePose(from, this.target, Math.min(1, dt / this.timeLeft));
    this.timeLeft -= dt;
    const [velocity, spin] = moveBetween(from, this.followed).map((part) => vec3.scale(part, 1 / dt));
    this.move = { origin: vec3.lerp(from.position, this.followed.position, 1 / 2), velocity, spin };
  }

  private nodePose(): Pose {
    const { transformNode: node, numInstances } = this.body;
    const matrices = numInstances > 0 ? instanceMatrices(node) : null;
    const { position, rotation } = matrices ? readInstancePose(matrices, this.instance) : readNodePose(node);
    return { position, rotation: quat.normalize(rotation) };
  }
}

function moveBetween(from: Pose, to: Pose): [way: Vec3, turn: Vec3] {
  return [vec3.sub(to.position, from.position), quat.turnBetween(from.rotation, to.rotation)];
}
