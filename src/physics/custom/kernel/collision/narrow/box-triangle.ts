/** A crate on a fine mesh covers hundreds of triangles. One that is wholly under a face can touch it only at a corner. */
import { greater, lesser } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { Box, greatestOf, lastAxis, nextAxis } from '../../shapes/box';
import { Triangle } from '../../shapes/triangle';
import { ContactPair } from './contact-pair';
import { ContactSet } from './contact-set';
import { planeFor } from './grouping';

/** The cosine of 60°. A steeper triangle may be the floor that the box has sunk into, seen from the box's side. */
const LEAST_ALIGNMENT: f64 = 0.5;

/** Says whether the triangle stays under one face of the box A all along its path, and if so adds its points. */
export function addIfUnderFace(pair: ContactPair, loaded: Triangle, set: ContactSet): bool {
  const pose = pair.pose;
  const half = changetype<Box>(pair.a).half;
  const a = pose.toLocal(loaded.corner(0), vec3());
  const axis = greatestOf(abs(a.x) - half.x, abs(a.y) - half.y, abs(a.z) - half.z);
  const b = pose.toLocal(loaded.corner(1), vec3());
  const c = pose.toLocal(loaded.corner(2), vec3());
  const u = nextAxis(axis);
  const v = lastAxis(axis);
  if (extent(a, b, c, u) + abs(pair.motion.dot(pose.axis(u))) + pair.slack > half.component(u)) return false;
  if (extent(a, b, c, v) + abs(pair.motion.dot(pose.axis(v))) + pair.slack > half.component(v)) return false;

  const side = copysign(1.0, a.component(axis));
  const thickness = half.component(axis);
  const least =
    lesser(side * a.component(axis), lesser(side * b.component(axis), side * c.component(axis))) - thickness;
  const normal = vec3().copy(pose.axis(axis)).scale(-side);
  const reach = pair.reach(normal);
  if (least > reach) return true;
  if (least < -lesser(pair.shallow, thickness) || abs(normal.dot(loaded.normal)) < LEAST_ALIGNMENT) return false;

  const face = normal.dot(pose.origin) - thickness;
  const plane = planeFor(pair, normal, face - least, vec3().clear(), true, set);
  if (!plane) return false;
  const closing = -pair.motion.dot(normal);
  const slide = vec3().copy(pair.motion).addScaled(normal, closing);
  for (let i = 0; i < 3; i++) {
    const corner = loaded.corner(i);
    const gap = face - normal.dot(corner);
    if (gap > reach) continue;
    const time = gap > pair.slop && closing > gap ? gap / closing : 0;
    set.addPoint(plane, gap).copy(corner).addScaled(normal, gap).addScaled(slide, -time);
    plane.level = greater(plane.level, plane.dot(corner));
  }
  return true;
}

/** @inline */
function extent(a: Vec3, b: Vec3, c: Vec3, axis: i32): f64 {
  return greater(abs(a.component(axis)), greater(abs(b.component(axis)), abs(c.component(axis))));
}
