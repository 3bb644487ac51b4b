import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Body } from '../../physics/world.js';

/** In metres and radians. */
export function bodyGap(a: Body, b: Body): { distance: number; angle: number } {
  return { distance: vec3.distance(a.position, b.position), angle: quat.angleBetween(a.rotation, b.rotation) };
}
