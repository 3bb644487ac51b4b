/**
 * A contact between any two bodies, at up to four points. With levers r from the centres of mass, each point keeps
 *
 *     n · (vA + ωA × rA - vB - ωB × rB) ≥ target
 *
 * by an impulse λ ≥ 0. Friction acts once for the whole patch, at its anchor: a drag of at most μ Σ λ against the
 * slip there, and a twist of at most μ Σ λ d against spin about n, where d is a point's distance from the anchor.
 */
import { Row } from '../bodies/body-table.js';
import { Contact, Patch, Point } from './contact-table.js';
import type { Island } from './islands.js';

/** The points of a face are gone over this often in a pass. Once leaves it tilted toward the last, and a stack leans. */
const FACE_ROUNDS = 2;

/** What `applyChange` adds: drag x, y and z, twist, and the sum of the points' impulses. */
const change = new Float64Array(5);

/**
 * Sets the warm impulses of a resting patch so that applying them replaces the position solve's with the last step's.
 * Otherwise what too few passes leave of a correction would be fed back from step to step, and shake a tall pile.
 */
export function restartPatch(data: Float64Array, at: number): void {
  const patch = at + Contact.Points + (data[at + Contact.Count] | 0) * Point.Size;
  let load = 0;
  for (let point = at + Contact.Points; point < patch; point += Point.Size) load += data[point + Point.Warm];
  if (load === 0) return;
  for (let point = at + Contact.Points; point < patch; point += Point.Size) {
    data[point + Point.Warm] = 2 * data[point + Point.Warm] - data[point + Point.Impulse];
  }
  for (let k = 0; k < 3; k++) {
    data[at + Contact.WarmDrag + k] = 2 * data[at + Contact.WarmDrag + k] - data[at + Contact.Drag + k];
  }
  data[patch + Patch.WarmTwist] = 2 * data[patch + Patch.WarmTwist] - data[patch + Patch.Twist];
}

/** Applies the warm impulses, and adds them to the totals. */
export function warmPatch(data: Float64Array, at: number, rows: Float64Array): void {
  const a = data[at + Contact.A] | 0;
  const b = data[at + Contact.B] | 0;
  const patch = at + Contact.Points + (data[at + Contact.Count] | 0) * Point.Size;
  let push = 0;
  let isWarm = false;
  for (let point = at + Contact.Points; point < patch; point += Point.Size) {
    const impulse = data[point + Point.Warm];
    if (impulse === 0) continue;
    isWarm = true;
    push += impulse;
    data[point + Point.Impulse] += impulse;
    for (let k = 0; k < 3; k++) {
      rows[a + Row.Spin + k] += impulse * data[point + Point.TurnA + k];
      rows[b + Row.Spin + k] -= impulse * data[point + Point.TurnB + k];
    }
  }
  if (!isWarm) return;
  for (let k = 0; k < 3; k++) change[k] = data[at + Contact.WarmDrag + k];
  change[3] = data[patch + Patch.WarmTwist];
  change[4] = push;
  applyChange(data, at, patch, rows);
}

/** One pass over an island's patches. Says whether it changed next to nothing. */
export function solvePatches(data: Float64Array, island: Island, rows: Float64Array): boolean {
  const { items, count } = island.patches;
  let settled = true;
  for (let i = 0; i < count; i++) if (!solvePatch(data, items[i], rows, island)) settled = false;
  return settled;
}

function solvePatch(data: Float64Array, at: number, rows: Float64Array, { tolerance }: Island): boolean {
  const a = data[at + Contact.A] | 0;
  const b = data[at + Contact.B] | 0;
  const patch = at + Contact.Points + (data[at + Contact.Count] | 0) * Point.Size;
  const nx = data[at + Contact.Normal];
  const ny = data[at + Contact.Normal + 1];
  const nz = data[at + Contact.Normal + 2];
  const vx = rows[a] - rows[b];
  const vy = rows[a + 1] - rows[b + 1];
  const vz = rows[a + 2] - rows[b + 2];
  let ax = rows[a + Row.Spin];
  let ay = rows[a + Row.Spin + 1];
  let az = rows[a + Row.Spin + 2];
  let bx = rows[b + Row.Spin];
  let by = rows[b + Row.Spin + 1];
  let bz = rows[b + Row.Spin + 2];
  const give = rows[a + Row.InverseMass] + rows[b + Row.InverseMass];
  const parting = vx * nx + vy * ny + vz * nz;

  let push = 0;
  let moved = 0;
  let load = 0;
  let twistLoad = 0;
  for (let rounds = data[at + Contact.Count] > 2 ? FACE_ROUNDS : 1; rounds > 0; rounds--) {
    load = twistLoad = 0;
    for (let point = at + Contact.Points; point < patch; point += Point.Size) {
      const p = point + Point.ArmA;
      const q = point + Point.ArmB;
      const turning =
        ax * data[p] + ay * data[p + 1] + az * data[p + 2] - (bx * data[q] + by * data[q + 1] + bz * data[q + 2]);
      const before = data[point + Point.Impulse];
      let added = (data[point + Point.Target] - parting - push * give - turning) * data[point + Point.Mass];
      if (added <= -before) {
        if (before === 0) continue;
        added = -before;
      }
      data[point + Point.Impulse] = before + added;
      push += added;
      moved += Math.abs(added);
      load += before + added;
      twistLoad += (before + added) * data[point + Point.Spread];
      ax += added * data[point + Point.TurnA];
      ay += added * data[point + Point.TurnA + 1];
      az += added * data[point + Point.TurnA + 2];
      bx -= added * data[point + Point.TurnB];
      by -= added * data[point + Point.TurnB + 1];
      bz -= added * data[point + Point.TurnB + 2];
    }
  }
  if (load === 0 && moved === 0) return true;
  rows[a + Row.Spin] = ax;
  rows[a + Row.Spin + 1] = ay;
  rows[a + Row.Spin + 2] = az;
  rows[b + Row.Spin] = bx;
  rows[b + Row.Spin + 1] = by;
  rows[b + Row.Spin + 2] = bz;

  const p = at + Contact.LeverA;
  const q = at + Contact.LeverB;
  const sx =
    vx + (ay * data[p + 2] - az * data[p + 1]) - (by * data[q + 2] - bz * data[q + 1]) - data[at + Contact.Slip];
  const sy = vy + (az * data[p] - ax * data[p + 2]) - (bz * data[q] - bx * data[q + 2]) - data[at + Contact.Slip + 1];
  const sz = vz + (ax * data[p + 1] - ay * data[p]) - (bx * data[q + 1] - by * data[q]) - data[at + Contact.Slip + 2];
  const m = patch + Patch.GripMass;
  const oldX = data[at + Contact.Drag];
  const oldY = data[at + Contact.Drag + 1];
  const oldZ = data[at + Contact.Drag + 2];
  let dragX = oldX - (data[m] * sx + data[m + 3] * sy + data[m + 4] * sz);
  let dragY = oldY - (data[m + 3] * sx + data[m + 1] * sy + data[m + 5] * sz);
  let dragZ = oldZ - (data[m + 4] * sx + data[m + 5] * sy + data[m + 2] * sz);
  const friction = data[at + Contact.Friction];
  const limit = friction * load;
  const slipMass = data[at + Contact.SlipMass];
  if (dragX * dragX + dragY * dragY + dragZ * dragZ > limit * limit) {
    // It slides. With one mass for all directions, the drag settles against the slip and not askew to it.
    const along = sx * nx + sy * ny + sz * nz;
    dragX = oldX - slipMass * (sx - along * nx);
    dragY = oldY - slipMass * (sy - along * ny);
    dragZ = oldZ - slipMass * (sz - along * nz);
    const size = Math.sqrt(dragX * dragX + dragY * dragY + dragZ * dragZ);
    const share = size > limit ? limit / size : 1;
    dragX *= share;
    dragY *= share;
    dragZ *= share;
  }

  const spin = (ax - bx) * nx + (ay - by) * ny + (az - bz) * nz - data[patch + Patch.TwistTarget];
  const twistLimit = friction * twistLoad;
  const twist = data[patch + Patch.Twist] - spin * data[patch + Patch.TwistMass];
  const twisted =
    (twist > twistLimit ? twistLimit : twist < -twistLimit ? -twistLimit : twist) - data[patch + Patch.Twist];
  change[0] = dragX - oldX;
  change[1] = dragY - oldY;
  change[2] = dragZ - oldZ;
  change[3] = twisted;
  change[4] = push;
  applyChange(data, at, patch, rows);
  moved += Math.abs(dragX - oldX) + Math.abs(dragY - oldY) + Math.abs(dragZ - oldZ);
  return moved < tolerance * slipMass && Math.abs(twisted) < tolerance * data[patch + Patch.TwistMass];
}

/** The points have turned the bodies already. This adds their push, and all that friction does. */
function applyChange(data: Float64Array, at: number, patch: number, rows: Float64Array): void {
  const nx = data[at + Contact.Normal];
  const ny = data[at + Contact.Normal + 1];
  const nz = data[at + Contact.Normal + 2];
  const dx = change[0];
  const dy = change[1];
  const dz = change[2];
  const twist = change[3];
  const push = change[4];
  data[at + Contact.Drag] += dx;
  data[at + Contact.Drag + 1] += dy;
  data[at + Contact.Drag + 2] += dz;
  data[patch + Patch.Twist] += twist;
  for (let side = 0, sign = 1; side < 2; side++, sign = -1) {
    const row = data[at + Contact.A + side] | 0;
    const give = sign * rows[row + Row.InverseMass];
    if (give === 0) return;
    rows[row] += give * (dx + push * nx);
    rows[row + 1] += give * (dy + push * ny);
    rows[row + 2] += give * (dz + push * nz);
    const r = at + Contact.LeverA + 3 * side;
    const tx = sign * (data[r + 1] * dz - data[r + 2] * dy + twist * nx);
    const ty = sign * (data[r + 2] * dx - data[r] * dz + twist * ny);
    const tz = sign * (data[r] * dy - data[r + 1] * dx + twist * nz);
    const i = row + Row.InverseInertia;
    rows[row + Row.Spin] += rows[i] * tx + rows[i + 3] * ty + rows[i + 4] * tz;
    rows[row + Row.Spin + 1] += rows[i + 3] * tx + rows[i + 1] * ty + rows[i + 5] * tz;
    rows[row + Row.Spin + 2] += rows[i + 4] * tx + rows[i + 5] * ty + rows[i + 2] * tz;
  }
}
