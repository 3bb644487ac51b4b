import { Body } from '../dynamics/body';
import { Aabb } from '../math/aabb';
import { Transform } from '../math/transform';
import { List } from '../memory/list';
import { embedded } from '../memory/records';
import { Material } from './material';
import { Pair } from './pair';
import { PLACED_SHAPE_BYTES, PlacedShape } from './placed-shape';

export const enum Link {
  /** The pair has something in its cache or its report. */
  IsLive = 1,
  HasContacts = 2,
  Address = ~3,
}

/** One leaf of a body's shape, with its material and layers. A compound has one for each part. */
@unmanaged
export class Collider {
  body: Body;
  part: i32;
  layer: u32;
  mask: u32;
  isTrigger: bool;
  /** Whether `local` is anything but the identity. */
  isOffset: bool;
  /** Whether it waits in the broad phase's list of those that need their pairs found. */
  hasMoved: bool;
  /** Whether its pairs have changed since it last noted their states in `links`. */
  areLinksStale: bool;
  /** Its place in the broad phase's tree. */
  proxy: i32;
  /** The first of the pairs in which it is B. */
  firstAsB: Pair;
  /** Its thickness, to which the tolerances are scaled. */
  size: f64;
  outerRadius: f64;

  /** The pairs in which it is A, in order of `key`. */
  @inline get pairs(): List<Pair> {
    return embedded<List<Pair>, Collider>(this, PAIRS);
  }

  /** For each of `pairs`, B's address plus the bits of `Link`, so that most pairs need never be fetched from memory. */
  @inline get links(): List<u32> {
    return embedded<List<u32>, Collider>(this, PAIRS + 12);
  }

  @inline get placed(): PlacedShape {
    return embedded<PlacedShape, Collider>(this, PLACED);
  }

  /** The looser box that the broad phase knows it by. */
  @inline get fatBounds(): Aabb {
    return embedded<Aabb, Collider>(this, FAT_BOUNDS);
  }

  @inline get material(): Material {
    return embedded<Material, Collider>(this, MATERIAL);
  }

  /** Its frame in its body's. */
  @inline get local(): Transform {
    return embedded<Transform, Collider>(this, LOCAL);
  }

  /** Orders colliders the same way in every world that has these bodies. */
  @inline get key(): u64 {
    return (u64(this.body.id) << 32) | u64(this.part);
  }
}

const PAIRS: usize = offsetof<Collider>();
const PLACED: usize = PAIRS + 24;
const FAT_BOUNDS: usize = PLACED + ((PLACED_SHAPE_BYTES + 7) & ~7);
const MATERIAL: usize = FAT_BOUNDS + offsetof<Aabb>();
const LOCAL: usize = MATERIAL + offsetof<Material>();
export const COLLIDER_BYTES: usize = LOCAL + offsetof<Transform>();
