/** Triangles with normals and texture coordinates for what stands on a track. */
import { cos, sin } from '../../core/math/elementary.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { triangulate } from '../sheet.js';
import type { Grid, Sheet } from '../sheet.js';
import type { TrackFile } from '../track-file.js';
import type { BoostPad } from '../track.js';

/** Facets round a sphere or a capsule, and from its equator to a pole. */
const [AROUND, TO_POLE] = [24, 6];
const [RING_FACETS, BAR_FACETS] = [48, 8];
/** In metres. */
const BAR_RADIUS = 0.35;
/** In metres above the surface: enough that a viewer's depth buffer tells the two apart. */
const PAD_LIFT = 0.05;

/** About the prop's own centre. */
export function propSheet(shape: TrackFile['props'][number]['shape']): Sheet {
  if (shape.type !== 'box')
    return triangulate([capsule(shape.radius, shape.type === 'capsule' ? shape.halfHeight : 0)]);
  return triangulate([0, 1, 2].flatMap((axis) => [1, -1].map((side) => boxFace(shape.halfExtents, axis, side))));
}

function boxFace([x, y, z]: Vec3, axis: number, side: number): Grid {
  const normal = vec3.scale(vec3.AXES[axis], side);
  const ahead = vec3.AXES[(axis + 1) % 3];
  const right = vec3.cross(ahead, normal);
  return {
    rows: 2,
    columns: 2,
    vertex(v, u) {
      const corner = vec3.addScaled(vec3.addScaled(normal, ahead, 2 * v - 1), right, 2 * u - 1);
      return { position: [x * corner[0], y * corner[1], z * corner[2]], normal, u, v };
    },
  };
}

function capsule(radius: number, halfHeight: number): Grid {
  // A capsule has its equator twice, at either end of its straight part.
  const doubled = halfHeight > 0 ? 1 : 0;
  const rows = 2 * TO_POLE + 1 + doubled;
  return {
    rows,
    columns: AROUND + 1,
    vertex(row, column) {
      const upper = row > TO_POLE;
      const latitude = (((upper ? row - doubled : row) / TO_POLE - 1) * TAU) / 4;
      const u = column / AROUND;
      const normal: Vec3 = [cos(latitude) * sin(TAU * u), sin(latitude), cos(latitude) * cos(TAU * u)];
      const position = vec3.addScaled([0, upper ? halfHeight : -halfHeight, 0], normal, radius);
      return { position, normal, u, v: 1 - row / (rows - 1) };
    },
  };
}

/** A ring round +Z. */
export function ringSheet(radius: number): Sheet {
  const vertex: Grid['vertex'] = (row, column) => {
    const [u, v] = [column / RING_FACETS, row / BAR_FACETS];
    const outward: Vec3 = [cos(TAU * u), sin(TAU * u), 0];
    const normal = vec3.addScaled([0, 0, sin(TAU * v)], outward, cos(TAU * v));
    return { position: vec3.addScaled(vec3.scale(outward, radius), normal, BAR_RADIUS), normal, u, v };
  };
  return triangulate([{ rows: BAR_FACETS + 1, columns: RING_FACETS + 1, vertex }]);
}

/** About the pad's middle, with the world's axes. */
export function padSheet({ rows, position: middle }: BoostPad): Sheet {
  const columns = rows[0].length;
  const vertex: Grid['vertex'] = (row, column) => {
    const { position, up } = rows[row][column];
    const lifted = vec3.addScaled(vec3.sub(position, middle), up, PAD_LIFT);
    return { position: lifted, normal: up, u: column / (columns - 1), v: row / (rows.length - 1) };
  };
  return triangulate([{ rows: rows.length, columns, vertex }]);
}
