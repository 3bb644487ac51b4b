import { greater, lesser } from './scalar';
import { Vec3 } from './vec3';

/** An axis-aligned bounding box. */
@unmanaged
export class Aabb {
  lowX: f64;
  lowY: f64;
  lowZ: f64;
  highX: f64;
  highY: f64;
  highZ: f64;

  @inline get low(): Vec3 {
    return changetype<Vec3>(this);
  }

  @inline get high(): Vec3 {
    return changetype<Vec3>(changetype<usize>(this) + 24);
  }

  @inline copy(other: Aabb): Aabb {
    this.low.copy(other.low);
    this.high.copy(other.high);
    return this;
  }

  @inline around(center: Vec3, x: f64, y: f64, z: f64): Aabb {
    this.low.set(center.x - x, center.y - y, center.z - z);
    this.high.set(center.x + x, center.y + y, center.z + z);
    return this;
  }

  @inline expand(margin: f64): Aabb {
    this.low.set(this.lowX - margin, this.lowY - margin, this.lowZ - margin);
    this.high.set(this.highX + margin, this.highY + margin, this.highZ + margin);
    return this;
  }

  /** Becomes a box round nothing, for `enclose` to grow. */
  @inline empty(): Aabb {
    this.low.set(Infinity, Infinity, Infinity);
    this.high.set(-Infinity, -Infinity, -Infinity);
    return this;
  }

  @inline enclose(point: Vec3): Aabb {
    this.low.set(lesser(this.lowX, point.x), lesser(this.lowY, point.y), lesser(this.lowZ, point.z));
    this.high.set(greater(this.highX, point.x), greater(this.highY, point.y), greater(this.highZ, point.z));
    return this;
  }

  /** Grows to hold itself at every point of a displacement. */
  @inline sweep(by: Vec3): Aabb {
    const x = abs(by.x);
    const y = abs(by.y);
    const z = abs(by.z);
    this.low.set(this.lowX + 0.5 * (by.x - x), this.lowY + 0.5 * (by.y - y), this.lowZ + 0.5 * (by.z - z));
    this.high.set(this.highX + 0.5 * (by.x + x), this.highY + 0.5 * (by.y + y), this.highZ + 0.5 * (by.z + z));
    return this;
  }

  @inline overlaps(other: Aabb): bool {
    return !isAnyAbove(this.low, other.high, other.low, this.high);
  }

  @inline contains(other: Aabb): bool {
    return !isAnyAbove(this.low, other.low, other.high, this.high);
  }
}

/**
 * Whether a > b or c > d along some axis, with no branch.
 * @inline
 */
function isAnyAbove(a: Vec3, b: Vec3, c: Vec3, d: Vec3): bool {
  const first = f64x2.gt(v128.load(changetype<usize>(a)), v128.load(changetype<usize>(b)));
  const second = f64x2.gt(v128.load(changetype<usize>(c)), v128.load(changetype<usize>(d)));
  return (i32(v128.any_true(v128.or(first, second))) | i32(a.z > b.z) | i32(c.z > d.z)) !== 0;
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function aabb(): Aabb {
  return changetype<Aabb>(memory.data(48, 8));
}
