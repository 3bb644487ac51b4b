/**
 * Quickhull on flat arrays, for point sets too large for `physics/convex-hull.ts`. Which faces a new corner removes is
 * decided exactly, so coplanar and repeated points cannot tangle the surface.
 */
import { orient3d } from 'robust-predicates';
import * as vec3 from '../../math/vec3.js';
import type { Vec3 } from '../../math/vec3.js';
import { farthest, span } from './points.js';
import type { Points } from './points.js';

export interface Hull {
  readonly points: Points;
  /** Three numbers into `points` for each face, anticlockwise seen from outside. */
  readonly triangles: Int32Array;
  readonly volume: number;
}

/** A point nearer to a face than this share of the set's length lies in it. Well above rounding error. */
const ROUNDING = 1e-11;
/** The same for a sketch, which passes over the noise of coordinates that were stored in 32 bits. */
const SKETCH_NOISE = 1e-6;
const NONE = -1;

/** The hull of the points. If they are flat, it has them all, no face and no volume. */
export function quickhull(points: Points): Hull {
  const builder = new HullBuilder(points, ROUNDING);
  builder.addAll();
  return builder.finish();
}

/** A hull of at most `corners` of the points, the most prominent first. It lies inside the true hull. */
export function sketchHull(points: Points, corners: number): Hull {
  const builder = new HullBuilder(points, SKETCH_NOISE);
  builder.addFarthest(corners - 4);
  return builder.finish();
}

/** The outward unit normal of each face. */
export function faceNormals({ points, triangles }: Hull): Vec3[] {
  return Array.from({ length: triangles.length / 3 }, (_, face) => {
    const [a, b, c] = [0, 1, 2].map((k) => vec3.read(points, 3 * triangles[3 * face + k]));
    return vec3.normalize(vec3.cross(vec3.sub(b, a), vec3.sub(c, a)), vec3.X);
  });
}

class HullBuilder {
  private readonly points: Points;
  private tolerance = 0;
  private faceCount = 0;
  private readonly spareFaces: number[] = [];
  /** Edge 3f + k of face f runs from corner 3f + k to the next. */
  private readonly corners: Int32Array;
  private readonly twins: Int32Array;
  private readonly normals: Float64Array;
  private readonly removed: Uint8Array;
  /** Each face heads a linked list of the points above it, with the highest first. */
  private readonly firstAbove: Int32Array;
  private readonly greatestHeight: Float64Array;
  private readonly nextAbove: Int32Array;
  /** By point: the new face whose horizon edge starts there. */
  private readonly faceFrom: Int32Array;

  constructor(points: Points, tolerance: number) {
    const count = points.length / 3;
    // A hull of n corners has 2n - 4 faces.
    const faces = 2 * count + 4;
    this.points = points;
    this.corners = new Int32Array(3 * faces);
    this.twins = new Int32Array(3 * faces);
    this.normals = new Float64Array(3 * faces);
    this.removed = new Uint8Array(faces);
    this.firstAbove = new Int32Array(faces);
    this.greatestHeight = new Float64Array(faces);
    this.nextAbove = new Int32Array(count);
    this.faceFrom = new Int32Array(count);
    if (count >= 4) this.startTetrahedron(tolerance);
  }

  /** Sweeps refine the hull evenly, which keeps the number of faces that one corner removes small. */
  addAll(): void {
    for (let busy = true; busy;) {
      busy = false;
      for (let face = 0, end = this.faceCount; face < end; face++) {
        if (this.firstAbove[face] === NONE) continue;
        this.addCornerAbove(face);
        busy = true;
      }
    }
  }

  addFarthest(count: number): void {
    for (let added = 0; added < count; added++) {
      let best = 0;
      for (let face = 1; face < this.faceCount; face++) {
        if (this.greatestHeight[face] > this.greatestHeight[best]) best = face;
      }
      if (this.greatestHeight[best] === 0) return;
      this.addCornerAbove(best);
    }
  }

  finish(): Hull {
    const { points, corners, faceCount } = this;
    const triangles = new Int32Array(3 * (faceCount - this.spareFaces.length));
    if (faceCount === 0) return { points, triangles, volume: 0 };
    const renumbered = this.faceFrom.fill(NONE);
    const kept: number[] = [];
    const apex = corners[0];
    let written = 0;
    let volume = 0;
    for (let face = 0; face < faceCount; face++) {
      if (this.removed[face]) continue;
      volume += this.depthBelow(face, apex) / 6;
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const point = corners[edge];
        if (renumbered[point] === NONE) {
          renumbered[point] = kept.length / 3;
          kept.push(points[3 * point], points[3 * point + 1], points[3 * point + 2]);
        }
        triangles[written++] = renumbered[point];
      }
    }
    return { points: new Float64Array(kept), triangles, volume };
  }

  private startTetrahedron(tolerance: number): void {
    const { points, corners } = this;
    const a = farthest(points, vec3.read(points, 0)).point;
    const { point: b, distance: length } = farthest(points, a);
    const { point: c, distance: width } = farthest(points, a, vec3.normalize(vec3.sub(b, a)));
    this.tolerance = tolerance * length;
    const normal = vec3.normalize(vec3.cross(vec3.sub(b, a), vec3.sub(c, a)));
    const { low, high, lowest, highest } = span(points, normal);
    if (Math.min(width, high - low) <= this.tolerance) return;
    const level = vec3.dot(normal, a);
    const [p, q, r, s] = (level - low > high - level ? [a, b, c, lowest] : [a, c, b, highest]).map(([x, y, z]) => {
      let i = 0;
      while (points[i] !== x || points[i + 1] !== y || points[i + 2] !== z) i += 3;
      return i / 3;
    });
    const faces = [this.addFace(p, q, r), this.addFace(q, p, s), this.addFace(r, q, s), this.addFace(p, r, s)];
    for (let edge = 0; edge < 12; edge++) {
      for (let twin = 0; twin < 12; twin++) {
        if (corners[edge] === corners[nextEdge(twin)] && corners[twin] === corners[nextEdge(edge)]) {
          this.twins[edge] = twin;
        }
      }
    }
    for (let point = 0; point < points.length / 3; point++) this.assign(point, faces);
  }

  /** Replaces the faces that the highest point above `start` can see by a cone from their horizon to it. */
  private addCornerAbove(start: number): void {
    const { corners, twins, removed, firstAbove, nextAbove, faceFrom } = this;
    const apex = firstAbove[start];
    const visible = [start];
    const horizon: number[] = [];
    const orphans: number[] = [];
    removed[start] = 1;
    for (let i = 0; i < visible.length; i++) {
      const face = visible[i];
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const neighbour = (twins[edge] / 3) | 0;
        if (removed[neighbour]) continue;
        if (this.depthBelow(neighbour, apex) < 0) {
          removed[neighbour] = 1;
          visible.push(neighbour);
        } else horizon.push(twins[edge]);
      }
      for (let point = firstAbove[face]; point !== NONE; point = nextAbove[point]) {
        if (point !== apex) orphans.push(point);
      }
      firstAbove[face] = NONE;
      this.greatestHeight[face] = 0;
      this.spareFaces.push(face);
    }
    const cone: number[] = [];
    for (const outer of horizon) {
      const from = corners[nextEdge(outer)];
      const face = this.addFace(from, corners[outer], apex);
      twins[3 * face] = outer;
      twins[outer] = 3 * face;
      faceFrom[from] = face;
      cone.push(face);
    }
    for (const face of cone) {
      const following = faceFrom[corners[3 * face + 1]];
      twins[3 * face + 1] = 3 * following + 2;
      twins[3 * following + 2] = 3 * face + 1;
    }
    for (const point of orphans) this.assign(point, cone);
  }

  private addFace(a: number, b: number, c: number): number {
    const { points, corners, normals } = this;
    const face = this.spareFaces.pop() ?? this.faceCount++;
    corners[3 * face] = a;
    corners[3 * face + 1] = b;
    corners[3 * face + 2] = c;
    const ux = points[3 * b] - points[3 * a];
    const uy = points[3 * b + 1] - points[3 * a + 1];
    const uz = points[3 * b + 2] - points[3 * a + 2];
    const vx = points[3 * c] - points[3 * a];
    const vy = points[3 * c + 1] - points[3 * a + 1];
    const vz = points[3 * c + 2] - points[3 * a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    normals[3 * face] = x / length;
    normals[3 * face + 1] = y / length;
    normals[3 * face + 2] = z / length;
    this.removed[face] = 0;
    this.firstAbove[face] = NONE;
    return face;
  }

  /** Lists the point with the first of `faces` that it is above. If there is none, it is inside and is dropped. */
  private assign(point: number, faces: readonly number[]): void {
    const { points, normals, firstAbove, nextAbove } = this;
    for (let i = 0; i < faces.length; i++) {
      const face = faces[i];
      const corner = 3 * this.corners[3 * face];
      const height =
        normals[3 * face] * (points[3 * point] - points[corner]) +
        normals[3 * face + 1] * (points[3 * point + 1] - points[corner + 1]) +
        normals[3 * face + 2] * (points[3 * point + 2] - points[corner + 2]);
      if (height <= this.tolerance) continue;
      const first = firstAbove[face];
      if (height > this.greatestHeight[face]) {
        if (this.depthBelow(face, point) >= 0) continue;
        this.greatestHeight[face] = height;
        nextAbove[point] = first;
        firstAbove[face] = point;
      } else {
        nextAbove[point] = nextAbove[first];
        nextAbove[first] = point;
      }
      return;
    }
  }

  /** Six times the volume between the face and the point, negative if the point is above. The sign is exact. */
  private depthBelow(face: number, point: number): number {
    const { points: p, corners } = this;
    const a = 3 * corners[3 * face];
    const b = 3 * corners[3 * face + 1];
    const c = 3 * corners[3 * face + 2];
    const d = 3 * point;
    // prettier-ignore
    return orient3d(
      p[a], p[a + 1], p[a + 2], p[b], p[b + 1], p[b + 2], p[c], p[c + 1], p[c + 2], p[d], p[d + 1], p[d + 2],
    );
  }
}

function nextEdge(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1;
}
