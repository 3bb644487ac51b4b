/** The levers and masses of a contact between any two bodies. `patch-contact.ts` has the equations. */
import { Row } from '../bodies/body-table.js';
import { Vector } from '../geometry/vector.js';
import { Touch } from '../narrow/manifold.js';
import type { Manifold } from '../narrow/manifold.js';
import type { Simulation } from '../simulation.js';
import { SLOP } from '../tolerances.js';
import { Contact, Patch, Point, pointsEnd } from './contact-table.js';
import { inheritImpulses } from './matching.js';

/** In m/s. A touching point counts as pressed by this much, so that there is an anchor even when none is pressed. */
const IDLE_PRESS = 1e-6;

const leverA = new Vector();
const leverB = new Vector();
const arm = new Vector();
const turn = new Vector();
const first = new Vector();
const second = new Vector();
/** How readily the anchor gives along two tangents: 1-1, 2-2 and 1-2. */
const give = new Vector();

export function preparePatch(simulation: Simulation, at: number, manifold: Manifold): void {
  const { data } = simulation.contacts;
  const rows = simulation.table.data;
  const end = pointsEnd(data, at);
  for (let i = 0; i < manifold.count; i++) preparePoint(data, at, rows, manifold, i);
  data[end + Patch.Twist] = data[end + Patch.WarmTwist] = data[end + Patch.TwistTarget] = 0;
  inheritImpulses(simulation, at);
  placeAnchor(simulation, at, manifold);
  prepareFriction(data, at, rows, manifold.normal);
  readSlip(data, at, rows, manifold.normal);
}

function preparePoint(data: Float64Array, at: number, rows: Float64Array, manifold: Manifold, index: number): void {
  const { points } = manifold;
  const { x: nx, y: ny, z: nz } = manifold.normal;
  const point = at + Contact.Points + index * Point.Size;
  const touch = index * Touch.Size;
  let inverseMass = 0;
  let approach = 0;
  let gap = 0;
  // B's side comes first, which leaves A's lever in the record.
  for (let side = 1; side >= 0; side--) {
    const row = data[at + (side === 0 ? Contact.A : Contact.Other)] | 0;
    const place = touch + side * Touch.OnB;
    const x = (data[point + Point.Lever] = points[place] - rows[row + Row.Center]);
    const y = (data[point + Point.Lever + 1] = points[place + 1] - rows[row + Row.Center + 1]);
    const z = (data[point + Point.Lever + 2] = points[place + 2] - rows[row + Row.Center + 2]);
    const ax = (data[point + Point.ArmA + 3 * side] = y * nz - z * ny);
    const ay = (data[point + Point.ArmA + 3 * side + 1] = z * nx - x * nz);
    const az = (data[point + Point.ArmA + 3 * side + 2] = x * ny - y * nx);
    const i = row + Row.InverseInertia;
    const tx = (data[point + Point.TurnA + 3 * side] = rows[i] * ax + rows[i + 3] * ay + rows[i + 4] * az);
    const ty = (data[point + Point.TurnA + 3 * side + 1] = rows[i + 3] * ax + rows[i + 1] * ay + rows[i + 5] * az);
    const tz = (data[point + Point.TurnA + 3 * side + 2] = rows[i + 4] * ax + rows[i + 5] * ay + rows[i + 2] * az);
    inverseMass += rows[row + Row.InverseMass] + ax * tx + ay * ty + az * tz;
    const v = row + Row.StartVelocity;
    const speed =
      nx * rows[v] + ny * rows[v + 1] + nz * rows[v + 2] + ax * rows[v + 3] + ay * rows[v + 4] + az * rows[v + 5];
    const level = nx * points[place] + ny * points[place + 1] + nz * points[place + 2];
    approach += side === 0 ? -speed : speed;
    gap += side === 0 ? level : -level;
  }
  data[point + Point.Mass] = 1 / inverseMass;
  data[point + Point.Gap] = gap;
  data[point + Point.Approach] = approach;
  data[point + Point.Impulse] = data[point + Point.Warm] = 0;
}

/** Friction acts at the centre of pressure, as far as the last step's impulses and this step's approach foretell it. */
function placeAnchor({ contacts: { data }, table, dt }: Simulation, at: number, { points }: Manifold): void {
  const rows = table.data;
  const end = pointsEnd(data, at);
  let total = 0;
  leverA.set(0, 0, 0);
  leverB.set(0, 0, 0);
  for (let point = at + Contact.Points, touch = 0; point < end; point += Point.Size, touch += Touch.Size) {
    const clear = Math.max(0, data[point + Point.Gap]);
    const idle = (IDLE_PRESS * SLOP * SLOP) / (SLOP * SLOP + clear * clear);
    const press = Math.max(0, data[point + Point.Approach] - clear / dt) + idle;
    const weight = data[point + Point.Warm] + data[point + Point.Mass] * press;
    total += weight;
    leverA.x += weight * data[point + Point.Lever];
    leverA.y += weight * data[point + Point.Lever + 1];
    leverA.z += weight * data[point + Point.Lever + 2];
    leverB.x += weight * points[touch + Touch.OnB];
    leverB.y += weight * points[touch + Touch.OnB + 1];
    leverB.z += weight * points[touch + Touch.OnB + 2];
  }
  const x = (data[at + Contact.LeverA] = leverA.x / total);
  const y = (data[at + Contact.LeverA + 1] = leverA.y / total);
  const z = (data[at + Contact.LeverA + 2] = leverA.z / total);
  const center = (data[at + Contact.Other] | 0) + Row.Center;
  data[at + Contact.LeverB] = (data[at + Contact.Anchor] = leverB.x / total) - rows[center];
  data[at + Contact.LeverB + 1] = (data[at + Contact.Anchor + 1] = leverB.y / total) - rows[center + 1];
  data[at + Contact.LeverB + 2] = (data[at + Contact.Anchor + 2] = leverB.z / total) - rows[center + 2];
  for (let point = at + Contact.Points; point < end; point += Point.Size) {
    const dx = data[point + Point.Lever] - x;
    const dy = data[point + Point.Lever + 1] - y;
    const dz = data[point + Point.Lever + 2] - z;
    data[point + Point.Spread] = Math.sqrt(dx * dx + dy * dy + dz * dz);
  }
}

function prepareFriction(data: Float64Array, at: number, rows: Float64Array, normal: Vector): void {
  const a = data[at + Contact.A] | 0;
  const b = data[at + Contact.B] | 0;
  const patch = pointsEnd(data, at);
  second.cross(normal, first.perpendicular(normal));
  give.x = give.y = rows[a + Row.InverseMass] + rows[b + Row.InverseMass];
  give.z = 0;
  addTurningGive(leverA.read(data, at + Contact.LeverA), rows, a);
  addTurningGive(leverB.read(data, at + Contact.LeverB), rows, b);

  // The inverse of the 2 × 2 matrix, written along the world's axes; and one over its larger eigenvalue.
  const { x: k11, y: k22, z: k12 } = give;
  const scale = 1 / (k11 * k22 - k12 * k12);
  const ux = (k22 * first.x - k12 * second.x) * scale;
  const uy = (k22 * first.y - k12 * second.y) * scale;
  const uz = (k22 * first.z - k12 * second.z) * scale;
  const vx = (k11 * second.x - k12 * first.x) * scale;
  const vy = (k11 * second.y - k12 * first.y) * scale;
  const vz = (k11 * second.z - k12 * first.z) * scale;
  data[patch + Patch.GripMass] = first.x * ux + second.x * vx;
  data[patch + Patch.GripMass + 1] = first.y * uy + second.y * vy;
  data[patch + Patch.GripMass + 2] = first.z * uz + second.z * vz;
  data[patch + Patch.GripMass + 3] = first.x * uy + second.x * vy;
  data[patch + Patch.GripMass + 4] = first.x * uz + second.x * vz;
  data[patch + Patch.GripMass + 5] = first.y * uz + second.y * vz;
  data[at + Contact.SlipMass] = 2 / (k11 + k22 + Math.sqrt((k11 - k22) * (k11 - k22) + 4 * k12 * k12));

  arm.copy(normal).transform(rows, a + Row.InverseInertia);
  arm.add(turn.copy(normal).transform(rows, b + Row.InverseInertia));
  data[patch + Patch.TwistMass] = 1 / (arm.x * normal.x + arm.y * normal.y + arm.z * normal.z);
}

function addTurningGive(lever: Vector, rows: Float64Array, row: number): void {
  turn.copy(arm.cross(lever, first)).transform(rows, row + Row.InverseInertia);
  give.x += arm.x * turn.x + arm.y * turn.y + arm.z * turn.z;
  arm.cross(lever, second);
  give.z += arm.x * turn.x + arm.y * turn.y + arm.z * turn.z;
  turn.copy(arm).transform(rows, row + Row.InverseInertia);
  give.y += arm.x * turn.x + arm.y * turn.y + arm.z * turn.z;
}

/** The slip at the start of the step. */
function readSlip(data: Float64Array, at: number, rows: Float64Array, normal: Vector): void {
  const a = data[at + Contact.A] | 0;
  const b = data[at + Contact.Other] | 0;
  first.cross(turn.read(rows, a + Row.StartSpin), leverA).add(arm.read(rows, a + Row.StartVelocity));
  second.cross(turn.read(rows, b + Row.StartSpin), leverB).add(arm.read(rows, b + Row.StartVelocity));
  first.subtract(second).reject(normal);
  first.write(data, at + Contact.Slip);
}
