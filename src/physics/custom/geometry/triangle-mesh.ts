import type { Vec3 } from '../../../core/math/vec3.js';
import type { MeshShape } from '../../shape.js';
import { BoxTree } from './box-tree.js';
import type { Convex } from './convex.js';
import type { Frame } from './frame.js';
import type { IntList } from './int-list.js';
import { Vector } from './vector.js';

const meshes = new WeakMap<MeshShape, TriangleMesh>();
const box = new Float64Array(6);
const a = new Vector();
const b = new Vector();
const c = new Vector();

/** Triangles in a tree, about the middle of their bounds. Every body with the same shape shares one. */
export class TriangleMesh {
  /** Nine numbers for each triangle. */
  readonly corners: Float64Array;
  /** For each triangle, what `mesh-edges.ts` has found out about its edges so far. */
  readonly edgeFlags: Uint16Array;
  readonly tree = new BoxTree();
  /** Where the origin of `corners` lies in the shape's frame. */
  readonly center: Vec3;
  readonly halfExtents: Vec3;

  static of(shape: MeshShape): TriangleMesh {
    const mesh = meshes.get(shape) ?? new TriangleMesh(shape);
    meshes.set(shape, mesh);
    return mesh;
  }

  private constructor({ positions, indices }: MeshShape) {
    const corners = new Float64Array(3 * indices.length);
    for (let i = 0; i < indices.length; i++) {
      for (let axis = 0; axis < 3; axis++) corners[3 * i + axis] = positions[3 * indices[i] + axis];
    }
    enclose(corners, 0, corners.length);
    this.center = [(box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2];
    this.halfExtents = [(box[3] - box[0]) / 2, (box[4] - box[1]) / 2, (box[5] - box[2]) / 2];
    for (let i = 0; i < corners.length; i++) corners[i] -= this.center[i % 3];
    for (let at = 0; at < corners.length; at += 9) {
      enclose(corners, at, at + 9);
      this.tree.set(at / 9, box, 0);
    }
    this.tree.tidy();
    this.corners = corners;
    this.edgeFlags = new Uint16Array(corners.length / 9);
  }

  /** Lists the triangles that may meet a box along the world's axes, when the mesh stands in `frame`. */
  near(frame: Frame, center: Vector, half: Vector, found: IntList): void {
    frame.toLocal(a.copy(center));
    frame.extentsToLocal(b.copy(half));
    c.difference(a, b).write(box, 0);
    a.add(b).write(box, 3);
    found.count = 0;
    this.tree.collect(box, 0, found);
  }

  /** Makes `out`, which came from `Convex.triangle`, into one of the triangles. */
  load(triangle: number, frame: Frame, out: Convex): void {
    const { vertices, planes } = out.placed();
    frame.toWorld(a.read(this.corners, 9 * triangle)).write(vertices, 0);
    frame.toWorld(b.read(this.corners, 9 * triangle + 3)).write(vertices, 3);
    frame.toWorld(c.read(this.corners, 9 * triangle + 6)).write(vertices, 6);
    const { origin } = out.frame;
    origin.x = (a.x + b.x + c.x) / 3;
    origin.y = (a.y + b.y + c.y) / 3;
    origin.z = (a.z + b.z + c.z) / 3;
    const normal = b.cross(b.subtract(a), c.subtract(a)).normalize();
    normal.write(planes, 0);
    planes[3] = normal.x * a.x + normal.y * a.y + normal.z * a.z;
    for (let i = 0; i < 4; i++) planes[4 + i] = -planes[i];
  }
}

function enclose(points: Float64Array, from: number, to: number): void {
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = from + axis; i < to; i += 3) {
      if (points[i] < low) low = points[i];
      if (points[i] > high) high = points[i];
    }
    box[axis] = low;
    box[3 + axis] = high;
  }
}
