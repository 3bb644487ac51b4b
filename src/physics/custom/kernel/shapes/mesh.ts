import { Vec3, vec3 } from '../math/vec3';
import { Triangle, triangle } from './triangle';
import { TriangleShape } from './triangle-shape';

/** A mesh is closed if its holes are less than this share of its area, and its volume is more than this of area^1.5. */
const CLOSED: f64 = 1e-5;

/** Any triangles at all, solid from both sides. Nothing is assumed of how they are wound or joined. */
@unmanaged
export class Mesh extends TriangleShape {
  /** Three i32 for each triangle. */
  indices: usize;
}

/** @inline */
export function loadMeshTriangle(mesh: Mesh, index: i32, out: Triangle): void {
  const at = mesh.indices + 12 * usize(index);
  out.corner(0).copy(changetype<Vec3>(mesh.vertices + load<usize>(at) * offsetof<Vec3>()));
  out.corner(1).copy(changetype<Vec3>(mesh.vertices + load<usize>(at, 4) * offsetof<Vec3>()));
  out.corner(2).copy(changetype<Vec3>(mesh.vertices + load<usize>(at, 8) * offsetof<Vec3>()));
}

/** The area vectors of a closed surface add up to nothing, and the sign of its volume says which way they point. */
export function findWinding(mesh: Mesh): i32 {
  const loaded = triangle();
  const hole = vec3().clear();
  let area: f64 = 0;
  let volume: f64 = 0;
  for (let index = 0; index < mesh.triangleCount; index++) {
    loadMeshTriangle(mesh, index, loaded);
    hole.add(loaded.findArea());
    area += loaded.normal.length();
    volume += loaded.normal.dot(loaded.corner(0));
  }
  if (hole.length() > CLOSED * area || abs(volume) < CLOSED * area * sqrt(area)) return 0;
  return volume > 0 ? 1 : -1;
}
