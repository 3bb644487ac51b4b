/** Finds where a path goes through triangles. It shares no geometry with either solver, so it can judge both. */
import * as vec3 from '../../src/core/math/vec3.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import { surfaceBounds } from '../../src/track/bounds.js';
import type { Surface } from '../../src/track/track.js';

/** In metres: the side of a cell of the search grid. A step is under a metre long. */
const CELL = 4;
/** As a share of a triangle: each is taken to be this much larger, so that rounding opens no crack along an edge. */
const OVERLAP = 1e-9;

type Triangle = readonly [Vec3, Vec3, Vec3];

export class Crossings {
  /** Nine numbers to a triangle. Plain arrays can swell as the engine reads them, which would look like a leak. */
  private readonly corners: Float64Array;
  /** Where each cell's triangles start in `corners`. */
  private readonly cells = new Map<string, number[]>();
  /** In metres: the lowest point. A prop that leaves the track falls for ever, and its steps grow long. */
  private readonly floor: number;

  constructor(sheets: readonly Pick<Surface, 'positions' | 'indices'>[]) {
    this.floor = surfaceBounds(sheets).min[1];
    this.corners = new Float64Array(3 * sheets.reduce((sum, { indices }) => sum + indices.length, 0));
    let end = 0;
    for (const { positions, indices } of sheets) {
      for (const index of indices) this.corners.set(vec3.read(positions, 3 * index), 3 * end++);
    }
    for (let at = 0; at < this.corners.length; at += 9) {
      for (const key of cellsAround(this.triangle(at))) {
        const cell = this.cells.get(key);
        if (cell) cell.push(at);
        else this.cells.set(key, [at]);
      }
    }
  }

  /** A point at which the segment passes through a triangle, from either side. */
  between(from: Vec3, to: Vec3): Vec3 | null {
    if (Math.max(from[1], to[1]) < this.floor) return null;
    for (const key of cellsAround([from, to])) {
      for (const at of this.cells.get(key) ?? []) {
        const point = pierce(this.triangle(at), from, to);
        if (point) return point;
      }
    }
    return null;
  }

  private triangle(at: number): Triangle {
    return [vec3.read(this.corners, at), vec3.read(this.corners, at + 3), vec3.read(this.corners, at + 6)];
  }
}

function cellsAround(points: readonly Vec3[]): string[] {
  const [xs, ys, zs] = [0, 1, 2].map((axis) => {
    const cells = points.map((point) => Math.floor(point[axis] / CELL));
    return { low: Math.min(...cells), high: Math.max(...cells) };
  });
  const keys: string[] = [];
  for (let x = xs.low; x <= xs.high; x++) {
    for (let y = ys.low; y <= ys.high; y++) for (let z = zs.low; z <= zs.high; z++) keys.push(`${x},${y},${z}`);
  }
  return keys;
}

function pierce(corners: Triangle, from: Vec3, to: Vec3): Vec3 | null {
  const [a, b, c] = corners;
  const normal = vec3.cross(vec3.sub(b, a), vec3.sub(c, a));
  const [before, after] = [vec3.dot(normal, vec3.sub(from, a)), vec3.dot(normal, vec3.sub(to, a))];
  if (before > 0 === after > 0) return null;
  const point = vec3.addScaled(from, vec3.sub(to, from), before / (before - after));
  const inside = corners.every((corner, i) => {
    const side = vec3.cross(vec3.sub(corners[(i + 1) % 3], corner), vec3.sub(point, corner));
    return vec3.dot(side, normal) >= -OVERLAP * vec3.dot(normal, normal);
  });
  return inside ? point : null;
}
