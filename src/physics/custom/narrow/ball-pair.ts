/** What `convex-contact.ts` does, for two spheres, whose time of impact is a root of |d + m t|² = (rA + rB)². */
import type { Part } from '../bodies/part.js';
import { SLOP } from '../tolerances.js';
import { Touch } from './manifold.js';
import type { Manifold } from './manifold.js';

/** Sets the manifold's normal and its one point, and says whether the two could touch in this step. */
export function meetSpheres({ convex: a, body, slack }: Part, manifold: Manifold): boolean {
  const { other, normal, points } = manifold;
  const b = other.convex;
  const { x: ax, y: ay, z: az } = a.frame.origin;
  const { x: bx, y: by, z: bz } = b.frame.origin;
  const ownMotion = body.motion;
  const otherMotion = other.body.motion;
  let x = ax - bx;
  let y = ay - by;
  let z = az - bz;
  const touching = a.radius + b.radius;
  const squared = x * x + y * y + z * z;
  let distance = Math.sqrt(squared);
  const gap = distance - touching;

  if (gap > SLOP) {
    // Both are times the distance.
    const advanceA = -(ownMotion.x * x + ownMotion.y * y + ownMotion.z * z);
    const advanceB = otherMotion.x * x + otherMotion.y * y + otherMotion.z * z;
    const advance = (advanceA > 0 ? advanceA : 0) + (advanceB > 0 ? advanceB : 0);
    if ((gap - slack - other.slack) * distance > advance) return false;
    const closing = advanceA + advanceB;
    if (closing > gap * distance) {
      const mx = ownMotion.x - otherMotion.x;
      const my = ownMotion.y - otherMotion.y;
      const mz = ownMotion.z - otherMotion.z;
      const path = mx * mx + my * my + mz * mz;
      const excess = squared - touching * touching;
      const discriminant = closing * closing - path * excess;
      // A miss is taken where the two are nearest, or at the end of the step.
      const time = Math.min(1, discriminant >= 0 ? excess / (closing + Math.sqrt(discriminant)) : closing / path);
      x += mx * time;
      y += my * time;
      z += mz * time;
      distance = Math.sqrt(x * x + y * y + z * z);
    }
  }

  if (distance === 0) y = distance = 1;
  const shrink = 1 / distance;
  const nx = (normal.x = x * shrink);
  const ny = (normal.y = y * shrink);
  const nz = (normal.z = z * shrink);
  points[Touch.OnA] = ax - nx * a.radius;
  points[Touch.OnA + 1] = ay - ny * a.radius;
  points[Touch.OnA + 2] = az - nz * a.radius;
  points[Touch.OnB] = bx + nx * b.radius;
  points[Touch.OnB + 1] = by + ny * b.radius;
  points[Touch.OnB + 2] = bz + nz * b.radius;
  manifold.count = 1;
  return true;
}
