import type { Frame } from './frame.js';
import { Ray } from './ray.js';
import { rayToTriangle } from './ray-casts.js';
import { TreeWalk } from './tree-walk.js';
import type { TriangleMesh } from './triangle-mesh.js';
import { Vector } from './vector.js';

/** In metres. The line of sight stops this short, so that a point is not hidden by the surface that it lies on. */
const SHORT = 1e-6;

const ray = new Ray();
const walk = new TreeWalk();
const line = new Vector();

/** Whether any triangle of a mesh, which stands in `frame`, lies between two points of the world. */
export function isHidden(mesh: TriangleMesh, frame: Frame, eye: Vector, point: Vector): boolean {
  const { x, y, z } = line.difference(point, eye);
  frame.toLocal(ray.origin.copy(eye));
  frame.unrotate(ray.direction.copy(line).normalize());
  ray.reach = Math.sqrt(x * x + y * y + z * z) - SHORT;
  walk.start(mesh.tree, ray);
  for (let item = walk.next(mesh.tree, ray); item >= 0; item = walk.next(mesh.tree, ray)) {
    if (rayToTriangle(ray, mesh.corners, 9 * item)) return true;
  }
  return false;
}
