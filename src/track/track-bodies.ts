import type { Body, World } from '../physics/world.js';
import type { Track } from './track.js';

/** A pair uses the smaller coefficient, so a high one here leaves the grip to whatever rolls or slides on it. */
const SURFACE_FRICTION = 1;

/** Adds a track's bodies to a world. They come back in the order of `track.surfaces` and `track.props`. */
export function addTrack(world: World, track: Track): { surfaces: Body[]; props: Body[] } {
  const surfaces = track.surfaces.map(({ name, positions, indices }) =>
    world.addBody({ name, shape: { type: 'mesh', positions, indices }, motion: 'static', friction: SURFACE_FRICTION }),
  );
  return { surfaces, props: track.props.map((prop) => world.addBody(prop)) };
}
