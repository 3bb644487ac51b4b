import { lesser } from '../../math/scalar';
import { Vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';
import { NarrowPhase, RecordList } from './scratch';

/** A ball that runs fast along a finely faceted curve meets about a dozen facets in a step. */
export const MAX_PLANES = 16;

/** A place on A's surface, in its present pose. */
@unmanaged
export class PatchPoint extends Vec3 {
  gap: f64;
  plane: ContactPlane;
  unused: i32;
}

/** A manifold in the making, with the normal first. B's surface is at normal · x = level. */
@unmanaged
export class ContactPlane extends Vec3 {
  /** How many of the set's points are its own. */
  count: i32;
  isOnFace: bool;
  isBehind: bool;
  level: f64;
  leastGap: f64;
  shiftX: f64;
  shiftY: f64;
  shiftZ: f64;

  @inline get shift(): Vec3 {
    return embedded<Vec3, ContactPlane>(this, offsetof<ContactPlane>('shiftX'));
  }
}

/** The planes that are found for a pair, each with any number of points, in B's frame. */
@unmanaged
export class ContactSet {
  planeCount: i32;
  points: RecordList<PatchPoint>;

  @inline plane(index: i32): ContactPlane {
    return embedded<ContactPlane, ContactSet>(this, offsetof<ContactSet>() + usize(index) * offsetof<ContactPlane>());
  }

  @inline addPlane(normal: Vec3, level: f64, shift: Vec3, isOnFace: bool): ContactPlane {
    const plane = this.plane(this.planeCount++);
    plane.copy(normal);
    plane.shift.copy(shift);
    plane.level = level;
    plane.isOnFace = isOnFace;
    plane.isBehind = false;
    plane.count = 0;
    plane.leastGap = Infinity;
    return plane;
  }

  /** The point's place is still to be set. */
  @inline addPoint(plane: ContactPlane, gap: f64): PatchPoint {
    const point = this.points.add();
    point.gap = gap;
    point.plane = plane;
    plane.count++;
    plane.leastGap = lesser(plane.leastGap, gap);
    return point;
  }
}

/**
 * An empty temporary, like `vec3`.
 * @inline
 */
export function contactSet(scratch: NarrowPhase): ContactSet {
  const set = changetype<ContactSet>(memory.data(offsetof<ContactSet>() + MAX_PLANES * offsetof<ContactPlane>(), 8));
  set.planeCount = 0;
  set.points = scratch.points<PatchPoint>();
  set.points.length = 0;
  return set;
}
