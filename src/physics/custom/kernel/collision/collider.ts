import { Body } from '../dynamics/body';
import { Aabb } from '../math/aabb';
import { Transform } from '../math/transform';
import { List } from '../memory/list';
import { embedded } from '../memory/records';
import { Link, LINK_BYTES } from './link';
import { Material } from './material';
import { PLACED_SHAPE_BYTES, PlacedShape } from './placed-shape';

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
  /** Its place in the broad phase's tree. */
  proxy: i32;
  linkCount: i32;
  /** Orders colliders the same way in every world that has these bodies. */
  key: u64;
  /** Its thickness, to which the tolerances are scaled. */
  size: f64;
  /** Of spheres about its origin: one that walls are kept out of, and one that holds it. */
  innerRadius: f64;
  outerRadius: f64;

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
}

const LINKS: usize = offsetof<Collider>();
const PLACED: usize = LINKS + 24;
const FAT_BOUNDS: usize = PLACED + ((PLACED_SHAPE_BYTES + 7) & ~7);
const MATERIAL: usize = FAT_BOUNDS + offsetof<Aabb>();
const LOCAL: usize = MATERIAL + offsetof<Material>();
export const COLLIDER_BYTES: usize = LOCAL + offsetof<Transform>();
