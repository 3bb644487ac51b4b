/**
 * One pass over an island's joints. The rows that are between their bounds are solved directly, cluster by cluster.
 * The others are relaxed one at a time, and change sides as they meet or leave a bound (an active set method).
 */
import { clamp, greater, lesser } from '../../math/scalar';
import { Vec3 } from '../../math/vec3';
import { addToPair, loadPair } from '../lanes';
import { Solver } from '../solver';
import { Cluster } from './cluster';
import { get, put } from './envelope';
import { Joint, JointRow, Role } from './joint';

/** Each change of the active set costs a factoring. An island that is too large to afford one never has a bounded row direct. */
const ACTIVE_SET_CHANGES = 6;
/** In m/s or rad/s. A row that is out by less is met but for rounding. */
const SETTLED_SPEED: f64 = 1e-10;

/** Chooses the direct rows from the impulses that a solve starts with. */
export function chooseDirectRows<V>(solver: Solver): void {
  const articulations = solver.articulations;
  for (let c = 0; c < articulations.clusterCount; c++) {
    const cluster = articulations.clusters.at(c);
    cluster.changesLeft = isVector<V>() || !cluster.isWhole ? 0 : ACTIVE_SET_CHANGES;
    if (solver.areJointsNew) cluster.isFactored = false;
    for (let i = cluster.from; i < cluster.to; i++) {
      const joint = articulations.joints.at(i);
      for (let k = 0; k < joint.rowCount; k++) {
        const row = joint.row(k);
        setDirect(cluster, row, isUnbounded(row) || (cluster.changesLeft > 0 && isBetweenBounds(row)));
      }
    }
  }
  solver.areJointsNew = false;
}

/** @inline */
function isUnbounded(row: JointRow): bool {
  return row.role !== Role.Limit && row.minImpulse === -Infinity && row.maxImpulse === Infinity;
}

/** @inline */
function isBetweenBounds(row: JointRow): bool {
  return row.role === Role.Limit ? row.impulse !== 0 : row.impulse > row.minImpulse && row.impulse < row.maxImpulse;
}

/** @inline */
function setDirect(cluster: Cluster, row: JointRow, isDirect: bool): void {
  if (row.isDirect !== isDirect) cluster.isFactored = false;
  row.isDirect = isDirect;
  row.side = row.role === Role.Limit ? copysign(1.0, row.impulse) : 0;
}

/** Adds to the solver's `change` and `residual`, and says whether the joints alone are now solved exactly. */
export function relaxJoints<V>(solver: Solver): bool {
  const articulations = solver.articulations;
  let isExact = true;
  for (let c = 0; c < articulations.clusterCount; c++) {
    const cluster = articulations.clusters.at(c);
    if (cluster.isFactored || !isSettled<V>(solver, cluster)) {
      do {
        if (!cluster.isFactored) cluster.factor(articulations.joints);
      } while (!solveDirectly<V>(solver, cluster));
    }
    if (relaxOtherRows<V>(solver, cluster) || !cluster.isWhole) isExact = false;
  }
  return isExact;
}

/** One that rests, or moves as a whole, is solved by its warm start, and need not be factored. */
function isSettled<V>(solver: Solver, cluster: Cluster): bool {
  for (let i = cluster.from; i < cluster.to; i++) {
    const joint = solver.articulations.joints.at(i);
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      if (row.isDirect && !(abs(shortfallOf<V>(solver.unknowns.data, joint, row)) < SETTLED_SPEED)) return false;
    }
  }
  return true;
}

/** @inline */
function shortfallOf<V>(velocities: usize, joint: Joint, row: JointRow): f64 {
  const target = row.side < 0 ? row.highTarget : row.lowTarget;
  return target - speedOf<V>(velocities, joint, row) - row.softness * row.impulse;
}

/** Says whether the solution kept within the bounds. If not, the rows that left them are held there, and it is dropped. */
function solveDirectly<V>(solver: Solver, cluster: Cluster): bool {
  const rows = cluster.rows;
  const owners = cluster.owners;
  const x = cluster.solution.data;
  const velocities = solver.unknowns.data;
  let residual: f64 = 0;
  if (rows.length & 1) put(x, rows.length, 0);
  for (let i = 0; i < rows.length; i++) {
    const shortfall = shortfallOf<V>(velocities, owners.at(i), rows.at(i));
    put(x, i, shortfall);
    residual += shortfall * shortfall;
  }
  cluster.matrix.solve(x);
  if (cluster.changesLeft > 0 && holdAtBounds<V>(solver, cluster)) return false;

  let change: f64 = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows.at(i);
    const step = get(x, i);
    applyImpulse<V>(velocities, owners.at(i), row, step);
    change += step * step * row.inverseMass;
  }
  solver.change += change;
  solver.residual += residual;
  return true;
}

function holdAtBounds<V>(solver: Solver, cluster: Cluster): bool {
  const rows = cluster.rows;
  let isHeld = false;
  for (let i = 0; i < rows.length; i++) {
    const row = rows.at(i);
    const wanted = row.impulse + get(cluster.solution.data, i);
    const allowed = wanted * row.side < 0 ? 0 : clamp(wanted, row.minImpulse, row.maxImpulse);
    if (allowed === wanted || isNaN(wanted)) continue;
    applyImpulse<V>(solver.unknowns.data, cluster.owners.at(i), row, allowed - row.impulse);
    setDirect(cluster, row, false);
    isHeld = true;
  }
  if (isHeld && --cluster.changesLeft === 0) {
    for (let i = 0; i < rows.length; i++) setDirect(cluster, rows.at(i), isUnbounded(rows.at(i)));
  }
  return isHeld;
}

/** Says whether any of them changed. */
function relaxOtherRows<V>(solver: Solver, cluster: Cluster): bool {
  const velocities = solver.unknowns.data;
  let hasChanged = false;
  for (let i = cluster.from; i < cluster.to; i++) {
    const joint = solver.articulations.joints.at(i);
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      if (row.isDirect || row.inverseMass === 0) continue;
      const mass = 1 / (row.inverseMass + row.softness);
      const speed = speedOf<V>(velocities, joint, row) + row.softness * row.impulse;
      const pushing = greater(0, row.impulse + mass * (row.lowTarget - speed));
      const pulling = lesser(0, row.impulse + mass * (row.highTarget - speed));
      const step = clamp(pushing + pulling, row.minImpulse, row.maxImpulse) - row.impulse;
      if (abs(step) < mass * SETTLED_SPEED) continue;
      applyImpulse<V>(velocities, joint, row, step);
      solver.change += step * step * row.inverseMass;
      solver.residual += step * step * row.inverseMass * row.inverseMass;
      hasChanged = true;
      if (cluster.changesLeft > 0 && isBetweenBounds(row)) setDirect(cluster, row, true);
    }
  }
  return hasChanged;
}

/**
 * J v, taking a body's six velocities two at a time.
 * @inline
 */
export function speedOf<V>(velocities: usize, joint: Joint, row: JointRow): f64 {
  const a = velocities + joint.offsetA;
  const b = velocities + joint.offsetB;
  let sum = f64x2.mul(pairOf(row.linear, 0), f64x2.sub(loadPair<V>(a, 0), loadPair<V>(b, 0)));
  sum = f64x2.add(
    sum,
    f64x2.sub(
      f64x2.mul(seam(row, row.angularA), loadPair<V>(a, 2)),
      f64x2.mul(seam(row, row.angularB), loadPair<V>(b, 2)),
    ),
  );
  sum = f64x2.add(
    sum,
    f64x2.sub(
      f64x2.mul(pairOf(row.angularA, 1), loadPair<V>(a, 4)),
      f64x2.mul(pairOf(row.angularB, 1), loadPair<V>(b, 4)),
    ),
  );
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

/** @inline */
export function applyImpulse<V>(velocities: usize, joint: Joint, row: JointRow, impulse: f64): void {
  row.impulse += impulse;
  respond<V>(velocities + joint.offsetA, row, row.responseA, impulse, joint.a.inverseMass);
  respond<V>(velocities + joint.offsetB, row, row.responseB, -impulse, joint.b.inverseMass);
}

/** @inline */
function respond<V>(record: usize, row: JointRow, response: Vec3, impulse: f64, inverseMass: f64): void {
  const linear = f64x2.splat(impulse * inverseMass);
  const angular = f64x2.splat(impulse);
  addToPair<V>(record, 0, f64x2.mul(pairOf(row.linear, 0), linear));
  addToPair<V>(record, 2, f64x2.mul(seam(row, response), f64x2.shuffle(linear, angular, 0, 2)));
  addToPair<V>(record, 4, f64x2.mul(pairOf(response, 1), angular));
}

/** @inline */
function pairOf(v: Vec3, first: usize): v128 {
  return v128.load(changetype<usize>(v) + (first << 3));
}

/**
 * The last number of a row's linear part, and the first of an angular one.
 * @inline
 */
function seam(row: JointRow, angular: Vec3): v128 {
  return f64x2(row.linear.z, angular.x);
}

/** The joints' part of the conjugate gradients in `iteration.ts`. */
export function carryOnJoints(solver: Solver, beta: f64): void {
  const joints = solver.articulations.joints;
  const restarts = !(beta <= 1);
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      if (!restarts) row.impulse += beta * row.direction;
      row.direction = restarts ? 0 : row.impulse - row.previous;
      row.previous = row.impulse;
    }
  }
}
