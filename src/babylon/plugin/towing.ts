/**
 * People drag and throw a body by joining it to a handle that they teleport in every frame. Havok closes the joint by
 * giving the body speed. Our solver would close it by moving the body, which could then neither swing nor be thrown. So
 * for one step the handle goes back, and travels to its new place.
 */
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Joint } from '../../physics/joint.js';
import type { Body, BodyState, Motion, Pose, World } from '../../physics/world.js';

/** A handle, and what it is again after the step. */
export interface Tow extends Pick<BodyState, 'velocity' | 'angularVelocity'> {
  readonly handle: Body;
  readonly motion: Motion;
  /** Of one that has no velocity of its own. */
  readonly rest: Pose | null;
}

/** `teleported` says where each such body was. One that has gone further than `maxSpeed` allows just arrives. */
export function startTows(world: World, teleported: ReadonlyMap<Body, Pose>, dt: number, maxSpeed: number): Tow[] {
  const tows: Tow[] = [];
  if (teleported.size === 0) return tows;
  const held = jointsByHandle(world);
  for (const [handle, from] of teleported) {
    const joints = held.get(handle) ?? [];
    const strain = strainOf(joints);
    const { motion, position, rotation, velocity, angularVelocity } = handle;
    const jump = vec3.sub(position, from.position);
    if (strain === 0 || vec3.length(jump) > maxSpeed * dt) continue;
    handle.setPose(from.position, from.rotation);
    // The joint was made in the new place, or its load has been teleported too.
    if (strainOf(joints) >= strain) {
      handle.setPose(position, rotation);
      continue;
    }
    const turn = quat.turnBetween(from.rotation, rotation);
    if (motion === 'static') handle.setMotion('kinematic');
    handle.setVelocity(vec3.addScaled(velocity, jump, 1 / dt));
    handle.setAngularVelocity(vec3.addScaled(angularVelocity, turn, 1 / dt));
    const isStill = vec3.length(velocity) + vec3.length(angularVelocity) === 0;
    tows.push({ handle, motion, velocity, angularVelocity, rest: isStill ? { position, rotation } : null });
  }
  return tows;
}

export function endTows(tows: readonly Tow[]): void {
  for (const { handle, motion, velocity, angularVelocity, rest } of tows) {
    handle.setVelocity(velocity);
    handle.setAngularVelocity(angularVelocity);
    if (rest) handle.setPose(rest.position, rest.rotation);
    if (motion === 'static') handle.setMotion(motion);
  }
}

/** For each body that is not dynamic, its joints to those that are. */
function jointsByHandle(world: World): Map<Body, Joint[]> {
  const held = new Map<Body, Joint[]>();
  for (const joint of world.joints) {
    const { a, b } = joint;
    if (!b || (a.motion === 'dynamic') === (b.motion === 'dynamic')) continue;
    const handle = a.motion === 'dynamic' ? b : a;
    if (!held.get(handle)?.push(joint)) held.set(handle, [joint]);
  }
  return held;
}

function strainOf(joints: readonly Joint[]): number {
  return joints.reduce((sum, { error }) => sum + error.linear + error.angular, 0);
}
