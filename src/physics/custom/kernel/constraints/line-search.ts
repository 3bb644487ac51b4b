/**
 * Solving contacts means making the kinetic energy, less Σ λ target, least. So of any guess at the impulses, the share
 * that lowers that most can be kept, and then no guess does harm.
 */
import { clamp } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { List } from '../memory/list';
import { Solver } from './solver';
import { readVector } from './solver-bodies';

/** From this share on all is kept, as the rest would be left to the iterations, which are slow at it. */
const WHOLE_SHARE: f64 = 0.9;

export function saveUnknowns(solver: Solver, saved: List<u8>): void {
  saved.resize(solver.unknowns.length);
  memory.copy(saved.data, solver.unknowns.data, solver.unknowns.length);
}

/** Keeps only a share of what the unknowns have changed by since they were saved. */
export function keepShare<V>(solver: Solver, saved: List<u8>, share: f64): void {
  for (let at: usize = 0; at < usize(solver.unknowns.length); at += 16) {
    const start = v128.load(saved.data + at);
    const end = v128.load(solver.unknowns.data + at);
    const kept = isVector<V>()
      ? f32x4.add(start, f32x4.mul(f32x4.splat(f32(share)), f32x4.sub(end, start)))
      : f64x2.add(start, f64x2.mul(f64x2.splat(share), f64x2.sub(end, start)));
    v128.store(solver.unknowns.data + at, kept);
  }
}

/** Gives the best share of the guess that has been made since `beforeGuess` was saved, and keeps that. Rest is the velocity `frame`. */
export function keepBestShare<V>(solver: Solver, frame: Vec3, work: f64): f64 {
  const share = bestShare<V>(solver, solver.beforeGuess, frame, work);
  if (share < WHOLE_SHARE) keepShare<V>(solver, solver.beforeGuess, share);
  return share;
}

/**
 * A warm start holds the loads, which iterations are slow to find, so it is cut only where it is worse than none: at
 * twice the best share, the energy is what it was.
 */
export function keepHarmlessShare<V>(solver: Solver): void {
  const share = bestShare<V>(solver, solver.beforeGuess, vec3().clear(), 0);
  if (share < 0.5) keepShare<V>(solver, solver.beforeGuess, 2 * share);
}

/** For v + s Δv, with the work w = Σ Δλ target, the least is at s = (w − v · M Δv) / Δv · M Δv. */
function bestShare<V>(solver: Solver, saved: List<u8>, frame: Vec3, work: f64): f64 {
  let slope = -work;
  let curvature: f64 = 0;
  for (let i = 0; i < solver.bodies.length; i++) {
    const body = solver.bodies.at(i);
    const before = saved.data + body.solverOffset;
    const after = solver.unknowns.data + body.solverOffset;
    const velocity = readVector<V>(before, 0, vec3());
    const change = readVector<V>(after, 0, vec3()).subtract(velocity);
    const mass = body.inverseMass > 0 ? 1 / body.inverseMass : 0;
    const spin = body.frame.unrotate(readVector<V>(before, 3, vec3()), vec3());
    const turn = body.frame.unrotate(readVector<V>(after, 3, vec3()), vec3()).subtract(spin);
    const momentum = body.inertia.apply(turn, vec3());
    slope += mass * velocity.subtract(frame).dot(change) + spin.dot(momentum);
    curvature += mass * change.lengthSquared() + turn.dot(momentum);
  }
  return curvature > 0 ? clamp(-slope / curvature, 0, 1) : 0;
}
