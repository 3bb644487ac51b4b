import { extractGeometry } from '@babylonjs/loaders/FBX/interpreter/geometry.js';
import type { FBXNode } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { InputError } from '../core/input-error.js';
import { checkCount, MAX_TRIANGLES } from './limits.js';
import type { Geometry } from './geometry.js';

/** Ear clipping takes time that grows with the square of this, or worse. */
const MAX_POLYGON_CORNERS = 4096;

/**
 * Splits polygons, concave ones too, into triangles. `corners` is in FBX's form: vertex numbers, with the last of each
 * polygon stored as its complement, ~n.
 */
export function triangulate(name: string, positions: Float64Array, corners: ArrayLike<number>): Geometry {
  const count = positions.length / 3;
  if (!Number.isInteger(count)) throw new InputError(`the last vertex of "${name}" lacks a coordinate`);
  const indices: number[] = [];
  let polygon: number[] = [];
  for (let i = 0; i < corners.length; i++) {
    const vertex = corners[i] < 0 ? ~corners[i] : corners[i];
    if (!(vertex < count)) throw new InputError(`a face of "${name}" uses vertex ${vertex}, and there are ${count}`);
    polygon.push(vertex);
    checkCount(polygon.length, MAX_POLYGON_CORNERS, 'corners in one polygon');
    if (corners[i] >= 0 && i < corners.length - 1) continue;
    indices.push(...(polygon.length === 3 ? polygon : clipEars(positions, polygon)));
    checkCount(indices.length / 3, MAX_TRIANGLES, 'triangles');
    polygon = [];
  }
  return { positions, indices: Uint32Array.from(indices) };
}

/** Babylon's ear clipper keeps corners that lie on a straight edge, so a closed mesh stays closed. */
function clipEars(positions: Float64Array, polygon: readonly number[]): number[] {
  const corners = Int32Array.from(polygon);
  corners[corners.length - 1] = ~corners[corners.length - 1];
  const children: FBXNode[] = [
    { name: 'Vertices', properties: [{ type: 'float64[]', value: positions }], children: [] },
    { name: 'PolygonVertexIndex', properties: [{ type: 'int32[]', value: corners }], children: [] },
  ];
  const { indices, controlPointIndices } = extractGeometry({ name: 'Geometry', properties: [], children }, 0);
  return Array.from(indices, (corner) => controlPointIndices![corner]);
}
