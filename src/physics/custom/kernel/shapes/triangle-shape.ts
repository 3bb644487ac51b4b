import { Vec3 } from '../math/vec3';
import { embedded } from '../memory/records';
import { Shape } from './shape';

/** What a mesh and a height field share: numbered triangles in a BVH, about the middle of their bounds. */
@unmanaged
export class TriangleShape extends Shape {
  triangleCount: i32;
  /** 1 if it is closed with its triangles' fronts outside, -1 if they are inside, and 0 if it has no inside. */
  winding: i32;
  /** The nodes of the BVH, root first. */
  nodes: usize;
  /** The triangles' numbers, as i32, in the order of the BVH's leaves. Those with no area are left out. */
  order: usize;
  /** Three f64 for each vertex of a mesh, or one for each sample of a height field. */
  vertices: usize;
  halfX: f64;
  halfY: f64;
  halfZ: f64;

  @inline get half(): Vec3 {
    return embedded<Vec3, TriangleShape>(this, offsetof<TriangleShape>('halfX'));
  }
}
