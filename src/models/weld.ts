import type { Geometry } from './geometry.js';

/** A fraction of the mesh's size: a few roundings of a float, which is how far the two sides of a UV seam differ. */
const RELATIVE_TOLERANCE = 1e-6;
/** In metres: a tenth of the 0.01 mm that a collider may be off, however large the mesh. */
const MAX_TOLERANCE = 1e-6;
/** In tolerances. Most points are then too far from a cell's walls to need a look at its neighbours. */
const CELL_WIDTH = 16;

const NONE = -1;

/** Merges coincident vertices, then drops the triangles that collapse and the vertices left unused. Order is kept. */
export function weld({ positions, indices }: Geometry): Geometry {
  const first = firstCoincident(positions, usedBy(indices, positions.length / 3));
  const kept = new Uint32Array(indices.length);
  let corners = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const a = first[indices[i]];
    const b = first[indices[i + 1]];
    const c = first[indices[i + 2]];
    if (a === b || b === c || c === a) continue;
    kept[corners++] = a;
    kept[corners++] = b;
    kept[corners++] = c;
  }

  const triangles = kept.subarray(0, corners);
  const used = usedBy(triangles, first.length);
  const renumbered = new Uint32Array(first.length);
  const packed = new Float64Array(positions.length);
  let count = 0;
  for (let vertex = 0; vertex < used.length; vertex++) {
    if (!used[vertex]) continue;
    for (let axis = 0; axis < 3; axis++) packed[3 * count + axis] = positions[3 * vertex + axis];
    renumbered[vertex] = count++;
  }
  return { positions: packed.slice(0, 3 * count), indices: triangles.map((vertex) => renumbered[vertex]) };
}

function usedBy(indices: Uint32Array, vertexCount: number): Uint8Array {
  const used = new Uint8Array(vertexCount);
  for (const vertex of indices) used[vertex] = 1;
  return used;
}

/** For each used vertex, the earliest within tolerance of it, found through a hashed grid. */
function firstCoincident(positions: Float64Array, used: Uint8Array): Uint32Array {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let vertex = 0; vertex < used.length; vertex++) {
    for (let axis = 0; used[vertex] && axis < 3; axis++) {
      low[axis] = Math.min(low[axis], positions[3 * vertex + axis]);
      high[axis] = Math.max(high[axis], positions[3 * vertex + axis]);
    }
  }
  const size = Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
  const tolerance = Math.min(MAX_TOLERANCE, RELATIVE_TOLERANCE * size);
  const first = new Uint32Array(used.length);
  if (!(tolerance > 0)) return first;

  const heads = new Int32Array(2 * used.length + 1).fill(NONE);
  const next = new Int32Array(used.length);
  const cell = (vertex: number, axis: number, shift: number): number =>
    Math.round(((positions[3 * vertex + axis] - low[axis]) / tolerance + shift) / CELL_WIDTH);
  // The primes are those of Teschner et al., "Optimized Spatial Hashing for Collision Detection".
  const bucket = (x: number, y: number, z: number): number =>
    ((Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791)) >>> 0) % heads.length;
  const near = (a: number, b: number, axis: number): boolean =>
    Math.abs(positions[3 * a + axis] - positions[3 * b + axis]) <= tolerance;
  const find = (vertex: number): number => {
    for (let x = cell(vertex, 0, -1); x <= cell(vertex, 0, 1); x++) {
      for (let y = cell(vertex, 1, -1); y <= cell(vertex, 1, 1); y++) {
        for (let z = cell(vertex, 2, -1); z <= cell(vertex, 2, 1); z++) {
          for (let other = heads[bucket(x, y, z)]; other !== NONE; other = next[other]) {
            if (near(vertex, other, 0) && near(vertex, other, 1) && near(vertex, other, 2)) return other;
          }
        }
      }
    }
    return vertex;
  };

  for (let vertex = 0; vertex < used.length; vertex++) {
    if (!used[vertex]) continue;
    first[vertex] = find(vertex);
    if (first[vertex] !== vertex) continue;
    const home = bucket(cell(vertex, 0, 0), cell(vertex, 1, 0), cell(vertex, 2, 0));
    next[vertex] = heads[home];
    heads[home] = vertex;
  }
  return first;
}
