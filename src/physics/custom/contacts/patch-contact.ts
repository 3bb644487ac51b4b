/**
 * A contact between any two bodies, at up to four points. With levers r from the centres of mass, each point keeps
 *
 *     n · (vA + ωA × rA - vB - ωB × rB) ≥ target
 *
 * by an impulse λ ≥ 0. Friction acts once for the whole patch, at its anchor: a drag of at most μ Σ λ against the
 * slip there, and a twist of at most μ Σ λ d against spin about n, where d is a point's distance from the anchor.
 *
 * Over the patch the parting speed is linear, s + x sx + y sy. So the points are solved among those three numbers,
 * and the bodies are then given one impulse and one torque: the press Σ λ and its moments Σ λ x and Σ λ y.
 */
import { Row } from '../bodies/body-table.js';
import { Contact, Patch, Point } from './contact-table.js';
import type { Island } from './islands.js';

/** The points of a face are gone over this often in a pass. Once leaves it tilted toward the last, and a stack leans. */
const FACE_ROUNDS = 2;

/** What `applyChange` gives to A, and takes from B: an impulse at the anchor, and then an angular impulse. */
const change = new Float64Array(6);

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
  const patch = at + Contact.Points + (data[at + Contact.Count] | 0) * Point.Size;
  let press = 0;
  let momentX = 0;
  let momentY = 0;
  let isWarm = false;
  for (let point = at + Contact.Points; point < patch; point += Point.Size) {
    const impulse = data[point + Point.Warm];
    if (impulse === 0) continue;
    isWarm = true;
    data[point + Point.Impulse] += impulse;
    press += impulse;
    momentX += impulse * data[point + Point.X];
    momentY += impulse * data[point + Point.Y];
  }
  if (!isWarm) return;
  const twist = data[patch + Patch.WarmTwist];
  const n = at + Contact.Normal;
  const t = patch + Patch.Tangent;
  data[patch + Patch.Twist] += twist;
  for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
    const second = data[n + j] * data[t + k] - data[n + k] * data[t + j];
    data[at + Contact.Drag + i] += data[at + Contact.WarmDrag + i];
    change[i] = press * data[n + i] + data[at + Contact.WarmDrag + i];
    change[3 + i] = twist * data[n + i] + momentY * data[t + i] - momentX * second;
  }
  applyChange(data, at, rows);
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
  const count = data[at + Contact.Count] | 0;
  const patch = at + Contact.Points + count * Point.Size;
  const nx = data[at + Contact.Normal];
  const ny = data[at + Contact.Normal + 1];
  const nz = data[at + Contact.Normal + 2];
  const ux = data[patch + Patch.Tangent];
  const uy = data[patch + Patch.Tangent + 1];
  const uz = data[patch + Patch.Tangent + 2];
  const tx = ny * uz - nz * uy;
  const ty = nz * ux - nx * uz;
  const tz = nx * uy - ny * ux;

  // How A moves at the anchor, and how it spins, as B sees it.
  const ax = rows[a + Row.Spin];
  const ay = rows[a + Row.Spin + 1];
  const az = rows[a + Row.Spin + 2];
  const bx = rows[b + Row.Spin];
  const by = rows[b + Row.Spin + 1];
  const bz = rows[b + Row.Spin + 2];
  const p = at + Contact.LeverA;
  const q = at + Contact.LeverB;
  const vx = rows[a] - rows[b] + (ay * data[p + 2] - az * data[p + 1]) - (by * data[q + 2] - bz * data[q + 1]);
  const vy = rows[a + 1] - rows[b + 1] + (az * data[p] - ax * data[p + 2]) - (bz * data[q] - bx * data[q + 2]);
  const vz = rows[a + 2] - rows[b + 2] + (ax * data[p + 1] - ay * data[p]) - (bx * data[q + 1] - by * data[q]);
  const wx = ax - bx;
  const wy = ay - by;
  const wz = az - bz;

  const k00 = data[patch + Patch.Press];
  const kxx = data[patch + Patch.Press + 1];
  const kyy = data[patch + Patch.Press + 2];
  const k0x = data[patch + Patch.Press + 3];
  const k0y = data[patch + Patch.Press + 4];
  const kxy = data[patch + Patch.Press + 5];
  let parting = vx * nx + vy * ny + vz * nz;
  let slopeX = -(wx * tx + wy * ty + wz * tz);
  let slopeY = wx * ux + wy * uy + wz * uz;
  let press = 0;
  let momentX = 0;
  let momentY = 0;
  let moved = 0;
  let load = 0;
  let twistLoad = 0;
  for (let rounds = count > 2 ? FACE_ROUNDS : 1; rounds > 0; rounds--) {
    let pressed = 0;
    load = twistLoad = 0;
    for (let point = at + Contact.Points; point < patch; point += Point.Size) {
      const x = data[point + Point.X];
      const y = data[point + Point.Y];
      const before = data[point + Point.Impulse];
      let added = (data[point + Point.Target] - parting - (x * slopeX + y * slopeY)) * data[point + Point.Mass];
      if (added <= -before) {
        if (before === 0) continue;
        added = -before;
      }
      pressed++;
      data[point + Point.Impulse] = before + added;
      parting += added * (k00 + x * k0x + y * k0y);
      slopeX += added * (k0x + x * kxx + y * kxy);
      slopeY += added * (k0y + x * kxy + y * kyy);
      press += added;
      momentX += added * x;
      momentY += added * y;
      moved += Math.abs(added);
      load += before + added;
      twistLoad += (before + added) * data[point + Point.Spread];
    }
    if (pressed < 2) break;
  }
  if (load === 0 && moved === 0) return true;

  const c = patch + Patch.Coupling;
  const sx = vx - data[at + Contact.Slip];
  const sy = vy - data[at + Contact.Slip + 1];
  const sz = vz - data[at + Contact.Slip + 2];
  const slip1 = sx * ux + sy * uy + sz * uz + (data[c] * press + data[c + 1] * momentX + data[c + 2] * momentY);
  const slip2 = sx * tx + sy * ty + sz * tz + (data[c + 3] * press + data[c + 4] * momentX + data[c + 5] * momentY);
  const spin = wx * nx + wy * ny + wz * nz + (data[c + 6] * press + data[c + 7] * momentX + data[c + 8] * momentY);
  const d = at + Contact.Drag;
  const old1 = data[d] * ux + data[d + 1] * uy + data[d + 2] * uz;
  const old2 = data[d] * tx + data[d + 1] * ty + data[d + 2] * tz;
  const m = patch + Patch.GripMass;
  let drag1 = old1 - (data[m] * slip1 + data[m + 2] * slip2);
  let drag2 = old2 - (data[m + 2] * slip1 + data[m + 1] * slip2);
  const friction = data[at + Contact.Friction];
  const limit = friction * load;
  const slipMass = data[at + Contact.SlipMass];
  if (drag1 * drag1 + drag2 * drag2 > limit * limit) {
    // It slides. With one mass for all directions, the drag settles against the slip and not askew to it.
    drag1 = old1 - slipMass * slip1;
    drag2 = old2 - slipMass * slip2;
    const size = Math.sqrt(drag1 * drag1 + drag2 * drag2);
    const share = size > limit ? limit / size : 1;
    drag1 *= share;
    drag2 *= share;
  }
  data[d] = drag1 * ux + drag2 * tx;
  data[d + 1] = drag1 * uy + drag2 * ty;
  data[d + 2] = drag1 * uz + drag2 * tz;
  drag1 -= old1;
  drag2 -= old2;

  const most = friction * twistLoad;
  const oldTwist = data[patch + Patch.Twist];
  const wanted = oldTwist - (spin - data[patch + Patch.TwistTarget]) * data[patch + Patch.TwistMass];
  const twist = (data[patch + Patch.Twist] = wanted > most ? most : wanted < -most ? -most : wanted) - oldTwist;

  change[0] = press * nx + drag1 * ux + drag2 * tx;
  change[1] = press * ny + drag1 * uy + drag2 * ty;
  change[2] = press * nz + drag1 * uz + drag2 * tz;
  change[3] = twist * nx + momentY * ux - momentX * tx;
  change[4] = twist * ny + momentY * uy - momentX * ty;
  change[5] = twist * nz + momentY * uz - momentX * tz;
  applyChange(data, at, rows);
  moved += Math.abs(drag1) + Math.abs(drag2);
  return moved < tolerance * slipMass && Math.abs(twist) < tolerance * data[patch + Patch.TwistMass];
}

function applyChange(data: Float64Array, at: number, rows: Float64Array): void {
  const x = change[0];
  const y = change[1];
  const z = change[2];
  for (let side = 0, sign = 1; side < 2; side++, sign = -1) {
    const row = data[at + Contact.A + side] | 0;
    const give = sign * rows[row + Row.InverseMass];
    if (give === 0) return;
    rows[row] += give * x;
    rows[row + 1] += give * y;
    rows[row + 2] += give * z;
    const r = at + Contact.LeverA + 3 * side;
    const tx = sign * (data[r + 1] * z - data[r + 2] * y + change[3]);
    const ty = sign * (data[r + 2] * x - data[r] * z + change[4]);
    const tz = sign * (data[r] * y - data[r + 1] * x + change[5]);
    const i = row + Row.InverseInertia;
    const xy = rows[i + 3];
    const xz = rows[i + 4];
    const yz = rows[i + 5];
    rows[row + Row.Spin] += rows[i] * tx + xy * ty + xz * tz;
    rows[row + Row.Spin + 1] += xy * tx + rows[i + 1] * ty + yz * tz;
    rows[row + Row.Spin + 2] += xz * tx + yz * ty + rows[i + 2] * tz;
  }
}
