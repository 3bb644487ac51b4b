import { Body } from '../dynamics/body';
import { Transform } from '../math/transform';
import { List } from '../memory/list';
import { CACHE_LINE } from '../memory/prefetch';
import { embedded } from '../memory/records';
import { Bounds } from './bounds';
import { Link, LINK_BYTES } from './link';
import { Material } from './material';
import { OrientedBox } from './oriented-box';
import { PLACED_SHAPE_BYTES, PlacedShape } from './placed-shape';

/** One leaf of a body's shape, with its material and layers. A compound has one for each part. */
@unmanaged
export class Collider {
  body: Body;
  part: i32;
  layer: u32;
  mask: u32;
  isTrigger: bool;
  /** Whether its body's shape is a compound. */
  isChild: bool;
  /** Whether `local` is anything but the identity. */
  isOffset: bool;
  /** Whether it waits in the broad phase's list of those that need their pairs found. */
  hasMoved: bool;
  /** False if none of its owners sleeps. */
  mayHaveSleepers: bool;
  /** Its place in the broad phase's tree. */
  proxy: i32;
  linkCount: i32;
  pairPools: usize;
  /** Orders colliders the same way in every world that has these bodies. */
  key: u64;
  /** Its thickness, to which the tolerances are scaled. */
  size: f64;
  /** Of a sphere about its origin that walls are kept out of. */
  innerRadius: f64;

  /** Its body's, which need not be fetched for it. */
  @inline get id(): i32 {
    return i32(this.key >> 32);
  }

  /** The links in which it is A. */
  @inline get links(): List<u8> {
    return embedded<List<u8>, Collider>(this, LINKS);
  }

  @inline link(index: i32): Link {
    return changetype<Link>(this.links.data + usize(index * LINK_BYTES));
  }

  /** The A of each link in which it is B, in no order. */
  @inline get owners(): List<Collider> {
    return embedded<List<Collider>, Collider>(this, LINKS + 12);
  }

  @inline get placed(): PlacedShape {
    return embedded<PlacedShape, Collider>(this, PLACED);
  }

  /** Round its whole path, with the slack. */
  @inline get bounds(): Bounds {
    return embedded<Bounds, Collider>(this, BOUNDS);
  }

  /** The looser box that the broad phase knows it by. */
  @inline get fatBounds(): Bounds {
    return embedded<Bounds, Collider>(this, BOUNDS + offsetof<Bounds>());
  }

  /** Its fat box when links were last made. */
  @inline get linkedBounds(): Bounds {
    return embedded<Bounds, Collider>(this, LINKED_BOUNDS);
  }

  @inline get box(): OrientedBox {
    return embedded<OrientedBox, Collider>(this, BOX);
  }

  @inline get material(): Material {
    return embedded<Material, Collider>(this, MATERIAL);
  }

  /** Its frame in its body's. */
  @inline get local(): Transform {
    return embedded<Transform, Collider>(this, LOCAL);
  }
}

// A collider starts on a cache line, so that the bounds, which most links need alone, are on one.
const BOUNDS: usize = CACHE_LINE;
const BOX: usize = BOUNDS + 2 * offsetof<Bounds>();
const LINKS: usize = BOX + offsetof<OrientedBox>();
const PLACED: usize = LINKS + 24;
/** A visit to its links reads no further than the first, and the narrow phase than the second. */
export const LINKING_BYTES: usize = PLACED;
export const PLACED_BYTES: usize = PLACED + PLACED_SHAPE_BYTES;
const LINKED_BOUNDS: usize = PLACED_BYTES;
const MATERIAL: usize = LINKED_BOUNDS + offsetof<Bounds>();
const LOCAL: usize = MATERIAL + offsetof<Material>();
export const COLLIDER_BYTES: usize = (LOCAL + offsetof<Transform>() + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
