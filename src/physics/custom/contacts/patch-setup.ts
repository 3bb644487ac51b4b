/** The anchor and the masses of a contact between any two bodies. `patch-contact.ts` has the equations. */
import { GROUND, Row } from '../bodies/body-table.js';
import { Vector } from '../geometry/vector.js';
import { Touch } from '../narrow/manifold.js';
import type { Manifold } from '../narrow/manifold.js';
import type { Simulation } from '../simulation.js';
import { SLOP } from '../tolerances.js';
import { Contact, Patch, Point, pointsEnd } from './contact-table.js';
import { inheritImpulses } from './matching.js';

/** In m/s. A touching point counts as pressed by this much, so that there is an anchor even when none is pressed. */
const IDLE_PRESS = 1e-6;

const first = new Vector();
const second = new Vector();

export function preparePatch(simulation: Simulation, at: number, manifold: Manifold): void {
  const { data } = simulation.contacts;
  const rows = simulation.table.data;
  const patch = pointsEnd(data, at);
  const { normal } = manifold;
  second.cross(normal, first.perpendicular(normal));
  first.write(data, patch + Patch.Tangent);
  for (let k = Patch.Press; k < Patch.Size; k++) data[patch + k] = 0;

  measurePoints(data, at, rows, manifold);
  inheritImpulses(simulation, at);
  placeAnchor(simulation, at, manifold);
  addGive(data, at, rows, normal, 0);
  if (data[at + Contact.B] !== GROUND) addGive(data, at, rows, normal, 1);
  findMasses(data, at);
  readSlip(data, at, rows, normal);
}

/** A point of a body moves along n at n·v + r·(n × ω). */
function measurePoints(data: Float64Array, at: number, rows: Float64Array, { points, normal, count }: Manifold): void {
  const { x: nx, y: ny, z: nz } = normal;
  const a = data[at + Contact.A] | 0;
  const b = data[at + Contact.Other] | 0;
  const p = a + Row.StartSpin;
  const q = b + Row.StartSpin;
  const ax = ny * rows[p + 2] - nz * rows[p + 1];
  const ay = nz * rows[p] - nx * rows[p + 2];
  const az = nx * rows[p + 1] - ny * rows[p];
  const bx = ny * rows[q + 2] - nz * rows[q + 1];
  const by = nz * rows[q] - nx * rows[q + 2];
  const bz = nx * rows[q + 1] - ny * rows[q];
  const u = a + Row.StartVelocity;
  const v = b + Row.StartVelocity;
  const closing = nx * (rows[v] - rows[u]) + ny * (rows[v + 1] - rows[u + 1]) + nz * (rows[v + 2] - rows[u + 2]);
  for (let i = 0; i < count; i++) {
    const point = at + Contact.Points + i * Point.Size;
    const onA = i * Touch.Size;
    const x = points[onA + Touch.OnB];
    const y = points[onA + Touch.OnB + 1];
    const z = points[onA + Touch.OnB + 2];
    const rx = (data[point + Point.Lever] = points[onA] - rows[a + Row.Center]);
    const ry = (data[point + Point.Lever + 1] = points[onA + 1] - rows[a + Row.Center + 1]);
    const rz = (data[point + Point.Lever + 2] = points[onA + 2] - rows[a + Row.Center + 2]);
    const rising =
      bx * (x - rows[b + Row.Center]) + by * (y - rows[b + Row.Center + 1]) + bz * (z - rows[b + Row.Center + 2]);
    data[point + Point.Approach] = closing + rising - (ax * rx + ay * ry + az * rz);
    data[point + Point.Gap] = nx * (points[onA] - x) + ny * (points[onA + 1] - y) + nz * (points[onA + 2] - z);
    data[point + Point.Impulse] = data[point + Point.Warm] = 0;
  }
}

/** Friction acts at the centre of pressure, as far as the last step's impulses and this step's approach foretell it. */
function placeAnchor({ contacts: { data }, table, dt }: Simulation, at: number, { points }: Manifold): void {
  const rows = table.data;
  const end = pointsEnd(data, at);
  const b = data[at + Contact.Other] | 0;
  const give = rows[(data[at + Contact.A] | 0) + Row.InverseMass] + rows[b + Row.InverseMass];
  let total = 0;
  let ax = 0;
  let ay = 0;
  let az = 0;
  let bx = 0;
  let by = 0;
  let bz = 0;
  for (let point = at + Contact.Points, onB: number = Touch.OnB; point < end; point += Point.Size, onB += Touch.Size) {
    const clear = data[point + Point.Gap] > 0 ? data[point + Point.Gap] : 0;
    const overrun = data[point + Point.Approach] - clear / dt;
    const idle = (IDLE_PRESS * SLOP * SLOP) / (SLOP * SLOP + clear * clear);
    const weight = data[point + Point.Warm] * give + (overrun > 0 ? overrun : 0) + idle;
    total += weight;
    ax += weight * data[point + Point.Lever];
    ay += weight * data[point + Point.Lever + 1];
    az += weight * data[point + Point.Lever + 2];
    bx += weight * points[onB];
    by += weight * points[onB + 1];
    bz += weight * points[onB + 2];
  }
  const share = 1 / total;
  data[at + Contact.LeverA] = ax * share;
  data[at + Contact.LeverA + 1] = ay * share;
  data[at + Contact.LeverA + 2] = az * share;
  data[at + Contact.LeverB] = (data[at + Contact.Anchor] = bx * share) - rows[b + Row.Center];
  data[at + Contact.LeverB + 1] = (data[at + Contact.Anchor + 1] = by * share) - rows[b + Row.Center + 1];
  data[at + Contact.LeverB + 2] = (data[at + Contact.Anchor + 2] = bz * share) - rows[b + Row.Center + 2];
  for (let point = at + Contact.Points; point < end; point += Point.Size) {
    const dx = data[point + Point.Lever] - ax * share;
    const dy = data[point + Point.Lever + 1] - ay * share;
    const dz = data[point + Point.Lever + 2] - az * share;
    const x = (data[point + Point.X] = dx * first.x + dy * first.y + dz * first.z);
    const y = (data[point + Point.Y] = dx * second.x + dy * second.y + dz * second.z);
    data[point + Point.Spread] = Math.sqrt(x * x + y * y);
  }
}

/**
 * Adds how one body gives way: J M⁻¹ Jᵀ, worked out along t₁, t₂ and n, where its lever is (a, b, c) and its inverse
 * inertia w. The turning parts of J are r × n, -t₂ and t₁ for the press; r × t₁ and r × t₂ for the drag; n for the twist.
 */
function addGive(data: Float64Array, at: number, rows: Float64Array, normal: Vector, side: number): void {
  const row = data[at + Contact.A + side] | 0;
  const lever = at + Contact.LeverA + 3 * side;
  const patch = pointsEnd(data, at);
  const { x: ux, y: uy, z: uz } = first;
  const { x: vx, y: vy, z: vz } = second;
  const { x: nx, y: ny, z: nz } = normal;
  const a = data[lever] * ux + data[lever + 1] * uy + data[lever + 2] * uz;
  const b = data[lever] * vx + data[lever + 1] * vy + data[lever + 2] * vz;
  const c = data[lever] * nx + data[lever + 1] * ny + data[lever + 2] * nz;
  const i = row + Row.InverseInertia;
  const xx = rows[i];
  const yy = rows[i + 1];
  const zz = rows[i + 2];
  const xy = rows[i + 3];
  const xz = rows[i + 4];
  const yz = rows[i + 5];
  const wux = xx * ux + xy * uy + xz * uz;
  const wuy = xy * ux + yy * uy + yz * uz;
  const wuz = xz * ux + yz * uy + zz * uz;
  const wvx = xx * vx + xy * vy + xz * vz;
  const wvy = xy * vx + yy * vy + yz * vz;
  const wvz = xz * vx + yz * vy + zz * vz;
  const w11 = wux * ux + wuy * uy + wuz * uz;
  const w12 = wux * vx + wuy * vy + wuz * vz;
  const w13 = wux * nx + wuy * ny + wuz * nz;
  const w22 = wvx * vx + wvy * vy + wvz * vz;
  const w23 = wvx * nx + wvy * ny + wvz * nz;
  const w33 = nx * (xx * nx + 2 * (xy * ny + xz * nz)) + ny * (yy * ny + 2 * yz * nz) + nz * zz * nz;
  const give = rows[row + Row.InverseMass];

  const press1 = b * w11 - a * w12;
  const press2 = b * w12 - a * w22;
  data[patch + Patch.Press] += give + b * press1 - a * press2;
  data[patch + Patch.Press + 1] += w22;
  data[patch + Patch.Press + 2] += w11;
  data[patch + Patch.Press + 3] -= press2;
  data[patch + Patch.Press + 4] += press1;
  data[patch + Patch.Press + 5] -= w12;
  const u1 = c * w12 - b * w13;
  const u2 = c * w22 - b * w23;
  const u3 = c * w23 - b * w33;
  const v1 = a * w13 - c * w11;
  const v2 = a * w23 - c * w12;
  data[patch + Patch.Coupling] += b * u1 - a * u2;
  data[patch + Patch.Coupling + 1] -= u2;
  data[patch + Patch.Coupling + 2] += u1;
  data[patch + Patch.Coupling + 3] += b * v1 - a * v2;
  data[patch + Patch.Coupling + 4] -= v2;
  data[patch + Patch.Coupling + 5] += v1;
  data[patch + Patch.Coupling + 6] += b * w13 - a * w23;
  data[patch + Patch.Coupling + 7] -= w23;
  data[patch + Patch.Coupling + 8] += w13;
  data[patch + Patch.GripMass] += give + c * u2 - b * u3;
  data[patch + Patch.GripMass + 1] += give - c * v1 + a * (a * w33 - c * w13);
  data[patch + Patch.GripMass + 2] += a * u3 - c * u1;
  data[patch + Patch.TwistMass] += w33;
}

/** Turns the sums of `addGive` into masses. The slip's is one over the larger eigenvalue of its give. */
function findMasses(data: Float64Array, at: number): void {
  const patch = pointsEnd(data, at);
  const k = patch + Patch.Press;
  for (let point = at + Contact.Points; point < patch; point += Point.Size) {
    const x = data[point + Point.X];
    const y = data[point + Point.Y];
    const tilting =
      x * (x * data[k + 1] + 2 * (data[k + 3] + y * data[k + 5])) + y * (y * data[k + 2] + 2 * data[k + 4]);
    data[point + Point.Mass] = 1 / (data[k] + tilting);
  }
  const k11 = data[patch + Patch.GripMass];
  const k22 = data[patch + Patch.GripMass + 1];
  const k12 = data[patch + Patch.GripMass + 2];
  const scale = 1 / (k11 * k22 - k12 * k12);
  data[patch + Patch.GripMass] = k22 * scale;
  data[patch + Patch.GripMass + 1] = k11 * scale;
  data[patch + Patch.GripMass + 2] = -k12 * scale;
  data[at + Contact.SlipMass] = 2 / (k11 + k22 + Math.sqrt((k11 - k22) * (k11 - k22) + 4 * k12 * k12));
  data[patch + Patch.TwistMass] = 1 / data[patch + Patch.TwistMass];
}

/** The slip at the start of the step. */
function readSlip(data: Float64Array, at: number, rows: Float64Array, normal: Vector): void {
  first.set(0, 0, 0);
  for (let side = 1; side >= 0; side--) {
    const v = (data[at + (side === 0 ? Contact.A : Contact.Other)] | 0) + Row.StartVelocity;
    const r = at + Contact.LeverA + 3 * side;
    first.x = rows[v] + rows[v + 4] * data[r + 2] - rows[v + 5] * data[r + 1] - first.x;
    first.y = rows[v + 1] + rows[v + 5] * data[r] - rows[v + 3] * data[r + 2] - first.y;
    first.z = rows[v + 2] + rows[v + 3] * data[r + 1] - rows[v + 4] * data[r] - first.z;
  }
  first.reject(normal).write(data, at + Contact.Slip);
}
