/** The props on offer, and how one is stood on the track. */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { roundTo } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import { across } from '../spline.js';
import type { TrackFile } from '../track-file.js';
import type { Route } from '../track.js';
import { roundedVector } from './edited-track.js';
import type { TrackSpot } from './surface-hit.js';

export type Prop = TrackFile['props'][number];

export const PROP_KINDS = {
  crate: { shape: { type: 'box', halfExtents: [0.6, 0.6, 0.6] }, mass: 8 },
  ball: { shape: { type: 'sphere', radius: 1 }, mass: 5, restitution: 0.6 },
  pillar: { shape: { type: 'capsule', radius: 0.8, halfHeight: 3 }, motion: 'static' },
  barrier: { shape: { type: 'box', halfExtents: [2, 0.8, 0.4] }, motion: 'static' },
} as const satisfies Record<string, Omit<Prop, 'position'>>;

export type PropKind = keyof typeof PROP_KINDS;

/** A rotation is kept to this many parts, which is about a hundredth of a degree. */
const ROTATION_PARTS = 10_000;

/** In metres, from its middle to its foot. */
function standingHeight(shape: Prop['shape']): number {
  if (shape.type === 'box') return shape.halfExtents[1];
  return shape.type === 'sphere' ? shape.radius : shape.radius + shape.halfHeight;
}

export function propRotation({ rotation }: Prop): Quat {
  return rotation ? quat.normalize(rotation) : quat.IDENTITY;
}

export function withRotation(prop: Prop, rotation: Quat): Prop {
  const [x, y, z, w] = rotation.map((part) => roundTo(part, ROTATION_PARTS));
  return { ...prop, rotation: [x, y, z, w] };
}

/** Upright on the surface at `spot`, turned no more than that takes. */
export function standProp(prop: Prop, { position, up }: TrackSpot): Prop {
  const forward = across(quat.rotate(propRotation(prop), vec3.Z), up);
  const middle = roundedVector(vec3.addScaled(position, up, standingHeight(prop.shape)));
  return withRotation({ ...prop, position: middle }, quat.facing(forward, up));
}

/** It faces along the route. */
export function newProp(kind: PropKind, route: Route, spot: TrackSpot): Prop {
  const { forward, up } = route.at(spot.distance);
  return standProp(withRotation({ ...PROP_KINDS[kind], position: spot.position }, quat.facing(forward, up)), spot);
}

/** Its foot stays where it is. */
export function resizeProp(prop: Prop, shape: Prop['shape']): Prop {
  const rise = standingHeight(shape) - standingHeight(prop.shape);
  const position = roundedVector(vec3.addScaled(prop.position, quat.rotate(propRotation(prop), vec3.Y), rise));
  return { ...prop, shape, position };
}
