/** Cuts a track's surface into pieces that can be culled one by one, and finds its edges and its enclosed parts. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { between, roadGrid } from '../../track/road-grid.js';
import type { RoadGrid } from '../../track/road-grid.js';
import type { Surface } from '../../track/track.js';

export interface SurfacePiece {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly indices: Uint16Array | Uint32Array;
  /** Metres across, from the middle of a road, and metres along. */
  readonly uvs: Float32Array;
  /** For each vertex, the width of the road there. */
  readonly widths: Float32Array;
  /** Part of a tube or a room. */
  readonly enclosed: boolean;
}

export interface EdgePoint {
  readonly position: Vec3;
  readonly normal: Vec3;
}

/** Each piece is a draw call, and one more in the shadow map. Those of ground are strips, of which few are culled. */
const [ROAD_PIECES, GROUND_PIECES] = [8, 3];
/** A row whose ends are nearer than this share of its width is a ring. */
const RING_GAP = 1e-3;
/** A sheet with no more than this share of its area left over when opposite facets cancel is closed. */
const OPEN_SHARE = 0.01;

export function cutSurface(surface: Surface): { pieces: SurfacePiece[]; edges: EdgePoint[][] } {
  const { indices } = surface;
  if (surface.look === 'ground') {
    const enclosed = surface.shape === undefined && isClosed(surface);
    const size = 3 * Math.ceil(indices.length / 3 / GROUND_PIECES);
    const cut = (_: unknown, i: number): SurfacePiece =>
      extract(surface, indices.subarray(i * size, (i + 1) * size), enclosed, null);
    return { pieces: Array.from({ length: Math.ceil(indices.length / size) }, cut), edges: [] };
  }
  const grid = roadGrid(surface);
  const isTube = (row: number): boolean => isRing(surface, grid, row) && isRing(surface, grid, row + 1);
  const pieces: SurfacePiece[] = [];
  const strip = 6 * (grid.columns - 1);
  const tubeAt = (corner: number): boolean => isTube(Math.floor(indices[corner] / grid.columns));
  for (let from = 0, to = strip; to <= indices.length; to += strip) {
    if (to < indices.length && to - from < indices.length / ROAD_PIECES && tubeAt(to) === tubeAt(from)) continue;
    pieces.push(extract(surface, indices.subarray(from, to), tubeAt(from), grid));
    from = to;
  }
  return { pieces, edges: findEdges(surface, grid, (row) => grid.joined[row] === 1 && !isTube(row)) };
}

export function isRing({ positions }: Surface, { columns, widths }: RoadGrid, row: number): boolean {
  return between(positions, row * columns, (row + 1) * columns - 1) < RING_GAP * widths[row];
}

/** The area vectors of a closed surface add up to zero. */
function isClosed({ positions, indices }: Surface): boolean {
  let [sum, total] = [vec3.ZERO, 0];
  for (let i = 0; i < indices.length; i += 3) {
    const a = vec3.read(positions, 3 * indices[i]);
    const toB = vec3.sub(vec3.read(positions, 3 * indices[i + 1]), a);
    const area = vec3.cross(toB, vec3.sub(vec3.read(positions, 3 * indices[i + 2]), a));
    sum = vec3.add(sum, area);
    total += vec3.length(area);
  }
  return vec3.length(sum) < OPEN_SHARE * total;
}

/** Takes every vertex from the lowest that `corners` names to the highest: in a grid, hardly any are unused. */
function extract(surface: Surface, corners: Uint32Array, enclosed: boolean, grid: RoadGrid | null): SurfacePiece {
  let first = corners[0];
  let end = 0;
  for (let i = 0; i < corners.length; i++) {
    if (corners[i] < first) first = corners[i];
    if (corners[i] >= end) end = corners[i] + 1;
  }
  const indices = end - first <= 0xffff ? new Uint16Array(corners.length) : new Uint32Array(corners.length);
  for (let i = 0; i < corners.length; i++) indices[i] = corners[i] - first;
  const uvs = surface.uvs.slice(2 * first, 2 * end);
  const widths = new Float32Array(end - first);
  if (grid) {
    for (let i = 0, row = first / grid.columns; i < widths.length; i += grid.columns, row++) {
      widths.fill(grid.widths[row], i, i + grid.columns);
    }
    for (let i = 0; i < widths.length; i++) uvs[2 * i] = (uvs[2 * i] - 0.5) * widths[i];
  }
  const positions = new Float32Array(surface.positions.subarray(3 * first, 3 * end));
  return { positions, normals: surface.normals.subarray(3 * first, 3 * end), indices, uvs, widths, enclosed };
}

/** Both sides of each unbroken run of open road. `isOpen` tells whether open road leads on from a row. */
function findEdges(surface: Surface, { rows, columns }: RoadGrid, isOpen: (row: number) => boolean): EdgePoint[][] {
  const edges: EdgePoint[][] = [];
  for (let first = 0, last = 0; first < rows; first = ++last) {
    while (isOpen(last)) last++;
    if (last === first) continue;
    for (const column of [0, columns - 1]) {
      const point = (_: unknown, i: number): EdgePoint => {
        const at = 3 * ((first + i) * columns + column);
        return { position: vec3.read(surface.positions, at), normal: vec3.read(surface.normals, at) };
      };
      edges.push(Array.from({ length: last - first + 1 }, point));
    }
  }
  return edges;
}
