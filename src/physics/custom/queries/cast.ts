/** Rays and moving spheres against the whole world. */
import * as vec3 from '../../../core/math/vec3.js';
import { ALL_LAYERS } from '../../body-options.js';
import type { Part } from '../bodies/part.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import { Outline } from '../broad/broad-phase.js';
import type { BroadPhase } from '../broad/broad-phase.js';
import { BoxRecord, writeBox } from '../geometry/box-record.js';
import type { BoxTree } from '../geometry/box-tree.js';
import { Convex, Core } from '../geometry/convex.js';
import { separate, sweep } from '../geometry/distance.js';
import { Frame } from '../geometry/frame.js';
import { Ray } from '../geometry/ray.js';
import { rayToBox, rayToHull, rayToTriangle } from '../geometry/ray-casts.js';
import { Separation } from '../geometry/separation.js';
import { TreeWalk } from '../geometry/tree-walk.js';
import type { TriangleMesh } from '../geometry/triangle-mesh.js';
import { Vector } from '../geometry/vector.js';

/** A path that closes on a surface by less than this share of its length runs along it. */
const ALONG_SURFACE = 1e-6;
/** In metres, beyond any reach. Every sweep is this long, so that earlier hits do not change how its result is rounded. */
const FAR = 1 << 24;

/** A ray, with what it may hit. */
export class Probe extends Ray {
  ignore = 0;
  mask = ALL_LAYERS | 0;
  /** The body whose own path this is. It sees only what it cannot push, and nothing that it is already leaving. */
  mover: RigidBody | null = null;
}

const worldWalk = new TreeWalk();
const meshWalk = new TreeWalk();
/** The probe while it is tried on one part, and the same in a mesh's frame. */
const trial = new Probe();
const local = new Ray();
const ball = new Convex(Core.Point, new Frame(), vec3.ZERO);
const triangle = Convex.triangle();
const box = new Float64Array(BoxRecord.Size);
const separation = new Separation();
const motion = new Vector();

/** The id of the first body that the probe meets, or 0. Of two parts at one distance it is the one of lower rank. */
export function cast(broadPhase: BroadPhase, probe: Probe): number {
  trial.origin.copy(probe.origin);
  trial.direction.copy(probe.direction);
  trial.radius = probe.radius;
  trial.mover = probe.mover;
  const { fixedTree, movingTree, ranks } = broadPhase;
  const proxy = castInTree(broadPhase, movingTree, probe, castInTree(broadPhase, fixedTree, probe, -1));
  return proxy < 0 ? 0 : ranks[proxy] | 0;
}

function castInTree(world: BroadPhase, tree: BoxTree, probe: Probe, found: number): number {
  if (tree.end === 0) return found;
  const { outlines, ranks } = world;
  let best = found;
  worldWalk.start(tree, probe);
  for (let proxy = worldWalk.next(tree, probe); proxy >= 0; proxy = worldWalk.next(tree, probe)) {
    const at = proxy * Outline.Size;
    if ((outlines[at + Outline.Layer] & probe.mask) === 0) continue;
    if (probe.ignore !== 0 && (ranks[proxy] | 0) === probe.ignore) continue;
    trial.reach = probe.reach;
    const isPlain = probe.radius === 0 && outlines[at + Outline.IsBox] === 1;
    if (!(isPlain ? rayToBox(trial, outlines, at + Outline.Box) : castOnPart(world.part(proxy)))) continue;
    if (best >= 0 && trial.reach === probe.reach && ranks[best] < ranks[proxy]) continue;
    best = proxy;
    probe.reach = trial.reach;
    probe.normal.copy(trial.normal);
  }
  return best;
}

function castOnPart({ body, mesh, convex }: Part): boolean {
  if (trial.mover && (body.isDynamic || !trial.mover.meets(body))) return false;
  return mesh ? castOnMesh(mesh, convex.frame) : castOnConvex(convex);
}

function castOnConvex(piece: Convex): boolean {
  if (trial.radius === 0 && piece.core === Core.Box) {
    writeBox(piece, box, 0);
    return rayToBox(trial, box, 0);
  }
  if (trial.radius === 0 && piece.core === Core.Hull) return rayToHull(trial, piece);
  ball.frame.origin.copy(trial.origin);
  ball.radius = trial.radius;
  separate(ball, piece, separation);
  const { normal } = separation;
  if (trial.radius === 0 && separation.gap < 0) return false;
  if (!sweep(ball, piece, motion.copy(trial.direction).scale(FAR), separation)) return false;
  if (separation.time * FAR > trial.reach) return false;
  if (trial.mover && normal.dot(trial.direction) > -ALONG_SURFACE) return false;
  trial.reach = separation.time * FAR;
  trial.normal.copy(normal);
  return true;
}

function castOnMesh(mesh: TriangleMesh, frame: Frame): boolean {
  frame.toLocal(local.origin.copy(trial.origin));
  frame.unrotate(local.direction.copy(trial.direction));
  local.radius = trial.radius;
  local.reach = trial.reach;
  let hits = false;
  meshWalk.start(mesh.tree, local);
  for (let item = meshWalk.next(mesh.tree, local); item >= 0; item = meshWalk.next(mesh.tree, local)) {
    if (trial.radius === 0) {
      if (!rayToTriangle(local, mesh.corners, 9 * item)) continue;
      trial.reach = local.reach;
      frame.rotate(trial.normal.copy(local.normal));
    } else {
      mesh.load(item, frame, triangle);
      if (!castOnConvex(triangle)) continue;
      local.reach = trial.reach;
    }
    hits = true;
  }
  return hits;
}
