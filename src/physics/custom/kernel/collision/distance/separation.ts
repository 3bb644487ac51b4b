import { Vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';
import { ShapeHit } from '../../shapes/shape-hit';

/** How A stands to B once it has gone some way along its path. The point is on B, and the normal points toward A. */
@unmanaged
export class Separation extends ShapeHit {
  /** Whether A's path does meet B. */
  hits: bool;
  /** How far it has gone, as a multiple of the path and as a displacement. */
  time: f64;
  shiftX: f64;
  shiftY: f64;
  shiftZ: f64;

  @inline get shift(): Vec3 {
    return embedded<Vec3, Separation>(this, offsetof<Separation>('shiftX'));
  }

  @inline moveTo(time: f64, motion: Vec3): void {
    this.time = time;
    this.shift.copy(motion).scale(time);
  }

  /** Goes back to the start of the path, with a guess at the normal. */
  @inline start(guess: Vec3): Separation {
    this.time = 0;
    this.shift.clear();
    this.normal.copy(guess);
    return this;
  }

  /** Along the normal, before A has moved. */
  @inline get presentGap(): f64 {
    return this.distance - this.normal.dot(this.shift);
  }
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function separation(): Separation {
  return changetype<Separation>(memory.data(offsetof<Separation>(), 8));
}
