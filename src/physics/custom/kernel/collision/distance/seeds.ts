import { Transform } from '../../math/transform';
import { Vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';

/**
 * The points that spanned GJK's last answer. If the two shapes have moved little they span the next, which one call
 * for support points then confirms. Each seed is a point of A's core, from its origin, and a point of B's.
 */
@unmanaged
export class Seeds {
  count: i32;
  padding: i32;

  @inline ofA(index: i32): Vec3 {
    return embedded<Vec3, Seeds>(this, offsetof<Seeds>() + usize(index) * 2 * offsetof<Vec3>());
  }

  @inline ofB(index: i32): Vec3 {
    return embedded<Vec3, Vec3>(this.ofA(index), offsetof<Vec3>());
  }

  /** While a pair is measured, A's points are in B's axes. Between updates they are kept in A's own. */
  load(kept: Seeds, pose: Transform): void {
    this.count = kept.count;
    for (let i = 0; i < this.count; i++) {
      pose.rotate(kept.ofA(i), this.ofA(i));
      this.ofB(i).copy(kept.ofB(i));
    }
  }

  save(kept: Seeds, pose: Transform): void {
    kept.count = this.count;
    for (let i = 0; i < this.count; i++) {
      pose.unrotate(this.ofA(i), kept.ofA(i));
      kept.ofB(i).copy(this.ofB(i));
    }
  }
}

export const SEEDS_BYTES: usize = offsetof<Seeds>() + 6 * offsetof<Vec3>();
