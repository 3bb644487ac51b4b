import type { Quat } from '../../../core/math/quat.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { Vector } from './vector.js';

/** A place and three axes. The methods that take a vector change it in place, and return it. */
export class Frame {
  readonly origin = new Vector();
  readonly x = new Vector().set(1, 0, 0);
  readonly y = new Vector().set(0, 1, 0);
  readonly z = new Vector().set(0, 0, 1);

  static at(position: Vec3, rotation: Quat): Frame {
    const frame = new Frame();
    frame.origin.from(position);
    frame.setRotation(Float64Array.from(rotation), 0);
    return frame;
  }

  setRotation(quaternion: Float64Array, at: number): void {
    const x = quaternion[at];
    const y = quaternion[at + 1];
    const z = quaternion[at + 2];
    const w = quaternion[at + 3];
    this.x.x = 1 - 2 * (y * y + z * z);
    this.x.y = 2 * (x * y + z * w);
    this.x.z = 2 * (x * z - y * w);
    this.y.x = 2 * (x * y - z * w);
    this.y.y = 1 - 2 * (x * x + z * z);
    this.y.z = 2 * (y * z + x * w);
    this.z.x = 2 * (x * z + y * w);
    this.z.y = 2 * (y * z - x * w);
    this.z.z = 1 - 2 * (x * x + y * y);
  }

  /** Becomes `local` as seen from outside `parent`. */
  compose(parent: Frame, local: Frame): void {
    parent.toWorld(this.origin.copy(local.origin));
    parent.rotate(this.x.copy(local.x));
    parent.rotate(this.y.copy(local.y));
    parent.rotate(this.z.copy(local.z));
  }

  axis(index: number): Vector {
    return index === 0 ? this.x : index === 1 ? this.y : this.z;
  }

  rotate(v: Vector): Vector {
    const { x, y, z } = v;
    v.x = this.x.x * x + this.y.x * y + this.z.x * z;
    v.y = this.x.y * x + this.y.y * y + this.z.y * z;
    v.z = this.x.z * x + this.y.z * y + this.z.z * z;
    return v;
  }

  unrotate(v: Vector): Vector {
    const { x, y, z } = v;
    v.x = this.x.x * x + this.x.y * y + this.x.z * z;
    v.y = this.y.x * x + this.y.y * y + this.y.z * z;
    v.z = this.z.x * x + this.z.y * y + this.z.z * z;
    return v;
  }

  toWorld(point: Vector): Vector {
    return this.rotate(point).add(this.origin);
  }

  toLocal(point: Vector): Vector {
    return this.unrotate(point.subtract(this.origin));
  }

  /** Half extents along this frame's axes become those of the box that holds them along the world's. */
  extentsToWorld(half: Vector): Vector {
    const { x, y, z } = half;
    half.x = Math.abs(this.x.x) * x + Math.abs(this.y.x) * y + Math.abs(this.z.x) * z;
    half.y = Math.abs(this.x.y) * x + Math.abs(this.y.y) * y + Math.abs(this.z.y) * z;
    half.z = Math.abs(this.x.z) * x + Math.abs(this.y.z) * y + Math.abs(this.z.z) * z;
    return half;
  }

  extentsToLocal(half: Vector): Vector {
    const { x, y, z } = half;
    half.x = Math.abs(this.x.x) * x + Math.abs(this.x.y) * y + Math.abs(this.x.z) * z;
    half.y = Math.abs(this.y.x) * x + Math.abs(this.y.y) * y + Math.abs(this.y.z) * z;
    half.z = Math.abs(this.z.x) * x + Math.abs(this.z.y) * y + Math.abs(this.z.z) * z;
    return half;
  }
}
