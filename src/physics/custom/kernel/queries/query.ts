import { Collider } from '../collision/collider';
import { forecast } from '../collision/forecast';
import { Vec3 } from '../math/vec3';
import { embedded } from '../memory/records';
import { World } from '../world';
import { ShapeHit } from './shape-queries';

/** A query's filter, and the best that it has found. JavaScript reads the numbers in place. */
@unmanaged
export class Query {
  distance: f64;
  pointX: f64;
  pointY: f64;
  pointZ: f64;
  normalX: f64;
  normalY: f64;
  normalZ: f64;
  part: f64;
  triangle: f64;
  id: f64;

  found: Collider;
  /** The id of a body to pass over. */
  ignore: i32;
  mask: u32;
  /** The query's own bits, or 0 if every collider's mask is to let it in. */
  layer: u32;
  seesTriggers: bool;

  @inline sees(collider: Collider): bool {
    if (!(collider.layer & this.mask) || (this.layer !== 0 && !(this.layer & collider.mask))) return false;
    return (this.seesTriggers || !collider.isTrigger) && (this.ignore === 0 || collider.id !== this.ignore);
  }

  /** Ties go by key, so that the order of the tree changes nothing. */
  offer(collider: Collider, hit: ShapeHit): void {
    if (hit.distance > this.distance) return;
    if (hit.distance === this.distance && this.found && this.found.key < collider.key) return;
    this.take(collider, hit);
  }

  take(collider: Collider, hit: ShapeHit): void {
    this.found = collider;
    this.id = f64(collider.id);
    this.distance = hit.distance;
    embedded<Vec3, Query>(this, offsetof<Query>('pointX')).copy(hit.point);
    embedded<Vec3, Query>(this, offsetof<Query>('normalX')).copy(hit.normal);
    this.part = collider.isChild ? f64(collider.part) : -1;
    this.triangle = f64(hit.triangle);
  }

  /** The id of the body that was found, or 0. */
  @inline get result(): i32 {
    return this.found ? this.found.id : 0;
  }
}

export const HIT_BYTES: usize = offsetof<Query>('found');

export function queryAddress(world: World): Query {
  return world.query;
}

/** It holds for every query until it is set again. */
export function setFilter(world: World, ignore: i32, mask: u32, layer: u32, seesTriggers: bool): void {
  world.query.ignore = ignore;
  world.query.mask = mask;
  world.query.layer = layer;
  world.query.seesTriggers = seesTriggers;
}

/** @inline */
export function beginQuery(world: World, maxDistance: f64): Query {
  if (world.areCollidersStale) placeColliders(world);
  world.query.distance = maxDistance;
  world.query.found = changetype<Collider>(0);
  return world.query;
}

/** A step leaves this to the first query after it, as the next step would do it again anyway. */
function placeColliders(world: World): void {
  for (let i = 0; i < world.awake.length; i++) forecast(world.broadPhase, world.awake.at(i), 0);
  for (let i = 0; i < world.driven.length; i++) forecast(world.broadPhase, world.driven.at(i), 0);
  world.areCollidersStale = false;
}
