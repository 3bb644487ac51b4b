import { greater, lesser } from '../math/scalar';
import { Vec3 } from '../math/vec3';
import { create, destroy, embedded, none } from '../memory/records';
import { placeOfKey } from '../memory/sort';
import { Collider } from './collider';
import { ContactCache } from './contact-cache';
import { Material } from './material';

/**
 * Two colliders whose fat boxes overlap. A is dynamic, and has the higher id if both are. A pair that knows nothing
 * acts as no pair at all, so results do not depend on when the broad phase made or dropped it.
 */
@unmanaged
export class Pair {
  a: Collider;
  b: Collider;
  /** B's key, kept here so that a search of A's pairs need not visit B. */
  key: u64;
  previousAsB: Pair;
  nextAsB: Pair;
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

/** Finds the pair, or makes it. */
export function pairOf(a: Collider, b: Collider): Pair {
  const pairs = a.pairs;
  const key = b.key;
  const place = placeOfKey(pairs, key);
  if (place < pairs.length && pairs.at(place).key === key) return pairs.at(place);

  const pair = create<Pair>(CACHE_BYTES + offsetof<Material>());
  pair.a = a;
  pair.b = b;
  pair.key = key;
  pair.isTrigger = a.isTrigger || b.isTrigger;
  pair.mixMaterials();
  pair.slop = lesser(a.placed.slop, b.placed.slop);
  pairs.insert(place, pair);
  a.links.insert(place, changetype<u32>(b));
  pair.nextAsB = b.firstAsB;
  if (b.firstAsB) b.firstAsB.previousAsB = pair;
  b.firstAsB = pair;
  return pair;
}

export function destroyPair(pair: Pair): void {
  const place = placeOfKey(pair.a.pairs, pair.key);
  pair.a.pairs.removeAt(place);
  pair.a.links.removeAt(place);
  if (pair.previousAsB) pair.previousAsB.nextAsB = pair.nextAsB;
  else pair.b.firstAsB = pair.nextAsB;
  if (pair.nextAsB) pair.nextAsB.previousAsB = pair.previousAsB;
  if (pair.cache.data) heap.free(pair.cache.data);
  destroy(pair);
}

export function destroyPairs(collider: Collider): void {
  while (collider.pairs.length > 0) destroyPair(collider.pairs.at(collider.pairs.length - 1));
  while (collider.firstAsB !== none<Pair>()) destroyPair(collider.firstAsB);
  collider.links.release();
}
