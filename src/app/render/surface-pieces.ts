/** Cuts a track's surface into pieces that can be culled one by one, and finds its edges and its enclosed parts. */
import * as vec3 from '../../math/vec3.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Surface } from '../../track/track.js';
import type { Geometry } from './geometry.js';

export interface SurfacePiece extends Geometry {
  /** Metres across, from the middle of a road, and metres along. */
  readonly uvs: number[];
  /** For each vertex, the width of the road there. */
  readonly widths: number[];
  /** Part of a tube or a room. */
  readonly enclosed: boolean;
}

export interface EdgePoint {
  readonly position: Vec3;
  readonly normal: Vec3;
}

/** One line of vertices across a road, in order of u. */
interface Row {
  readonly vertices: number[];
  width: number;
  closed: boolean;
}

/** Each piece is a draw call, and one more in the shadow map. */
const PIECES = 16;
/** A row whose ends are nearer than this share of its width is a ring. */
const RING_GAP = 1e-3;
/** A sheet with no more than this share of its area left over when opposite facets cancel is closed. */
const OPEN_SHARE = 0.01;

export function cutSurface(surface: Surface): { pieces: SurfacePiece[]; edges: EdgePoint[][] } {
  const rows = surface.look === 'road' ? findRows(surface) : null;
  const room = !rows && isClosed(surface);
  const rowOf = (vertex: number): Row | undefined => rows?.get(surface.uvs[2 * vertex + 1]);
  const { indices } = surface;
  const groups: { enclosed: boolean; corners: number[] }[] = [];
  const joined = new Map<Row | undefined, Row | undefined>();
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [indices[i], indices[i + 1], indices[i + 2]];
    const enclosed = room || corners.every((vertex) => rowOf(vertex)?.closed);
    let group = groups.at(-1);
    if (group?.enclosed !== enclosed || group.corners.length >= indices.length / PIECES) {
      groups.push((group = { enclosed, corners: [] }));
    }
    group.corners.push(...corners);
    if (!rows || enclosed) continue;
    corners.sort((a, b) => surface.uvs[2 * a + 1] - surface.uvs[2 * b + 1]);
    joined.set(rowOf(corners[0]), rowOf(corners[2]));
  }
  return {
    pieces: groups.map(({ corners, enclosed }) => extract(surface, corners, enclosed, rowOf)),
    edges: findEdges(surface, joined),
  };
}

function findRows({ positions, uvs }: Surface): Map<number, Row> {
  const rows = new Map<number, Row>();
  for (let vertex = 0; 2 * vertex < uvs.length; vertex++) {
    const row = rows.get(uvs[2 * vertex + 1]);
    if (row) row.vertices.push(vertex);
    else rows.set(uvs[2 * vertex + 1], { vertices: [vertex], width: 0, closed: false });
  }
  for (const row of rows.values()) {
    row.vertices.sort((a, b) => uvs[2 * a] - uvs[2 * b]);
    const points = row.vertices.map((vertex) => vec3.read(positions, 3 * vertex));
    for (let i = 1; i < points.length; i++) row.width += vec3.distance(points[i - 1], points[i]);
    row.closed = vec3.distance(points[0], points[points.length - 1]) < RING_GAP * row.width;
  }
  return rows;
}

/** The area vectors of a closed surface add up to zero. */
function isClosed({ positions, indices }: Surface): boolean {
  let [sum, total] = [vec3.ZERO, 0];
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => vec3.read(positions, 3 * indices[i + corner]));
    const area = vec3.cross(vec3.sub(b, a), vec3.sub(c, a));
    sum = vec3.add(sum, area);
    total += vec3.length(area);
  }
  return vec3.length(sum) < OPEN_SHARE * total;
}

function extract(
  surface: Surface,
  corners: readonly number[],
  enclosed: boolean,
  rowOf: (vertex: number) => Row | undefined,
): SurfacePiece {
  const piece: SurfacePiece = { positions: [], normals: [], uvs: [], widths: [], indices: [], enclosed };
  const renumbered = new Map<number, number>();
  for (const vertex of corners) {
    let index = renumbered.get(vertex);
    if (index === undefined) {
      renumbered.set(vertex, (index = renumbered.size));
      const [u, row] = [surface.uvs[2 * vertex], rowOf(vertex)];
      piece.positions.push(...vec3.read(surface.positions, 3 * vertex));
      piece.normals.push(...vec3.read(surface.normals, 3 * vertex));
      piece.uvs.push(row ? (u - 0.5) * row.width : u, surface.uvs[2 * vertex + 1]);
      piece.widths.push(row?.width ?? 0);
    }
    piece.indices.push(index);
  }
  return piece;
}

/** Both sides of each unbroken run of open road. `joined` leads from a row to the next. */
function findEdges(surface: Surface, joined: ReadonlyMap<Row | undefined, Row | undefined>): EdgePoint[][] {
  const followers = new Set(joined.values());
  return [...joined.keys()]
    .filter((first) => !followers.has(first))
    .flatMap((first) => {
      const run = new Set<Row>();
      for (let row = first; row && !run.has(row); row = joined.get(row)) run.add(row);
      return [false, true].map((far) =>
        [...run].map(({ vertices }) => {
          const at = 3 * vertices[far ? vertices.length - 1 : 0];
          return { position: vec3.read(surface.positions, at), normal: vec3.read(surface.normals, at) };
        }),
      );
    });
}
