/**
 * A box round a collider's core, in its own axes and in single precision. Most colliders whose bounds overlap are parted
 * by a face of one of their boxes, and testing three faces at once is far cheaper than the narrow phase.
 */
import { aabb } from '../math/aabb';
import { transform } from '../math/transform';
import { computeBounds } from '../shapes/bounds';
import { Shape } from '../shapes/shape';
import { Bounds, lanesOf } from './bounds';
import { PlacedShape } from './placed-shape';

/** Of the numbers in a test, the share that rounding may have cost. */
const ROUNDING: f64 = 1e-6;

@unmanaged
export class OrientedBox {
  /** Each has that coordinate of the three axes, and then of the origin. */
  x: v128;
  y: v128;
  z: v128;
  /** The half extents, and then how far beyond them the collider may reach. */
  half: v128;
  /** Its path, and then the radius of a sphere about the origin that holds it all along that. */
  motion: v128;

  fit(shape: Shape): void {
    const pose = transform().clearRotation();
    pose.origin.clear();
    const box = computeBounds(shape, pose, aabb()).expand(-shape.convexRadius);
    this.half = f32x4.pmax(f32x4.neg(lanesOf(box.low)), lanesOf(box.high));
  }

  /** Also sets `out` to the bounds round it, all along its path. */
  @inline place(placed: PlacedShape, out: Bounds): void {
    const pose = placed.pose;
    const shape = placed.shape;
    const right = lanesOf(pose.axis(0));
    const up = lanesOf(pose.axis(1));
    const ahead = lanesOf(pose.axis(2));
    const origin = lanesOf(pose.origin);
    const first = f32x4.shuffle(right, up, 0, 4, 1, 5);
    const second = f32x4.shuffle(ahead, origin, 0, 4, 1, 5);
    this.x = f32x4.shuffle(first, second, 0, 1, 4, 5);
    this.y = f32x4.shuffle(first, second, 2, 3, 6, 7);
    this.z = f32x4.shuffle(f32x4.shuffle(right, up, 2, 6, 3, 7), f32x4.shuffle(ahead, origin, 2, 6, 3, 7), 0, 1, 4, 5);

    const travel = placed.motion.length();
    const scale = abs(pose.ox) + abs(pose.oy) + abs(pose.oz) + shape.outerRadius + travel;
    const slack = placed.slack + ROUNDING * scale;
    const motion = lanesOf(placed.motion);
    const half = changetype<usize>(this) + HALF;
    const extent = dot(f32x4.abs(right), f32x4.abs(up), f32x4.abs(ahead), lane(half, 0), lane(half, 1), lane(half, 2));
    const within = f32x4.pmin(extent, f32x4.splat(f32(shape.outerRadius)));
    out
      .set(f32x4.sub(origin, within), f32x4.add(origin, within))
      .expand(slack + shape.convexRadius)
      .sweep(motion);
    this.half = f32x4.replace_lane(this.half, 3, f32(slack + shape.convexRadius));
    this.motion = f32x4.replace_lane(motion, 3, f32(slack + shape.outerRadius + travel));
  }

  @inline isOutOfRange(other: OrientedBox): bool {
    const x = f32x4.sub(this.x, other.x);
    const y = f32x4.sub(this.y, other.y);
    const z = f32x4.sub(this.z, other.z);
    const range = f32x4.add(this.motion, other.motion);
    return i32x4.extract_lane(f32x4.gt(dot(x, y, z, x, y, z), f32x4.mul(range, range)), 3) !== 0;
  }

  isClearOf(other: OrientedBox): bool {
    return (i32x4.bitmask(v128.or(this.clearFaces(other), other.clearFaces(this))) & 7) !== 0;
  }

  /** Either body may be stopped by something else, so each one's own advance counts. */
  @inline private clearFaces(other: OrientedBox): v128 {
    const x = this.x;
    const y = this.y;
    const z = this.z;
    const mine = changetype<usize>(this);
    const its = changetype<usize>(other);
    let reach = f32x4.add(this.half, f32x4.add(lane(mine + HALF, 3), lane(its + HALF, 3)));
    reach = f32x4.add(reach, this.shadow(its, 0));
    reach = f32x4.add(reach, f32x4.add(this.shadow(its, 1), this.shadow(its, 2)));
    const between = dot(
      x,
      y,
      z,
      f32x4.sub(lane(its, 3), lane(mine, 3)),
      f32x4.sub(lane(its + 16, 3), lane(mine + 16, 3)),
      f32x4.sub(lane(its + 32, 3), lane(mine + 32, 3)),
    );
    const side = v128.and(between, i32x4.splat(i32.MIN_VALUE));
    const advance = v128.xor(
      side,
      dot(x, y, z, lane(mine + MOTION, 0), lane(mine + MOTION, 1), lane(mine + MOTION, 2)),
    );
    const retreat = v128.xor(side, dot(x, y, z, lane(its + MOTION, 0), lane(its + MOTION, 1), lane(its + MOTION, 2)));
    const zero = f32x4.splat(0);
    reach = f32x4.add(reach, f32x4.sub(f32x4.pmax(advance, zero), f32x4.pmin(retreat, zero)));
    return f32x4.gt(f32x4.abs(between), reach);
  }

  /** The half length of another box's edge along each axis. */
  @inline private shadow(other: usize, edge: usize): v128 {
    const cosines = dot(this.x, this.y, this.z, lane(other, edge), lane(other + 16, edge), lane(other + 32, edge));
    return f32x4.mul(f32x4.abs(cosines), lane(other + HALF, edge));
  }
}

const HALF: usize = offsetof<OrientedBox>('half');
const MOTION: usize = offsetof<OrientedBox>('motion');

/** @inline */
function lane(vector: usize, index: usize): v128 {
  return v128.load32_splat(vector + (index << 2));
}

/** @inline */
function dot(x: v128, y: v128, z: v128, u: v128, v: v128, w: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(x, u), f32x4.mul(y, v)), f32x4.mul(z, w));
}
