import type { Vec3 } from '../../../core/math/vec3.js';

/** A vector that is changed in place, so that a step allocates nothing. Arguments may be the vector itself. */
export class Vector {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(v: Vector): this {
    this.x = v.x;
    this.y = v.y;
    this.z = v.z;
    return this;
  }

  from(v: Vec3): this {
    this.x = v[0];
    this.y = v[1];
    this.z = v[2];
    return this;
  }

  /** Adding 0 turns -0 into 0. */
  toVec3(): Vec3 {
    return [this.x + 0, this.y + 0, this.z + 0];
  }

  read(data: Float64Array, at: number): this {
    this.x = data[at];
    this.y = data[at + 1];
    this.z = data[at + 2];
    return this;
  }

  write(data: Float64Array, at: number): void {
    data[at] = this.x;
    data[at + 1] = this.y;
    data[at + 2] = this.z;
  }

  addTo(data: Float64Array, at: number): void {
    data[at] += this.x;
    data[at + 1] += this.y;
    data[at + 2] += this.z;
  }

  add(v: Vector): this {
    this.x += v.x;
    this.y += v.y;
    this.z += v.z;
    return this;
  }

  subtract(v: Vector): this {
    this.x -= v.x;
    this.y -= v.y;
    this.z -= v.z;
    return this;
  }

  /** Becomes a - b. */
  difference(a: Vector, b: Vector): this {
    this.x = a.x - b.x;
    this.y = a.y - b.y;
    this.z = a.z - b.z;
    return this;
  }

  addScaled(v: Vector, factor: number): this {
    this.x += v.x * factor;
    this.y += v.y * factor;
    this.z += v.z * factor;
    return this;
  }

  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  negate(): this {
    this.x = -this.x;
    this.y = -this.y;
    this.z = -this.z;
    return this;
  }

  /** Becomes a × b. */
  cross(a: Vector, b: Vector): this {
    const x = a.y * b.z - a.z * b.y;
    const y = a.z * b.x - a.x * b.z;
    this.z = a.x * b.y - a.y * b.x;
    this.x = x;
    this.y = y;
    return this;
  }

  dot(v: Vector): number {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }

  /** A vector with no length becomes +Y, so that coincident bodies part upward. */
  normalize(): this {
    const size = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
    if (size === 0) return this.set(0, 1, 0);
    this.x /= size;
    this.y /= size;
    this.z /= size;
    return this;
  }

  /** Loses its part along a unit vector. */
  reject(normal: Vector): this {
    const along = this.x * normal.x + this.y * normal.y + this.z * normal.z;
    this.x -= along * normal.x;
    this.y -= along * normal.y;
    this.z -= along * normal.z;
    return this;
  }

  /** Becomes some unit vector at right angles to `v`. */
  perpendicular(v: Vector): this {
    const { x, y, z } = v;
    const nearX = Math.abs(x) > Math.abs(z);
    this.x = nearX ? -y : 0;
    this.y = nearX ? x : -z;
    this.z = nearX ? 0 : y;
    return this.normalize();
  }

  /** Is multiplied by a symmetric matrix, stored as xx, yy, zz, xy, xz, yz. */
  transform(matrix: Float64Array, at: number): this {
    const { x, y, z } = this;
    this.x = matrix[at] * x + matrix[at + 3] * y + matrix[at + 4] * z;
    this.y = matrix[at + 3] * x + matrix[at + 1] * y + matrix[at + 5] * z;
    this.z = matrix[at + 4] * x + matrix[at + 5] * y + matrix[at + 2] * z;
    return this;
  }
}
