import type { Joint } from '../physics/joint.js';
import type { Body, World } from '../physics/world.js';
import { poseAt, velocityBetween } from './prop-motion.js';
import type { Track } from './track.js';

/** A pair uses the smaller coefficient, so a high one here leaves the grip to whatever rolls or slides on it. */
const SURFACE_FRICTION = 1;

/**
 * Adds a track's bodies and joints to a world, and returns them. Bodies are added in the order of `surfaces`, then
 * `props`.
 */
export function addTrack(world: World, track: Track): { surfaces: Body[]; props: Body[]; joints: Joint[] } {
  const surfaces = track.surfaces.map(({ name, positions, indices, shape = { type: 'mesh', positions, indices } }) =>
    world.addBody({ name, shape, motion: 'static', friction: SURFACE_FRICTION }),
  );
  const props = track.props.map((prop) => world.addBody(prop));
  const joints = (track.joints ?? []).map(({ a, b, ...joint }) =>
    world.addJoint({ ...joint, a: props[a], b: b === null ? null : props[b] }),
  );
  return { surfaces, props, joints };
}

/**
 * Call before each step, with the seconds since the track was added. It sends each moving prop to where its path will
 * be after the step, and keeps no state. `bodyOf` gives the body of an index in `track.props`.
 */
export function moveProps(track: Track, bodyOf: (index: number) => Body | undefined, time: number, dt: number): void {
  for (const prop of track.movingProps ?? []) {
    const body = bodyOf(prop.index);
    if (!body || body.removed) continue;
    const { velocity, angularVelocity } = velocityBetween(body, poseAt(prop, time + dt), dt);
    body.setVelocity(velocity);
    body.setAngularVelocity(angularVelocity);
  }
}
