/**
 * Lets what comes from behind a plane pass through it. Neither solver has such a shape, so while a body passes, a joint
 * that holds nothing keeps the two from colliding.
 */
import { toWorld } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Body } from '../../physics/body.js';
import type { World } from '../../physics/world.js';
import { bodyGeometry, leafBounds, partsOf } from './measures/body-geometry.js';

const PASSAGE = 'passage through a plane';
/** In steps: how far ahead a body is taken to be near. */
const LOOK_AHEAD = 3;

export interface OneSidedPlane {
  readonly body: Body;
  readonly openSide: number;
}

/** Call it before each step. */
export function openPlanes(world: World, planes: readonly OneSidedPlane[], dt: number): void {
  const fall = vec3.length(world.gravity) * dt;
  const visitors = world.bodies.flatMap((body) => {
    if (body.motion !== 'dynamic') return [];
    const { min, max } = bodyGeometry(body);
    const center = toWorld(body, vec3.lerp(min, max, 0.5));
    return [{ body, center, velocity: body.velocity, radius: vec3.distance(min, max) / 2 }];
  });
  for (const { body: plane, openSide } of planes) {
    const part = partsOf(plane).at(0);
    if (!part) continue;
    const [origin, rotation] = [toWorld(plane, part.position), quat.multiply(plane.rotation, part.rotation)];
    const size = vec3.length(leafBounds(part.shape).max);
    const back = quat.rotate(rotation, [0, openSide, 0]);
    const sweep = vec3.length(plane.velocityAt(origin)) + size * vec3.length(plane.angularVelocity) + fall;
    const passages = new Map(
      world.joints.filter(({ name, b }) => name === PASSAGE && b === plane).map((joint) => [joint.a, joint]),
    );
    const straddling = new Set(passages.size > 0 ? world.overlap(part.shape, origin, rotation) : []);
    for (const { body, center, velocity, radius } of visitors) {
      const behind = vec3.dot(vec3.sub(center, origin), back);
      const reach = 2 * radius + LOOK_AHEAD * dt * (vec3.length(velocity) + sweep);
      const isComing = behind > 0 && behind < reach && vec3.distance(center, origin) < size + reach;
      const passage = passages.get(body);
      if (passage && !isComing && !straddling.has(body)) world.removeJoint(passage);
      // What has sunk in from the front is still held.
      if (!passage && isComing && !world.contacts(body).some(({ a, b }) => a === plane || b === plane))
        world.addJoint({ type: 'sixDof', name: PASSAGE, a: body, b: plane });
    }
  }
}
