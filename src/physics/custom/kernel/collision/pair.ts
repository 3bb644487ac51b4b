import { greater, lesser } from '../math/scalar';
import { Vec3 } from '../math/vec3';
import { Pool } from '../memory/pool';
import { embedded } from '../memory/records';
import { ShapeKind } from '../shapes/shape';
import { Collider } from './collider';
import { ContactCache } from './contact-cache';
import { ContactPoint, Manifold, MANIFOLD_BYTES } from './manifold';
import { Material } from './material';
import { ANCHORS_BYTES, cacheBytes, HISTORY_BYTES } from './narrow/recycling';
import { PairKind, poolOf } from './pair-pools';

/** Two colliders that may touch, with their manifolds and what they report. */
@unmanaged
export class Pair {
  a: Collider;
  b: Collider;
  pool: Pool;
  isTrigger: bool;
  slop: f64;

  /** What it reports of the last step, from here to the end of the record. */
  touched: bool;
  impulse: f64;
  /** The strongest single impulse, where the point and normal are taken, and the least gap. */
  strongest: f64;
  gap: f64;
  pointX: f64;
  pointY: f64;
  pointZ: f64;
  normalX: f64;
  normalY: f64;
  normalZ: f64;

  @inline get point(): Vec3 {
    return embedded<Vec3, Pair>(this, offsetof<Pair>('pointX'));
  }

  @inline get normal(): Vec3 {
    return embedded<Vec3, Pair>(this, offsetof<Pair>('normalX'));
  }

  @inline get cache(): ContactCache {
    return embedded<ContactCache, Pair>(this, offsetof<Pair>());
  }

  /** Its rolling resistance and spin friction are times the radius, and so are torques over the normal force. */
  @inline get material(): Material {
    return embedded<Material, Pair>(this, offsetof<Pair>() + CACHE_BYTES);
  }

  @inline get hasContacts(): bool {
    const cache = this.cache;
    for (let i = 0; i < cache.manifoldCount; i++) if (cache.manifold(i).count > 0) return true;
    return false;
  }

  mixMaterials(): void {
    const material = this.material;
    material.mix(this.a.material, this.b.material);
    const radiusA = this.a.placed.shape.rollingRadius;
    const radiusB = this.b.placed.shape.rollingRadius;
    // Of two round shapes, the smaller radius counts.
    const radius = radiusA > 0 && radiusB > 0 ? lesser(radiusA, radiusB) : greater(radiusA, radiusB);
    material.rollingResistance *= radius;
    material.spinFriction *= radius;
  }
}

const CACHE_BYTES: usize = (offsetof<ContactCache>() + 7) & ~7;
export const REPORT_START: usize = offsetof<Pair>('touched');
export const REPORT_BYTES: usize = offsetof<Pair>() - REPORT_START;

const SPHERES_CACHE: usize = offsetof<Manifold>() + offsetof<ContactPoint>();
const HEAD_BYTES: usize = offsetof<Pair>() + CACHE_BYTES + offsetof<Material>();
/** With one manifold. */
export const SPHERES_PAIR_BYTES: usize = HEAD_BYTES + SPHERES_CACHE;
export const PAIR_BYTES: usize = HEAD_BYTES + MANIFOLD_BYTES + ANCHORS_BYTES + HISTORY_BYTES;

const PAIR_BLOCK = 8;

/** @inline */
function kindOf(room: usize): PairKind {
  return room === MANIFOLD_BYTES ? PairKind.Ball : room === PAIR_BYTES - HEAD_BYTES ? PairKind.Convex : PairKind.Seeded;
}

/** The cache of one manifold comes with it, and lies beside it in memory. */
export function createPair(a: Collider, b: Collider): Pair {
  const areSpheres = a.placed.shape.kind === ShapeKind.Sphere && b.placed.shape.kind === ShapeKind.Sphere;
  const room = areSpheres ? SPHERES_CACHE : cacheBytes(a.placed.shape, b.placed.shape, 1);
  const pool = poolOf(a.pairPools, areSpheres ? PairKind.Spheres : kindOf(room));
  const pair = changetype<Pair>(pool.take(HEAD_BYTES + room, PAIR_BLOCK));
  pair.pool = pool;
  pair.a = a;
  pair.b = b;
  pair.isTrigger = a.isTrigger || b.isTrigger;
  pair.slop = lesser(a.placed.slop, b.placed.slop);
  pair.touched = false;
  pair.cache.startIn(changetype<usize>(pair) + HEAD_BYTES, room);
  pair.mixMaterials();
  return pair;
}
