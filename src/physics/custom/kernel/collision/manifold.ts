import { Vec3 } from '../math/vec3';
import { embedded } from '../memory/records';

export const MAX_POINTS = 4;

@unmanaged
export class ContactPoint {
  leverX: f64;
  leverY: f64;
  leverZ: f64;
  /** Along the normal, with both bodies where they are now. Negative in overlap. */
  gap: f64;
  /** The normal force that it last bore, for warm starting. The solver sets it, and the narrow phase carries it on. */
  force: f64;

  /** From A's centre of mass to the point on A's surface, in the world's axes. */
  @inline get lever(): Vec3 {
    return changetype<Vec3>(this);
  }
}

/** A plane that A may not cross, with up to four points on it. It holds no pointer, so a snapshot copies its bytes. */
@unmanaged
export class Manifold {
  /** A manifold with no points is passed over. */
  count: i32;
  /** Whether any point is heir to one of the last update. */
  isOld: bool;
  /** Whether the normal is that of a flat face of one of the two, and not one that leans on an edge. */
  isOnFace: bool;
  /** On a mesh, whether A is behind the triangles, as they are wound. */
  isBehind: bool;
  normalX: f64;
  normalY: f64;
  normalZ: f64;
  shiftX: f64;
  shiftY: f64;
  shiftZ: f64;
  // The forces and torques that it last bore on A, in the world's axes. The narrow phase carries them on, like `force`.
  frictionX: f64;
  frictionY: f64;
  frictionZ: f64;
  torqueX: f64;
  torqueY: f64;
  torqueZ: f64;

  /** From B toward A. */
  @inline get normal(): Vec3 {
    return embedded<Vec3, Manifold>(this, offsetof<Manifold>('normalX'));
  }

  /** How far A was moved along its path relative to B to find the plane, which is taken where the two meet. */
  @inline get shift(): Vec3 {
    return embedded<Vec3, Manifold>(this, offsetof<Manifold>('shiftX'));
  }

  @inline get friction(): Vec3 {
    return embedded<Vec3, Manifold>(this, offsetof<Manifold>('frictionX'));
  }

  /** Of twist friction and rolling resistance. */
  @inline get torque(): Vec3 {
    return embedded<Vec3, Manifold>(this, offsetof<Manifold>('torqueX'));
  }

  /** The points follow the record. */
  @inline point(index: i32): ContactPoint {
    return embedded<ContactPoint, Manifold>(this, offsetof<Manifold>() + usize(index) * offsetof<ContactPoint>());
  }
}

export const MANIFOLD_BYTES: usize = offsetof<Manifold>() + MAX_POINTS * offsetof<ContactPoint>();
