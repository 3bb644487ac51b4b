/** What `convex-contact.ts` does, for two spheres, whose time of impact is a root of |d + m t|² = (rA + rB)². */
import { greater, lesser } from '../../math/scalar';
import { ContactCache } from '../contact-cache';
import { ContactPoint, Manifold } from '../manifold';
import { PlacedShape } from '../placed-shape';
import { SAME_MANIFOLD } from './contact-pair';

/** @inline */
export function collideSpheres(a: PlacedShape, b: PlacedShape, cache: ContactCache): void {
  let x = a.pose.ox - b.pose.ox;
  let y = a.pose.oy - b.pose.oy;
  let z = a.pose.oz - b.pose.oz;
  const radius = a.shape.convexRadius;
  const touching = radius + b.shape.convexRadius;
  const squared = x * x + y * y + z * z;
  const mx = a.motionX - b.motionX;
  const my = a.motionY - b.motionY;
  const mz = a.motionZ - b.motionZ;
  let distance = sqrt(squared);
  let gap = distance - touching;
  let time: f64 = 0;

  if (gap > lesser(a.slop, b.slop)) {
    // All three are times the distance.
    const advanceA = -(a.motionX * x + a.motionY * y + a.motionZ * z);
    const advanceB = b.motionX * x + b.motionY * y + b.motionZ * z;
    const closing = advanceA + advanceB;
    const slack = b.isDynamic ? a.slack + b.slack : a.slack + b.slack - a.margin - b.margin;
    if ((gap - slack) * distance > greater(0, advanceA) + greater(0, advanceB)) return cache.clear();
    if (closing > gap * distance) {
      const path = mx * mx + my * my + mz * mz;
      const excess = squared - touching * touching;
      const discriminant = closing * closing - path * excess;
      // A miss is taken where the two are nearest, or at the end of the path.
      time = lesser(1, discriminant >= 0 ? excess / (closing + sqrt(discriminant)) : closing / path);
      x += mx * time;
      y += my * time;
      z += mz * time;
      distance = sqrt(x * x + y * y + z * z);
      if (discriminant < 0 && !b.isDynamic && distance - touching > slack) return cache.clear();
      gap = (squared - closing * time) / distance - touching;
    }
  }
  if (distance === 0) y = distance = 1;
  const shrink = 1 / distance;
  x *= shrink;
  y *= shrink;
  z *= shrink;

  cache.resize(offsetof<Manifold>() + offsetof<ContactPoint>());
  const manifold = cache.manifold(0);
  const point = manifold.point(0);
  const cosine = manifold.normalX * x + manifold.normalY * y + manifold.normalZ * z;
  manifold.isOld = cache.manifoldCount > 0 && cosine > SAME_MANIFOLD;
  if (!manifold.isOld) {
    cache.manifoldCount = manifold.count = 1;
    manifold.isOnFace = false;
    manifold.friction.clear();
    manifold.torque.clear();
    point.force = 0;
  }
  manifold.normal.set(x, y, z);
  manifold.shift.set(mx * time, my * time, mz * time);
  point.lever.difference(a.pose.origin, a.center).addScaled(manifold.normal, -radius);
  point.gap = gap;
}
