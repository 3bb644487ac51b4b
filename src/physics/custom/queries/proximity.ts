/** What a shape overlaps, and what lies nearest to a point. */
import type { Quat } from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Shape } from '../../shape.js';
import type { SolverFilter, SolverHit } from '../../solver.js';
import type { Part } from '../bodies/part.js';
import { childrenOf, Piece } from '../bodies/piece.js';
import type { BroadPhase } from '../broad/broad-phase.js';
import { pointToConvex } from '../geometry/closest-point.js';
import { Convex } from '../geometry/convex.js';
import { separate } from '../geometry/distance.js';
import { Frame } from '../geometry/frame.js';
import { IntList } from '../geometry/int-list.js';
import { Separation } from '../geometry/separation.js';
import { Vector } from '../geometry/vector.js';

/** In metres. The search for the nearest surface starts this wide, and doubles until it has found one. */
const FIRST_RADIUS = 0.5;

const nearParts = new IntList();
const nearTriangles = new IntList();
const triangle = Convex.triangle();
const separation = new Separation();
const box = new Float64Array(6);
const half = new Vector();
const scratch = new Vector();

export function overlap(
  world: BroadPhase,
  shape: Shape,
  position: Vec3,
  rotation: Quat,
  filter: SolverFilter,
): number[] {
  const frame = Frame.at(position, rotation);
  const ids = new Set<number>();
  for (const child of childrenOf(shape)) {
    const { convex } = new Piece(child, frame, vec3.ZERO);
    convex.frame.extentsToWorld(half.copy(convex.half)).add(scratch.set(convex.radius, convex.radius, convex.radius));
    forPiecesNear(world, convex.frame.origin, filter, (piece, { body }) => {
      if (ids.has(body.id)) return;
      separate(convex, piece, separation);
      if (separation.gap <= 0) ids.add(body.id);
    });
  }
  return [...ids];
}

export function closestPoint(
  world: BroadPhase,
  from: Vec3,
  maxDistance: number,
  filter: SolverFilter,
): SolverHit | null {
  const center = new Vector().from(from);
  for (let radius = Math.min(FIRST_RADIUS, maxDistance); ; radius = Math.min(2 * radius, maxDistance)) {
    const hit = closestWithin(world, center, radius, filter);
    if (hit || radius === maxDistance) return hit;
  }
}

function closestWithin(world: BroadPhase, center: Vector, radius: number, filter: SolverFilter): SolverHit | null {
  let best: SolverHit | null = null;
  half.set(radius, radius, radius);
  forPiecesNear(world, center, filter, (piece, { body }) => {
    pointToConvex(center, piece, separation);
    const { gap, point, normal } = separation;
    if (gap > (best?.distance ?? radius) || (gap === best?.distance && best.id <= body.id)) return;
    best = { id: body.id, distance: gap, point: point.toVec3(), normal: normal.toVec3(), part: 0, triangle: -1 };
  });
  return best;
}

/** Visits each convex part and each triangle that may meet the box of `half` about `center`. */
function forPiecesNear(
  world: BroadPhase,
  center: Vector,
  filter: SolverFilter,
  visit: (piece: Convex, part: Part) => void,
): void {
  scratch.difference(center, half).write(box, 0);
  scratch.copy(center).add(half).write(box, 3);
  nearParts.count = 0;
  world.fixedTree.collect(box, 0, nearParts);
  world.movingTree.collect(box, 0, nearParts);
  const parts = Array.from(nearParts.items.subarray(0, nearParts.count), (proxy) => world.part(proxy));
  for (const part of parts.toSorted((a, b) => a.child - b.child)) {
    const { mesh, convex, body } = part;
    if (body.id === filter.ignore || (body.definition.layer & filter.mask) === 0 || body.definition.trigger) continue;
    if (!mesh) {
      visit(convex, part);
      continue;
    }
    mesh.near(convex.frame, center, half, nearTriangles);
    for (let i = 0; i < nearTriangles.count; i++) {
      mesh.load(nearTriangles.items[i], convex.frame, triangle);
      visit(triangle, part);
    }
  }
}
