/**
 * A hull that grows by one corner at a time, on flat arrays. Which faces a new corner removes is decided exactly, so
 * coplanar and repeated points cannot tangle the surface.
 */
import { orient3d } from 'robust-predicates';
import * as vec3 from '../../core/math/vec3.js';
import { farthest, span } from './points.js';
import type { Points } from './points.js';

export interface Hull {
  readonly points: Points;
  readonly volume: number;
}

export interface FacedHull extends Hull {
  /** Three numbers into `points` for each face, anticlockwise seen from outside. */
  readonly triangles: Int32Array;
}

const NONE = -1;

export class HullBuilder {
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
  /** Scratch lists for adding one corner. */
  private readonly visible: Int32Array;
  private readonly horizon: Int32Array;
  private readonly orphans: Int32Array;
  private readonly cone: Int32Array;
  private coneSize = 0;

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
    this.visible = new Int32Array(faces);
    this.horizon = new Int32Array(count);
    this.orphans = new Int32Array(count);
    this.cone = new Int32Array(count);
    if (count >= 4) this.startTetrahedron(tolerance);
  }

  /**
   * Sweeps refine the hull evenly, which keeps the number of faces that one corner removes small. Each takes the faces
   * in the order of their highest points, which is the order of memory.
   */
  addAll(): void {
    const { firstAbove } = this;
    const faceBelow = new Int32Array(this.nextAbove.length);
    const apexes = new Int32Array(this.nextAbove.length);
    for (;;) {
      let count = 0;
      for (let face = 0; face < this.faceCount; face++) {
        if (firstAbove[face] === NONE) continue;
        faceBelow[firstAbove[face]] = face;
        apexes[count++] = firstAbove[face];
      }
      if (count === 0) return;
      apexes.subarray(0, count).sort();
      for (let i = 0; i < count; i++) {
        const face = faceBelow[apexes[i]];
        if (firstAbove[face] === apexes[i]) this.addCornerAbove(face);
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

  finish(): FacedHull {
    const { points, corners, faceCount } = this;
    const triangles = new Int32Array(3 * (faceCount - this.spareFaces.length));
    if (faceCount === 0) return { points, triangles, volume: 0 };
    const renumbered = this.faceFrom.fill(NONE);
    const kept = new Float64Array(3 * (triangles.length / 6 + 2));
    let keptCount = 0;
    const apex = corners[0];
    let written = 0;
    let volume = 0;
    for (let face = 0; face < faceCount; face++) {
      if (this.removed[face]) continue;
      volume += this.depthBelow(face, apex) / 6;
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const point = corners[edge];
        if (renumbered[point] === NONE) {
          for (let k = 0; k < 3; k++) kept[3 * keptCount + k] = points[3 * point + k];
          renumbered[point] = keptCount++;
        }
        triangles[written++] = renumbered[point];
      }
    }
    return { points: kept, triangles, volume };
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
    this.cone.set([this.addFace(p, q, r), this.addFace(q, p, s), this.addFace(r, q, s), this.addFace(p, r, s)]);
    this.coneSize = 4;
    for (let edge = 0; edge < 12; edge++) {
      for (let twin = 0; twin < 12; twin++) {
        if (corners[edge] === corners[nextEdge(twin)] && corners[twin] === corners[nextEdge(edge)]) {
          this.twins[edge] = twin;
        }
      }
    }
    for (let point = 0; point < points.length / 3; point++) this.assign(point);
  }

  /** Replaces the faces that the highest point above `start` can see by a cone from their horizon to it. */
  private addCornerAbove(start: number): void {
    const { corners, twins, removed, firstAbove, nextAbove, faceFrom, visible, horizon, orphans, cone } = this;
    const apex = firstAbove[start];
    let visibleCount = 1;
    let horizonCount = 0;
    let orphanCount = 0;
    visible[0] = start;
    removed[start] = 1;
    for (let i = 0; i < visibleCount; i++) {
      const face = visible[i];
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const neighbour = (twins[edge] / 3) | 0;
        if (removed[neighbour]) continue;
        if (this.depthBelow(neighbour, apex) < 0) {
          removed[neighbour] = 1;
          visible[visibleCount++] = neighbour;
        } else horizon[horizonCount++] = twins[edge];
      }
      for (let point = firstAbove[face]; point !== NONE; point = nextAbove[point]) {
        if (point !== apex) orphans[orphanCount++] = point;
      }
      firstAbove[face] = NONE;
      this.greatestHeight[face] = 0;
      this.spareFaces.push(face);
    }
    this.coneSize = horizonCount;
    for (let i = 0; i < horizonCount; i++) {
      const outer = horizon[i];
      const from = corners[nextEdge(outer)];
      const face = this.addFace(from, corners[outer], apex);
      twins[3 * face] = outer;
      twins[outer] = 3 * face;
      faceFrom[from] = face;
      cone[i] = face;
    }
    for (let i = 0; i < horizonCount; i++) {
      const face = cone[i];
      const following = faceFrom[corners[3 * face + 1]];
      twins[3 * face + 1] = 3 * following + 2;
      twins[3 * following + 2] = 3 * face + 1;
    }
    for (let i = 0; i < orphanCount; i++) this.assign(orphans[i]);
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

  /** Lists the point with the first new face that it is above. If there is none, it is inside and is dropped. */
  private assign(point: number): void {
    const { points, normals, firstAbove, nextAbove } = this;
    for (let i = 0; i < this.coneSize; i++) {
      const face = this.cone[i];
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
