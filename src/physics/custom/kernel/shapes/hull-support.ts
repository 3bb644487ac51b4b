/** The vertex of a hull that lies farthest along a direction. A small hull tries them all, and a large one climbs. */
import { greater } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { greatestOf } from './box';
import { Hull, HullVertex } from './polyhedron';

/** Up to this many, SIMD tries every vertex sooner than a climb finds its way. It is a power of two. */
const FEW_VERTICES = 32;
/** A small hull's table has rows of x, y, z and number, for two vertices at a time. */
const ROW_BYTES: usize = 64;
/** A large one's sorts directions into the cells of a cube, this many along each side, and says where each starts. */
const CELLS = 8;
const START_COUNT = 6 * CELLS * CELLS;

export function supportTableBytes(vertexCount: i32): usize {
  return vertexCount > FEW_VERTICES ? 4 * START_COUNT : ROW_BYTES * usize((vertexCount + 1) >> 1);
}

export function buildSupportTable(hull: Hull): void {
  if (hull.vertexCount > FEW_VERTICES) return findStarts(hull);
  for (let i = 0; i < ((hull.vertexCount + 1) & ~1); i++) {
    const index = min(i, hull.vertexCount - 1);
    const at = hull.table + ROW_BYTES * usize(i >> 1) + 8 * usize(i & 1);
    for (let axis = 0; axis < 3; axis++) store<f64>(at + 16 * usize(axis), hull.vertex(index).component(axis));
    store<i64>(at, index, 48);
  }
}

/** @inline */
export function hullSupport(hull: Hull, direction: Vec3): HullVertex {
  return hull.vertexCount > FEW_VERTICES ? climbFromTable(hull, direction) : tryAll(hull, direction);
}

/**
 * Each height carries its vertex's number in its last bits, so the greatest names the vertex with no branch.
 * @inline
 */
function tryAll(hull: Hull, direction: Vec3): HullVertex {
  const x = f64x2.splat(direction.x);
  const y = f64x2.splat(direction.y);
  const z = f64x2.splat(direction.z);
  const mask = i64x2.splat(~(FEW_VERTICES - 1));
  let most = f64x2.splat(-Infinity);
  let row = hull.table;
  const end = row + ROW_BYTES * usize((hull.vertexCount + 1) >> 1);
  do {
    const flat = f64x2.add(f64x2.mul(v128.load(row), x), f64x2.mul(v128.load(row, 16), y));
    const height = f64x2.add(flat, f64x2.mul(v128.load(row, 32), z));
    most = f64x2.pmax(most, v128.or(v128.and(height, mask), v128.load(row, 48)));
    row += ROW_BYTES;
  } while (row < end);
  most = f64x2.pmax(most, v128.shuffle<f64>(most, most, 1, 0));
  return hull.vertex(i32x4.extract_lane(most, 0) & (FEW_VERTICES - 1));
}

function climbFromTable(hull: Hull, direction: Vec3): HullVertex {
  return climb(hull, load<HullVertex>(hull.table + 4 * usize(cellOf(direction))), direction);
}

function findStarts(hull: Hull): void {
  const direction = vec3();
  let vertex = hull.vertex(0);
  for (let cell = 0; cell < START_COUNT; cell++) {
    const side = cell / (CELLS * CELLS);
    const w: f64 = side & 1 ? -1 : 1;
    const u = f64(2 * ((cell / CELLS) % CELLS) + 1) / CELLS - 1;
    const v = f64(2 * (cell % CELLS) + 1) / CELLS - 1;
    if (side < 2) direction.set(w, u, v);
    else if (side < 4) direction.set(v, w, u);
    else direction.set(u, v, w);
    vertex = climb(hull, vertex, direction);
    store<HullVertex>(hull.table + 4 * usize(cellOf(direction)), vertex);
  }
}

/** @inline */
function cellOf(direction: Vec3): i32 {
  const axis = greatestOf(abs(direction.x), abs(direction.y), abs(direction.z));
  const along = direction.component(axis);
  const scale = (0.499 * CELLS) / abs(along);
  const u = i32(direction.component(select(0, axis + 1, axis === 2)) * scale + 0.5 * CELLS);
  const v = i32(direction.component(select(2, axis - 1, axis === 0)) * scale + 0.5 * CELLS);
  return ((2 * axis + i32(along < 0)) * CELLS + u) * CELLS + v;
}

/**
 * Hill climbing: on a convex shape, a vertex with no higher neighbour is the highest of all.
 * @inline
 */
function climb(hull: Hull, start: HullVertex, direction: Vec3): HullVertex {
  const x = direction.x;
  const y = direction.y;
  const z = direction.z;
  let best = start;
  let most = best.dot(direction);
  let from: HullVertex;
  do {
    from = best;
    for (let i = from.firstEdge, end = from.endEdge; i < end; i++) {
      const to = hull.edge(i).to;
      const height = to.x * x + to.y * y + to.z * z;
      best = select(to, best, height > most);
      most = greater(most, height);
    }
  } while (best !== from);
  return best;
}
