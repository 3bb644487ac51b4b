/**
 * Keeps an impact from making energy or angular momentum. Newton's restitution with friction can gain energy, and so
 * can levers that were measured at the start of a step in which the bodies turn. So an island with an impact is
 * weighed before and after, and projected back:
 *
 *     one that touches nothing fixed is given the rigid spin that restores its angular momentum;
 *     any energy gained is taken out by scaling the motion that is left, which is all of it if the island is grounded.
 *
 * Neither change can make a contact close, and neither changes the momentum of an island in flight.
 */
import { GROUND, Row } from '../bodies/body-table.js';
import { IntList } from '../geometry/int-list.js';
import { Vector } from '../geometry/vector.js';
import type { Simulation } from '../simulation.js';
import { enlarged } from '../storage.js';
import { Contact, Flag } from './contact-table.js';
import type { Island } from './islands.js';

/** What is noted of each island before its impact is solved to the end. */
const enum Entry {
  /** Where its rows end in `members`. */
  End = 0,
  IsGrounded = 1,
  /** What it should end the step with, by the work and the torque of outside forces. */
  Energy = 2,
  Momentum = 3,
  Size = 6,
}

/** In radians. A body that turns this far in a step has levers too stale to trust. */
const WHIRL = 0.03;
/** In a larger island, what one whirling body gains is lost among what the others lose. */
const FEW_BODIES = 8;
/** Beside the flags of an island's contacts: one of them is with something immovable. */
const GROUNDED = 1 << 30;

let ledger = new Float64Array(16 * Entry.Size);
let ledgerEnd = 0;
const members = new IntList();

/** Of the rows last weighed. Angular momentum and inertia are about their common centre. */
const whole = { mass: 0.5, energy: 0.5 };
const center = new Vector();
const velocity = new Vector();
const momentum = new Vector();
/** The angular momentum that half a step of outside forces gives. */
const halfKick = new Vector();
const inertia = new Float64Array(6);

const inverse = new Float64Array(6);
const lever = new Vector();
const motion = new Vector();
const spin = new Vector();
const wantedSpin = new Vector();
const scratch = new Vector();
/** The factor of `addWeighted`. Passed as an argument, it would be allocated. */
const weight = { value: 0.5 };

/** Comes after an island's position solve, while its rows hold the mean velocities. */
export function noteImpact(simulation: Simulation, { bodies, balls, patches }: Island): void {
  const flags = flagsOf(simulation, balls) | flagsOf(simulation, patches);
  const isGrounded = (flags & GROUNDED) !== 0;
  // A platform does work. An impact with the ground that does not bounce loses more than it gains, unless it whirls.
  if ((flags & Flag.Carried) !== 0) return;
  const isStruck = (flags & (isGrounded ? Flag.Bounce : Flag.Impact)) !== 0;
  if (!isStruck && !(patches.count > 0 && whirls(simulation, bodies))) return;

  const rows = simulation.table.data;
  const { dt } = simulation;
  const from = members.count;
  for (let i = 0; i < bodies.count; i++) members.push(bodies.items[i]);
  weigh(simulation, from, members.count, Row.StartVelocity);
  momentum.add(halfKick);
  for (let i = 0; i < bodies.count; i++) {
    const at = bodies.items[i];
    for (let k = 0; k < 3; k++) {
      const force = rows[at + Row.Acceleration + k] / rows[at + Row.InverseMass];
      whole.energy += (force * rows[at + Row.Velocity + k] + rows[at + Row.Torque + k] * rows[at + Row.Spin + k]) * dt;
    }
    weight.value = dt;
    addWeighted(momentum, scratch.read(rows, at + Row.Torque));
  }

  if (ledgerEnd === ledger.length) ledger = enlarged(ledger, 2 * ledger.length);
  ledger[ledgerEnd + Entry.End] = members.count;
  ledger[ledgerEnd + Entry.IsGrounded] = isGrounded ? 1 : 0;
  ledger[ledgerEnd + Entry.Energy] = whole.energy;
  momentum.write(ledger, ledgerEnd + Entry.Momentum);
  ledgerEnd += Entry.Size;
}

/** Comes once the bodies stand in their new poses. */
export function balanceImpacts(simulation: Simulation): void {
  for (let entry = 0, from = 0; entry < ledgerEnd; entry += Entry.Size) {
    const to = ledger[entry + Entry.End] | 0;
    balance(simulation, entry, from, to);
    from = to;
  }
  ledgerEnd = members.count = 0;
}

function flagsOf({ contacts: { data, bounces } }: Simulation, { items, count }: IntList): number {
  let flags = 0;
  for (let i = 0; i < count; i++) {
    flags |= data[items[i] + Contact.Flags];
    if (data[items[i] + Contact.B] !== GROUND) continue;
    if (bounces.count === 0) return GROUNDED;
    flags |= GROUNDED;
  }
  return flags;
}

function whirls({ table: { data: rows }, dt }: Simulation, { items, count }: IntList): boolean {
  if (count > FEW_BODIES) return false;
  for (let i = 0; i < count; i++) {
    const { x, y, z } = spin.read(rows, items[i] + Row.Spin);
    if ((x * x + y * y + z * z) * dt * dt > WHIRL * WHIRL) return true;
  }
  return false;
}

function balance(simulation: Simulation, entry: number, from: number, to: number): void {
  const rows = simulation.table.data;
  weigh(simulation, from, to, Row.Velocity);
  let found = whole.energy;
  let allowed = ledger[entry + Entry.Energy];
  if (ledger[entry + Entry.IsGrounded] === 1) {
    if (found <= allowed) return;
    velocity.copy(spin.copy(wantedSpin.set(0, 0, 0)));
  } else {
    // The energy of moving as one rigid body is fixed by the momenta, and only the rest can be scaled.
    invert(inertia, 0);
    spin.copy(momentum).transform(inverse, 0);
    wantedSpin.copy(scratch.read(ledger, entry + Entry.Momentum).add(halfKick)).transform(inverse, 0);
    const onward = whole.mass * (velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
    found -= (onward + spin.x * momentum.x + spin.y * momentum.y + spin.z * momentum.z) / 2;
    allowed -= (onward + wantedSpin.x * scratch.x + wantedSpin.y * scratch.y + wantedSpin.z * scratch.z) / 2;
  }

  const scale = found > allowed && found > 0 ? Math.sqrt(Math.max(0, allowed / found)) : 1;
  spin.x = wantedSpin.x - scale * spin.x;
  spin.y = wantedSpin.y - scale * spin.y;
  spin.z = wantedSpin.z - scale * spin.z;
  velocity.x *= 1 - scale;
  velocity.y *= 1 - scale;
  velocity.z *= 1 - scale;
  for (let i = from; i < to; i++) {
    const at = members.items[i];
    for (let k = 0; k < 6; k++) rows[at + Row.Velocity + k] *= scale;
    lever.read(rows, at + Row.Center).subtract(center);
    motion.cross(spin, lever).add(velocity);
    motion.addTo(rows, at + Row.Velocity);
    spin.addTo(rows, at + Row.Spin);
  }
}

/** Sums up some members, with the velocity and spin that start at `field`. */
function weigh({ table: { data: rows }, dt }: Simulation, from: number, to: number, field: Row): void {
  whole.mass = whole.energy = 0;
  center.copy(velocity.copy(momentum.copy(halfKick.set(0, 0, 0))));
  for (let k = 0; k < 6; k++) inertia[k] = 0;
  for (let i = from; i < to; i++) whole.mass += 1 / rows[members.items[i] + Row.InverseMass];
  for (let i = from; i < to; i++) {
    const at = members.items[i];
    weight.value = 1 / (rows[at + Row.InverseMass] * whole.mass);
    addWeighted(center, scratch.read(rows, at + Row.Center));
    addWeighted(velocity, scratch.read(rows, at + field));
  }

  for (let i = from; i < to; i++) {
    const at = members.items[i];
    const mass = 1 / rows[at + Row.InverseMass];
    const { x, y, z } = lever.read(rows, at + Row.Center).subtract(center);
    invert(rows, at + Row.InverseInertia);
    momentum.add(scratch.copy(spin.read(rows, at + field + Row.Spin)).transform(inverse, 0));
    motion.read(rows, at + field);
    whole.energy += (spin.x * scratch.x + spin.y * scratch.y + spin.z * scratch.z) / 2;
    whole.energy += (mass * (motion.x * motion.x + motion.y * motion.y + motion.z * motion.z)) / 2;
    weight.value = mass;
    addWeighted(momentum, motion.cross(lever, motion));
    weight.value = (mass * dt) / 2;
    addWeighted(halfKick, scratch.cross(lever, scratch.read(rows, at + Row.Acceleration)));
    inertia[0] += inverse[0] + mass * (y * y + z * z);
    inertia[1] += inverse[1] + mass * (x * x + z * z);
    inertia[2] += inverse[2] + mass * (x * x + y * y);
    inertia[3] += inverse[3] - mass * x * y;
    inertia[4] += inverse[4] - mass * x * z;
    inertia[5] += inverse[5] - mass * y * z;
  }
}

function addWeighted(sum: Vector, { x, y, z }: Vector): void {
  sum.x += weight.value * x;
  sum.y += weight.value * y;
  sum.z += weight.value * z;
}

/** Writes the inverse of a symmetric matrix to `inverse`. */
function invert(matrix: Float64Array, at: number): void {
  const xx = matrix[at];
  const yy = matrix[at + 1];
  const zz = matrix[at + 2];
  const xy = matrix[at + 3];
  const xz = matrix[at + 4];
  const yz = matrix[at + 5];
  inverse[0] = yy * zz - yz * yz;
  inverse[1] = xx * zz - xz * xz;
  inverse[2] = xx * yy - xy * xy;
  inverse[3] = xz * yz - xy * zz;
  inverse[4] = xy * yz - xz * yy;
  inverse[5] = xy * xz - xx * yz;
  const determinant = xx * inverse[0] + xy * inverse[3] + xz * inverse[4];
  for (let k = 0; k < 6; k++) inverse[k] /= determinant;
}
