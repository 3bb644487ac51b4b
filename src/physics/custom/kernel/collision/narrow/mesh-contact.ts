/**
 * Contact with a mesh. Each triangle is a convex shape, but most of their edges are internal: the surface goes on
 * beyond them, so nothing can strike them. Contacts are taken in the order in which A arrives at them. A triangle that
 * lies beneath an earlier plane joins that plane, and an edge that a neighbour hides gives way to its face.
 */
import { greater, lesser } from '../../math/scalar';
import { List } from '../../memory/list';
import { Shape } from '../../shapes/shape';
import { triangle } from '../../shapes/triangle';
import { TriangleShape } from '../../shapes/triangle-shape';
import { loadFacet } from '../../shapes/triangles';
import { SAME_DIRECTION } from '../distance/distance';
import { Candidate, Standing } from './candidate';
import { ContactPair, SAME_MANIFOLD } from './contact-pair';
import { ContactSet } from './contact-set';
import { addIfCovered, findPlane } from './convex-contact';
import { gatherCandidates } from './mid-phase';
import { NarrowPhase } from './scratch';
import { addTriangleContact } from './triangle-contact';

/** The cosine of 120°. Normals that are further apart push against each other. */
const OPPOSED: f64 = -0.5;

/** Either shape of the pair is a mesh, or both are. */
export function collideWithMesh(scratch: NarrowPhase, pair: ContactPair, set: ContactSet): void {
  const a = pair.a;
  const b = pair.b;
  const candidates = scratch.candidates<Candidate>();
  const order = scratch.order;
  candidates.length = 0;
  gatherCandidates(pair, candidates, set);

  // The faces that A lies on go first, as they cover most other triangles, which then need no measuring.
  order.clear();
  for (let i = 0; i < candidates.length; i++) if (candidates.at(i).isLyingOnFace) enlist(pair, scratch, i);
  addInOrder(scratch, pair, a, b, set);

  order.clear();
  for (let i = 0; i < candidates.length; i++) {
    const candidate = candidates.at(i);
    if (candidate.isLyingOnFace) continue;
    loadPair(pair, a, b, candidate);
    if (addIfCovered(pair, candidate.coverTolerance(pair), set)) continue;
    if (candidate.standing === Standing.Unknown) {
      pair.seeds.count = 0;
      if (!findPlane(pair, candidate.start(candidate.face))) continue;
      candidate.standing = candidate.normal.dot(candidate.face) > SAME_DIRECTION ? Standing.OnFace : Standing.OnEdge;
    }
    enlist(pair, scratch, i);
  }
  addInOrder(scratch, pair, a, b, set);
  if (a.isMesh && pair.skin > 0) freeFromFarSide(pair, set);
}

/**
 * Lists a candidate under a key that sorts what touches by depth, then what is hit by time, and then the rest by gap.
 * A face wins a near tie. A normal that the pair had before beats a new one, which may be that of a buried side.
 */
function enlist(pair: ContactPair, scratch: NarrowPhase, index: i32): void {
  const candidate = scratch.candidates<Candidate>().at(index);
  const lead = candidate.standing === Standing.OnFace ? pair.slop : 0;
  let key = 3 + lesser(0.9, candidate.distance / pair.limit);
  if (candidate.hits && candidate.time > 0) {
    key = 2 + greater(0, candidate.time - lead / pair.motion.length());
  } else if (candidate.hits) {
    const depth = candidate.distance - lead;
    key = 0.5 + (0.5 * depth) / (abs(depth) + pair.margin);
    if (!pair.isBall && pair.familiarity(candidate.normal) < SAME_MANIFOLD) key += 1;
  }
  scratch.order.push((u64(key * f64(1 << 30)) << 32) | u64(index));
}

function addInOrder(scratch: NarrowPhase, pair: ContactPair, a: Shape, b: Shape, set: ContactSet): void {
  const order = scratch.order;
  if (order.length > 1) sort(order);
  for (let i = 0; i < order.length; i++) {
    const candidate = scratch.candidates<Candidate>().at(i32(order.at(i)));
    loadPair(pair, a, b, candidate);
    addTriangleContact(pair, b, candidate, set);
  }
}

function loadPair(pair: ContactPair, a: Shape, b: Shape, candidate: Candidate): void {
  if (a.isMesh) pair.a = loadFacet(changetype<TriangleShape>(a), candidate.triangleOfA, triangle());
  if (b.isMesh) pair.b = loadFacet(changetype<TriangleShape>(b), candidate.triangle, triangle());
}

/** Where a mesh has been driven through a sheet, the triangles that are already beyond it must not hold it there. */
function freeFromFarSide(pair: ContactPair, set: ContactSet): void {
  for (let i = 0; i < set.planeCount; i++) {
    const crossed = set.plane(i);
    if (crossed.count === 0 || crossed.leastGap > -2 * pair.skin) continue;
    for (let k = 0; k < set.planeCount; k++) {
      const other = set.plane(k);
      if (other.dot(crossed) < OPPOSED && other.leastGap > crossed.leastGap) other.count = 0;
    }
  }
}

/** Shell's sort, as the list is mostly short. */
function sort(keys: List<u64>): void {
  for (let stride = keys.length >> 2; ; stride /= 3) {
    stride = max(stride, 1);
    for (let i = stride; i < keys.length; i++) {
      const key = keys.at(i);
      let place = i;
      for (; place >= stride && keys.at(place - stride) > key; place -= stride)
        keys.put(place, keys.at(place - stride));
      keys.put(place, key);
    }
    if (stride === 1) return;
  }
}
