/** Queries of the world with Havok's meanings, for Babylon's shapes and filters. */
import type { IRaycastQuery } from '@babylonjs/core/Physics/physicsRaycastResult.js';
import { checkBits } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { ALL_LAYERS } from '../../physics/body-options.js';
import { worldFrame } from '../../physics/joint-coordinates.js';
import type { Shape } from '../../physics/shape.js';
import type { Hit, Pose, QueryFilter, World } from '../../physics/world.js';
import { BodyRecord } from './body-record.js';
import { probeOf } from './probe-shape.js';
import type { ShapeRecord } from './shape-record.js';

export interface QueryScope {
  /** All the instances of a body, or none. */
  readonly ignored: readonly BodyRecord[];
  readonly triggers: boolean;
}

/** In metres, and as a share of the distance from the origin: how far past a surface a cast goes on from. */
const SKIN = 1e-5;
const SKIN_SHARE = 1e-6;
/** A cosine. A cast that heads into a surface by less is sliding along it. */
const GRAZING = 1e-3;
/** The most surfaces that a cast backs away from. A corner has three. */
const MOST_BACKOFFS = 4;

/** Nearest first. The ray goes on from each hit, and a solid that holds a ray's start is not hit again. */
export function castRay(
  world: World,
  from: Vec3,
  to: Vec3,
  query: IRaycastQuery,
  scope: QueryScope,
  most: number,
): Hit[] {
  const filter = rayFilter(query, scope);
  const length = vec3.distance(from, to);
  const direction = vec3.normalize(vec3.sub(to, from));
  const hits: Hit[] = [];
  if (!filter) return hits;
  for (let gone = 0; gone < length && hits.length < most;) {
    const hit = world.raycast(vec3.addScaled(from, direction, gone), direction, length - gone, filter);
    if (!hit) break;
    gone += hit.distance;
    if (!isIgnored(hit, scope)) hits.push({ ...hit, distance: gone });
    gone += skinAt(hit.point);
  }
  return hits;
}

export function nearestToPoint(
  world: World,
  point: Vec3,
  reach: number,
  query: IRaycastQuery,
  scope: QueryScope,
): Hit | null {
  const filter = rayFilter(query, scope);
  if (!filter) return null;
  if (scope.ignored.length <= 1) return world.closestPoint(point, reach, filter);
  const hits = world.proximities({ type: 'sphere', radius: SKIN }, point, [0, 0, 0, 1], reach, filter);
  return hits.find((hit) => !isIgnored(hit, scope)) ?? null;
}

/** Every part and triangle within reach of a shape, nearest first. */
export function nearShape(world: World, shape: ShapeRecord, pose: Pose, reach: number, scope: QueryScope): Hit[] {
  return askEachLeaf(shape, pose, scope, (probe, { position, rotation }, filter) =>
    world.proximities(probe, position, rotation, reach, filter).filter((hit) => !isIgnored(hit, scope)),
  );
}

export function nearestToShape(
  world: World,
  shape: ShapeRecord,
  pose: Pose,
  reach: number,
  scope: QueryScope,
): Hit | null {
  if (scope.ignored.length > 1) return nearShape(world, shape, pose, reach, scope)[0] ?? null;
  const ask = (probe: Shape, { position, rotation }: Pose, filter: QueryFilter): Hit[] =>
    [world.closestTo(probe, position, rotation, reach, filter)].filter((hit) => hit !== null);
  return askEachLeaf(shape, pose, scope, ask)[0] ?? null;
}

/** As on Havok, a surface that the shape starts in is no hit if the cast leaves it, so the cast starts just clear of it. */
export function castShape(world: World, shape: ShapeRecord, pose: Pose, to: Vec3, scope: QueryScope): Hit | null {
  const length = vec3.distance(pose.position, to);
  const direction = vec3.normalize(vec3.sub(to, pose.position));
  if (length === 0) return null;
  const ask = (probe: Shape, { position, rotation }: Pose, filter: QueryFilter): Hit[] => {
    let start = position;
    for (let backoffs = 0; ; backoffs++) {
      const hit = world.sweep(probe, start, rotation, direction, length, filter);
      if (hit && isIgnored(hit, scope))
        throw new InputError('ignoreBody must have no thin instances, for a shape cast');
      const touched =
        hit?.distance === 0 &&
        backoffs < MOST_BACKOFFS &&
        world.closestTo(probe, start, rotation, skinAt(start), filter);
      if (!touched || vec3.dot(touched.normal, direction) < -GRAZING) return hit ? [hit] : [];
      start = vec3.addScaled(start, touched.normal, 10 * skinAt(start) - touched.distance);
    }
  };
  return askEachLeaf(shape, pose, scope, ask)[0] ?? null;
}

/** Each child of a container has masks of its own. */
function askEachLeaf(
  shape: ShapeRecord,
  pose: Pose,
  scope: QueryScope,
  ask: (probe: Shape, pose: Pose, filter: QueryFilter) => Hit[],
): Hit[] {
  const hits = shape.leaves.flatMap((leaf) => {
    const filter = filterOf(leaf.record.settings.part.layer, leaf.record.settings.part.mask, scope);
    return filter ? ask(probeOf(leaf.shape), worldFrame(pose, leaf), filter) : [];
  });
  return hits.toSorted((p, q) => p.distance - q.distance);
}

function rayFilter(
  { membership = ALL_LAYERS, collideWith = ALL_LAYERS }: IRaycastQuery,
  scope: QueryScope,
): QueryFilter | null {
  return filterOf(checkBits('membership', membership), checkBits('collideWith', collideWith), scope);
}

/** Null for a query that is in no layer, and so meets nothing. */
function filterOf(layer: number, mask: number, { ignored, triggers }: QueryScope): QueryFilter | null {
  return layer === 0 ? null : { layer, mask, triggers, ignore: ignored[0]?.body };
}

/** The world passes over one body, which is the first instance. */
function isIgnored({ body }: Hit, { ignored }: QueryScope): boolean {
  return ignored.length > 1 && BodyRecord.of(body)?.physics === ignored[0].physics;
}

function skinAt(point: Vec3): number {
  return SKIN + SKIN_SHARE * vec3.length(point);
}
