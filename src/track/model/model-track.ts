/** A track made from a model: an arena with the model as a prop, or the model itself as the ground. */
import { placeTriangles } from '../../colliders/export/shape-triangles.js';
import { cos, sin } from '../../core/math/elementary.js';
import { clamp, TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import type { BodyOptions } from '../../physics/world.js';
import { surfaceBounds } from '../bounds.js';
import { unmarked } from '../checkpoints.js';
import type { Course } from '../route.js';
import { startOf } from '../route.js';
import { buildTerrain } from '../terrain.js';
import type { Track } from '../track.js';
import { findRoute } from './ground-route.js';
import { groundSurface } from './ground-surface.js';
import { MODEL_TRACK } from './track-name.js';
import type { TrackModel } from './track-model.js';

/** In metres: the height of the ground, as in the park. */
const ELEVATION = 10;
/** In metres: the radius of the lap round a model of no size, the open ground beyond the lap, and the rim round that. */
const [LAP_RADIUS, RUN_OFF, RIM] = [45, 45, { width: 22, height: 9 }];
/** In metres, from the start to the near side of a prop. */
const RUN_UP = 12;
/** In kg/m³ of a prop's bounding box, then its limits in kg: the board weighs 100, and must be able to shift it. */
const [DENSITY, MIN_MASS, MAX_MASS] = [5, 3, 60];
/** In metres. A prop is set down this far above the ground, so that it starts in no overlap. */
const DROP = 0.01;

/** Level ground with a round lap that clears a model at the origin. It starts on -X, heading along +Z. */
function arena([sizeX, , sizeZ]: Vec3): Course {
  const radius = LAP_RADIUS + vec3.length([sizeX, 0, sizeZ]);
  const side = 2 * (radius + RUN_OFF + RIM.width);
  const route = Array.from({ length: 24 }, (_, i) => {
    return [-radius * cos((TAU * i) / 24), radius * sin((TAU * i) / 24)] as const;
  });
  return buildTerrain('arena', {
    type: 'terrain',
    elevation: ELEVATION,
    size: [side, side],
    rim: RIM,
    features: [],
    route,
  });
}

type Layout = Pick<Track, 'surfaces' | 'route' | 'description' | 'props' | 'looks'>;

function asProp({ name, size, colliders, triangles }: TrackModel): Layout {
  const course = arena(size);
  const prop: BodyOptions = {
    name: MODEL_TRACK,
    shape: { type: 'compound', children: colliders },
    mass: clamp(DENSITY * size[0] * size[1] * size[2], MIN_MASS, MAX_MASS),
    position: vec3.add(course.route.at(0).position, [0, DROP, RUN_UP + size[2] / 2]),
    // A model's front is +Z, and so it faces the rider.
    rotation: [0, 1, 0, 0],
  };
  const looks = { [MODEL_TRACK]: { type: 'mesh', ...triangles } } as const;
  return { ...course, props: [prop], looks, description: `${name} stands ahead. Knock it about.` };
}

async function asGround({ name, size, triangles }: TrackModel): Promise<Layout> {
  const raised = placeTriangles(triangles, [0, ELEVATION, 0]);
  const surface = groundSurface(MODEL_TRACK, size[0], raised);
  const world = await createWorld({ solver: 'custom' });
  try {
    world.addBody({ shape: { type: 'mesh', ...raised }, motion: 'static' });
    const route = findRoute(world, surfaceBounds([raised]));
    if (route) return { surfaces: [surface], route, props: [], description: `Riding on ${name}.` };
  } finally {
    world.dispose();
  }
  const floor = arena(size);
  const description = `${name} has no room to start on, so it stands on a floor, to your left.`;
  return { surfaces: [...floor.surfaces, surface], route: floor.route, props: [], description };
}

export async function buildModelTrack(model: TrackModel): Promise<Track> {
  const layout = model.role === 'prop' ? asProp(model) : await asGround(model);
  const start = startOf(layout.route);
  return {
    ...layout,
    ...unmarked(layout.route),
    file: null,
    name: MODEL_TRACK,
    title: model.name,
    start,
    bounds: surfaceBounds(layout.surfaces),
  };
}
