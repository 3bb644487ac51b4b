import { Vec3 } from '../math/vec3';
import { Shape } from './shape';

@unmanaged
export class HullVertex extends Vec3 {
  /** Its range of the hull's edges. */
  firstEdge: i32;
  endEdge: i32;
}

/** A half edge, which is kept with the others that leave the same vertex. */
@unmanaged
export class HullEdge {
  to: HullVertex;
  face: HullFace;
}

/** The plane normal · x = level, with the normal first. */
@unmanaged
export class HullFace extends Vec3 {
  level: f64;
  /** Its range of the hull's corners. */
  firstCorner: i32;
  cornerCount: i32;
}

/** A hull's records: a convex polyhedron about its origin, or a polygon with a face on each side. Its arrays follow the record. */
@unmanaged
export class Hull extends Shape {
  vertexCount: i32;
  faceCount: i32;
  vertices: usize;
  faces: usize;
  edges: usize;
  corners: usize;
  /** What `hull-support.ts` needs to find the farthest vertex. */
  table: usize;

  @inline vertex(index: i32): HullVertex {
    return changetype<HullVertex>(this.vertices + usize(index) * offsetof<HullVertex>());
  }

  @inline face(index: i32): HullFace {
    return changetype<HullFace>(this.faces + usize(index) * offsetof<HullFace>());
  }

  @inline edge(index: i32): HullEdge {
    return changetype<HullEdge>(this.edges + usize(index) * offsetof<HullEdge>());
  }

  @inline corner(index: i32): HullVertex {
    return load<HullVertex>(this.corners + 4 * usize(index));
  }
}
