/**
 * The expanding polytope algorithm. The shortest way out of overlap is through the face of A − B that is nearest to
 * the origin. A polytope inside A − B is grown at its nearest face, until that face can be pushed no further.
 */
import { Vec3, vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';
import { support } from '../../shapes/convex';
import { ShapePair } from './shape-pair';

/** In metres. A face that gives less than this is a face of A − B, and a polytope that is thinner is flat. */
const CONVERGED: f64 = 1e-8;
/** Only nearly concentric round shapes need more, and for them any way out is about as short as the best. */
const MAX_VERTICES = 64;
const MAX_FACES = 2 * MAX_VERTICES;

/** The plane normal · x = distance, with the outward normal first. */
@unmanaged
class PolytopeFace extends Vec3 {
  distance: f64;
  a: i32;
  b: i32;
  c: i32;
  unused: i32;
}

@unmanaged
class Polytope {
  vertexCount: i32;
  faceCount: i32;

  @inline vertex(index: i32): Vec3 {
    return embedded<Vec3, Polytope>(this, offsetof<Polytope>() + usize(index) * offsetof<Vec3>());
  }

  @inline face(index: i32): PolytopeFace {
    return embedded<PolytopeFace, Vec3>(this.vertex(MAX_VERTICES), usize(index) * offsetof<PolytopeFace>());
  }

  addFace(a: i32, b: i32, c: i32): void {
    if (this.faceCount === MAX_FACES) return;
    const face = this.face(this.faceCount++);
    const corner = this.vertex(a);
    face.cross(vec3().difference(this.vertex(b), corner), vec3().difference(this.vertex(c), corner)).normalize();
    face.distance = face.lengthSquared() > 0 ? face.dot(corner) : Infinity;
    face.a = a;
    face.b = b;
    face.c = c;
  }

  nearestFace(): PolytopeFace {
    let best = this.face(0);
    for (let i = 1; i < this.faceCount; i++) if (this.face(i).distance < best.distance) best = this.face(i);
    return best;
  }

  /** Removes the faces that the newest vertex sees, and joins it to the horizon: their edges that have no twin. */
  expand(): void {
    const newest = this.vertexCount++;
    const edges = memory.data(8 * MAX_VERTICES, 8);
    memory.fill(edges, 0, 8 * usize(newest));
    for (let i = this.faceCount - 1; i >= 0; i--) {
      const face = this.face(i);
      if (face.dot(this.vertex(newest)) - face.distance <= CONVERGED / 1000) continue;
      toggleEdge(edges, face.a, face.b);
      toggleEdge(edges, face.b, face.c);
      toggleEdge(edges, face.c, face.a);
      memory.copy(changetype<usize>(face), changetype<usize>(this.face(--this.faceCount)), offsetof<PolytopeFace>());
    }
    for (let from = 0; from < newest; from++) {
      for (let bits = load<u64>(edges + 8 * usize(from)); bits; bits &= bits - 1) {
        this.addFace(from, i32(ctz(bits)), newest);
      }
    }
  }
}

const POLYTOPE_BYTES = offsetof<Polytope>() + MAX_VERTICES * offsetof<Vec3>() + MAX_FACES * offsetof<PolytopeFace>();

/**
 * `edges` has a word for each vertex, with a bit for each vertex that an edge leads to from it.
 * @inline
 */
function toggleEdge(edges: usize, from: i32, to: i32): void {
  const twins = edges + 8 * usize(to);
  const twin = u64(1) << u64(from);
  if (load<u64>(twins) & twin) store<u64>(twins, load<u64>(twins) ^ twin);
  else store<u64>(edges + 8 * usize(from), load<u64>(edges + 8 * usize(from)) | (u64(1) << u64(to)));
}

/** Turns `normal`, which holds a guess, to the direction in which A's core leaves B's soonest. */
export function findWayOut(pair: ShapePair, origin: Vec3, normal: Vec3): void {
  const polytope = changetype<Polytope>(memory.data(i32(POLYTOPE_BYTES), 8));
  if (!startPolytope(pair, origin, polytope, normal)) return;
  let least = Infinity;
  while (polytope.vertexCount < MAX_VERTICES && polytope.faceCount > 0) {
    const face = polytope.nearestFace();
    if (face.distance === Infinity) return;
    const depth = farthest(pair, origin, face, polytope.vertex(polytope.vertexCount)).dot(face);
    if (depth < least) {
      least = depth;
      normal.copy(face).negate();
    }
    if (depth - face.distance < CONVERGED) return;
    polytope.expand();
  }
}

/** Makes a tetrahedron. If A − B is too flat to hold one, it turns `normal` square to it, and gives false. */
function startPolytope(pair: ShapePair, origin: Vec3, polytope: Polytope, normal: Vec3): bool {
  const first = farthest(pair, origin, normal, polytope.vertex(0));
  if (!widen(pair, origin, normal, first, polytope.vertex(1))) return false;
  const edge = vec3().difference(polytope.vertex(1), first).normalize();
  const across = vec3().perpendicularTo(edge);
  if (widen(pair, origin, across, first, polytope.vertex(2))) {
    across.cross(edge, vec3().difference(polytope.vertex(2), first)).normalize();
    if (widen(pair, origin, across, first, polytope.vertex(3))) {
      const isAbove = across.dot(vec3().difference(polytope.vertex(3), first)) > 0;
      const b = isAbove ? 2 : 1;
      const c = 3 - b;
      polytope.vertexCount = 4;
      polytope.faceCount = 0;
      polytope.addFace(0, b, c);
      polytope.addFace(0, 3, b);
      polytope.addFace(b, 3, c);
      polytope.addFace(c, 3, 0);
      return true;
    }
  }
  normal.copy(across.dot(normal) < 0 ? across.negate() : across);
  return false;
}

/** Finds the point that is farthest from `base` either way along an axis, and says whether it is off it at all. */
function widen(pair: ShapePair, origin: Vec3, axis: Vec3, base: Vec3, out: Vec3): bool {
  const level = base.dot(axis);
  const ahead = farthest(pair, origin, axis, out).dot(axis) - level;
  const opposite = farthest(pair, origin, vec3().copy(axis).negate(), vec3());
  const behind = level - opposite.dot(axis);
  if (behind > ahead) out.copy(opposite);
  return max(ahead, behind) > CONVERGED;
}

function farthest(pair: ShapePair, origin: Vec3, direction: Vec3, out: Vec3): Vec3 {
  const against = vec3().copy(direction).negate();
  return pair
    .lowestOfA(against, out)
    .add(origin)
    .subtract(support(pair.b, against, vec3()));
}
