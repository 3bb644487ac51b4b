import { Vec3 } from '../math/vec3';
import { Triangle } from './triangle';
import { TriangleShape } from './triangle-shape';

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
