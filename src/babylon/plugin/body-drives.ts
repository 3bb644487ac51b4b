/** Moves bodies as `HavokPlugin` does: targets, velocities, impulses, forces and speed limits. */
import { cos } from '../../core/math/elementary.js';
import { toWorld } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Body, Pose } from '../../physics/world.js';
import type { BodyRecord } from './body-record.js';
import { LEAST_PUSH, pressOnContacts } from './pressing.js';
import { endTows, startTows } from './towing.js';
import type { Tow } from './towing.js';
import type { WorldLink } from './world-link.js';

/** What a body is owed before coming steps. Plain data that never changes, so that a snapshot can hold it. */
export interface Drive {
  /** Where it is to be when the frame's steps are done. It keeps the velocity of that move. */
  readonly target?: Pose;
  /** Of an animated body whose centre of mass is off its origin. The world would turn it about the origin. */
  readonly centerVelocity?: Vec3;
  /** Given between fixed steps, and held through all those of the frame. */
  readonly force?: { readonly linear: Vec3; readonly angular: Vec3; readonly isFromEarlierFrame?: boolean };
  readonly startsAsleep?: boolean;
  /** The velocity that the last step left it, if another has been set since. */
  readonly overwritten?: Vec3;
  /** Whether it was pressed on a contact in the last step. */
  readonly isPressed?: boolean;
  /** Where the last step left it, if it has been teleported since. */
  readonly leftFrom?: Pose;
}

/** A body that moves by less than this share of its limit in a step is under the limit at the end of it. */
const NEAR_LIMIT = 0.9;

/** As a share. An absolute position has single precision, and a push at the centre must not turn a body by that. */
const POSITION_ROUNDING = 2e-7;

export class BodyDrives {
  readonly drives = new Map<BodyRecord, Drive>();
  private tows: readonly Tow[] = [];

  constructor(private readonly link: WorldLink) {}

  change(record: BodyRecord, changes: Drive): void {
    const drive = Object.assign({}, this.drives.get(record), changes);
    if (isOwed(drive)) this.drives.set(record, drive);
    else this.drives.delete(record);
  }

  /** Of the centre of mass. */
  velocityOf(record: BodyRecord): Vec3 {
    return record.settings.absence?.velocity ?? this.drives.get(record)?.centerVelocity ?? record.body.velocity;
  }

  spinOf(record: BodyRecord): Vec3 {
    return (record.settings.absence ?? record.body).angularVelocity;
  }

  isAsleep(record: BodyRecord): boolean {
    return record.body.sleeping || Boolean(this.drives.get(record)?.startsAsleep);
  }

  /** As on Havok, a static body takes no notice, and a sleeping one that is stopped sleeps on. */
  setVelocities(record: BodyRecord, velocity: Vec3 | null, spin: Vec3 | null): void {
    const { body, motion } = record;
    const { absence } = record.settings;
    if (absence)
      record.change({
        absence: { velocity: velocity ?? absence.velocity, angularVelocity: spin ?? absence.angularVelocity },
      });
    if (motion === 'static') return;
    if (this.isAsleep(record) && vec3.length(velocity ?? vec3.ZERO) + vec3.length(spin ?? vec3.ZERO) === 0) return;
    const linear = velocity && limited(velocity, this.link.maxSpeed);
    const isOffCenter = motion === 'kinematic' && vec3.length(record.centerOfMass) > 0;
    if (isOffCenter || this.drives.has(record)) {
      this.change(record, {
        centerVelocity: isOffCenter ? (linear ?? this.velocityOf(record)) : undefined,
        startsAsleep: false,
      });
    }
    if (linear && motion === 'dynamic' && vec3.distance(linear, body.velocity) > LEAST_PUSH)
      this.change(record, { overwritten: this.drives.get(record)?.overwritten ?? body.velocity });
    if (linear) body.setVelocity(linear);
    if (spin) body.setAngularVelocity(limited(spin, this.link.maxSpin));
  }

  applyImpulse(record: BodyRecord, linear: Vec3, angular: Vec3): void {
    const { body } = record;
    if (this.drives.has(record)) this.change(record, { startsAsleep: false });
    body.applyImpulse(linear);
    if (vec3.length(angular) > 0) body.applyAngularImpulse(angular);
    this.limitSpeeds(body);
  }

  /** Forces of one frame add up. Those of a frame that took no step give way to the next frame's. */
  holdForce(record: BodyRecord, linear: Vec3, angular: Vec3): void {
    const held = this.drives.get(record)?.force;
    const force =
      held && !held.isFromEarlierFrame
        ? { linear: vec3.add(held.linear, linear), angular: vec3.add(held.angular, angular) }
        : { linear, angular };
    this.change(record, { force });
  }

  /** The moment of a vector that acts at a point. The point is taken to lie on the body as that is drawn. */
  momentOf(record: BodyRecord, vector: Vec3, point: Vec3): Vec3 {
    const { body } = record;
    const pose = this.link.poses.drawn(record.slot);
    const arm = quat.rotate([pose[3], pose[4], pose[5], pose[6]], body.centerOfMass);
    const center = vec3.add([pose[0], pose[1], pose[2]], arm);
    const lever = vec3.sub(point, center);
    return vec3.length(lever) > POSITION_ROUNDING * vec3.length(center) ? vec3.cross(lever, vector) : vec3.ZERO;
  }

  /** Comes before a teleport, in case the body is a handle that tows another. */
  leaving(record: BodyRecord): void {
    if (record.motion === 'dynamic' || this.link.world.joints.length === 0 || this.drives.get(record)?.leftFrom) return;
    const { position, rotation } = record.body;
    this.change(record, { leftFrom: { position, rotation } });
  }

  /** `stepsLeft` counts this one, and those of the frame that follow it. */
  beforeStep(dt: number, stepsLeft: number): void {
    const teleported = new Map<Body, Pose>();
    for (const [record, drive] of this.drives) {
      const { target, centerVelocity, force, startsAsleep, overwritten, isPressed, leftFrom } = drive;
      if (leftFrom) teleported.set(record.body, leftFrom);
      if (startsAsleep) record.body.setSleeping(true);
      if (overwritten ?? isPressed) {
        const presses =
          overwritten && pressOnContacts(this.link.world, record.body, isPressed ? null : overwritten, dt);
        this.change(record, { overwritten: undefined, isPressed: presses });
      }
      if (force) this.applyImpulse(record, vec3.scale(force.linear, dt), vec3.scale(force.angular, dt));
      if (target) this.aimAt(record, target, dt * stepsLeft);
      else if (centerVelocity) this.turnAboutCenter(record, centerVelocity, dt);
      if (startsAsleep || leftFrom || (target && stepsLeft === 1))
        this.change(record, { startsAsleep: false, leftFrom: undefined, target: stepsLeft > 1 ? target : undefined });
    }
    this.tows = startTows(this.link.world, teleported, dt, this.link.maxSpeed);
  }

  /** Reading a velocity costs more than the rest of following a body, so only one that has gone far is looked at. */
  afterStep(dt: number): void {
    endTows(this.tows);
    this.tows = [];
    const far = NEAR_LIMIT * this.link.maxSpeed * dt;
    const farTurned = cos(Math.min(1, (NEAR_LIMIT * this.link.maxSpin * dt) / 2));
    for (const body of this.link.poses.follow(far, farTurned)) this.limitSpeeds(body);
  }

  endFrame(steps: number): void {
    for (const [record, { force }] of this.drives) {
      if (force) this.change(record, { force: steps > 0 ? undefined : { ...force, isFromEarlierFrame: true } });
    }
  }

  private limitSpeeds(body: Body): void {
    if (body.motion !== 'dynamic') return;
    const { velocity, angularVelocity } = body;
    const { maxSpeed, maxSpin } = this.link;
    if (vec3.length(velocity) > maxSpeed) body.setVelocity(limited(velocity, maxSpeed));
    if (vec3.length(angularVelocity) > maxSpin) body.setAngularVelocity(limited(angularVelocity, maxSpin));
  }

  private aimAt(record: BodyRecord, target: Pose, seconds: number): void {
    const { body } = record;
    if (body.motion === 'static') return;
    const from = { position: body.position, rotation: body.rotation };
    const center = record.centerOfMass;
    const isOffCenter = vec3.length(center) > 0;
    const isAnimated = body.motion === 'kinematic';
    const ofOrigin = paceOf(from.position, target.position, seconds);
    const ofCenter = isOffCenter ? paceOf(toWorld(from, center), toWorld(target, center), seconds) : ofOrigin;
    const centerVelocity = isAnimated && isOffCenter ? ofCenter : undefined;
    if (centerVelocity ?? this.drives.get(record)?.centerVelocity) this.change(record, { centerVelocity });
    const turn = quat.turnBetween(from.rotation, target.rotation);
    body.setVelocity(limited(isAnimated ? ofOrigin : ofCenter, this.link.maxSpeed));
    body.setAngularVelocity(limited(vec3.scale(turn, 1 / seconds), this.link.maxSpin));
  }

  private turnAboutCenter(record: BodyRecord, centerVelocity: Vec3, dt: number): void {
    const { body } = record;
    if (body.motion !== 'kinematic') {
      if (body.motion === 'dynamic') body.setVelocity(centerVelocity);
      return this.change(record, { centerVelocity: undefined });
    }
    const arm = quat.rotate(body.rotation, record.centerOfMass);
    const swept = vec3.sub(quat.rotate(quat.fromRotationVector(vec3.scale(body.angularVelocity, dt)), arm), arm);
    body.setVelocity(vec3.addScaled(centerVelocity, swept, -1 / dt));
  }
}

function isOwed({ target, centerVelocity, force, startsAsleep, overwritten, isPressed, leftFrom }: Drive): boolean {
  return Boolean(target ?? centerVelocity ?? force ?? overwritten ?? leftFrom ?? (startsAsleep || isPressed));
}

function paceOf(from: Vec3, to: Vec3, seconds: number): Vec3 {
  return [(to[0] - from[0]) / seconds, (to[1] - from[1]) / seconds, (to[2] - from[2]) / seconds];
}

function limited(vector: Vec3, most: number): Vec3 {
  const length = vec3.length(vector);
  return length > most ? vec3.scale(vector, most / length) : vector;
}
