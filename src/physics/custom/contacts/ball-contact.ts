/**
 * A ball against a ball or against something immovable. The levers lie along the normal n, so pressing and sliding
 * do not affect each other, and one pass solves a lone contact exactly:
 *
 *     parting speed   n · (vA - vB) ≥ target                        mass  1 / (1/mA + 1/mB)
 *     slip            vA - vB - (rA ωA + rB ωB) × n, across n       mass  1 / (1/mA + 1/mB + rA²/IA + rB²/IB)
 *
 * The friction impulse is at most μ times the normal one. Rolling is what is left when it has stopped the slip.
 */
import { GROUND, Row } from '../bodies/body-table.js';
import type { Simulation } from '../simulation.js';
import { Contact, Point } from './contact-table.js';
import type { Island } from './islands.js';
import { inheritImpulses } from './matching.js';

/** The record has its bodies, normal, anchor and gap. */
export function prepareBall(simulation: Simulation, at: number): void {
  const { data } = simulation.contacts;
  const rows = simulation.table.data;
  const a = data[at + Contact.A] | 0;
  const b = data[at + Contact.Other] | 0;
  const nx = data[at + Contact.Normal];
  const ny = data[at + Contact.Normal + 1];
  const nz = data[at + Contact.Normal + 2];
  const radiusA = rows[a + Row.Radius];
  const radiusB = rows[b + Row.Radius];
  const point = at + Contact.Points;
  const give = rows[a + Row.InverseMass] + rows[b + Row.InverseMass];
  const turn = radiusA * radiusA * rows[a + Row.InverseInertia] + radiusB * radiusB * rows[b + Row.InverseInertia];
  data[point + Point.Mass] = 1 / give;
  data[at + Contact.SlipMass] = 1 / (give + turn);
  data[point + Point.RadiusA] = radiusA;
  data[point + Point.RadiusB] = radiusB;
  data[point + Point.Impulse] = data[point + Point.Warm] = 0;

  const bx = (data[at + Contact.LeverB] = data[at + Contact.Anchor] - rows[b + Row.Center]);
  const by = (data[at + Contact.LeverB + 1] = data[at + Contact.Anchor + 1] - rows[b + Row.Center + 1]);
  const bz = (data[at + Contact.LeverB + 2] = data[at + Contact.Anchor + 2] - rows[b + Row.Center + 2]);

  const va = a + Row.StartVelocity;
  const vb = b + Row.StartVelocity;
  const wa = a + Row.StartSpin;
  const wb = b + Row.StartSpin;
  const vx =
    rows[va] - radiusA * (rows[wa + 1] * nz - rows[wa + 2] * ny) - rows[vb] - (rows[wb + 1] * bz - rows[wb + 2] * by);
  const vy =
    rows[va + 1] - radiusA * (rows[wa + 2] * nx - rows[wa] * nz) - rows[vb + 1] - (rows[wb + 2] * bx - rows[wb] * bz);
  const vz =
    rows[va + 2] - radiusA * (rows[wa] * ny - rows[wa + 1] * nx) - rows[vb + 2] - (rows[wb] * by - rows[wb + 1] * bx);
  const parting = vx * nx + vy * ny + vz * nz;
  data[point + Point.Approach] = -parting;
  data[at + Contact.Slip] = vx - parting * nx;
  data[at + Contact.Slip + 1] = vy - parting * ny;
  data[at + Contact.Slip + 2] = vz - parting * nz;
  inheritImpulses(simulation, at);
}

/** Applies the warm impulses, and adds them to the totals. */
export function warmBall(data: Float64Array, at: number, rows: Float64Array): void {
  const point = at + Contact.Points;
  const push = data[point + Point.Warm];
  if (push === 0) return;
  const a = data[at + Contact.A] | 0;
  const b = data[at + Contact.B] | 0;
  const turnA = data[point + Point.RadiusA] * rows[a + Row.InverseInertia];
  const turnB = data[point + Point.RadiusB] * rows[b + Row.InverseInertia];
  data[point + Point.Impulse] += push;
  for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
    const drag = data[at + Contact.WarmDrag + i];
    const impulse = push * data[at + Contact.Normal + i] + drag;
    const torque =
      data[at + Contact.Normal + k] * data[at + Contact.WarmDrag + j] -
      data[at + Contact.Normal + j] * data[at + Contact.WarmDrag + k];
    data[at + Contact.Drag + i] += drag;
    rows[a + i] += impulse * rows[a + Row.InverseMass];
    rows[b + i] -= impulse * rows[b + Row.InverseMass];
    rows[a + Row.Spin + i] += torque * turnA;
    rows[b + Row.Spin + i] += torque * turnB;
  }
}

/** One pass over an island's balls. Says whether it changed next to nothing. */
export function solveBalls(
  data: Float64Array,
  { balls: { items, count }, tolerance }: Island,
  rows: Float64Array,
): boolean {
  let settled = true;
  for (let i = 0; i < count; i++) {
    const at = items[i];
    const point = at + Contact.Points;
    const a = data[at + Contact.A] | 0;
    const b = data[at + Contact.B] | 0;
    const nx = data[at + Contact.Normal];
    const ny = data[at + Contact.Normal + 1];
    const nz = data[at + Contact.Normal + 2];
    const vx = rows[a] - rows[b];
    const vy = rows[a + 1] - rows[b + 1];
    const vz = rows[a + 2] - rows[b + 2];
    const parting = vx * nx + vy * ny + vz * nz;
    const before = data[point + Point.Impulse];
    let impulse = before + (data[point + Point.Target] - parting) * data[point + Point.Mass];
    if (impulse <= 0) {
      if (before === 0) continue;
      impulse = 0;
    }
    data[point + Point.Impulse] = impulse;

    const radiusA = data[point + Point.RadiusA];
    const radiusB = data[point + Point.RadiusB];
    const wx = radiusA * rows[a + Row.Spin] + radiusB * rows[b + Row.Spin];
    const wy = radiusA * rows[a + Row.Spin + 1] + radiusB * rows[b + Row.Spin + 1];
    const wz = radiusA * rows[a + Row.Spin + 2] + radiusB * rows[b + Row.Spin + 2];
    const slipMass = data[at + Contact.SlipMass];
    const oldX = data[at + Contact.Drag];
    const oldY = data[at + Contact.Drag + 1];
    const oldZ = data[at + Contact.Drag + 2];
    let dragX = oldX - slipMass * (vx - parting * nx - (wy * nz - wz * ny) - data[at + Contact.Slip]);
    let dragY = oldY - slipMass * (vy - parting * ny - (wz * nx - wx * nz) - data[at + Contact.Slip + 1]);
    let dragZ = oldZ - slipMass * (vz - parting * nz - (wx * ny - wy * nx) - data[at + Contact.Slip + 2]);
    const limit = data[at + Contact.Friction] * impulse;
    const squared = dragX * dragX + dragY * dragY + dragZ * dragZ;
    if (squared > limit * limit) {
      const share = limit / Math.sqrt(squared);
      dragX *= share;
      dragY *= share;
      dragZ *= share;
    }
    data[at + Contact.Drag] = dragX;
    data[at + Contact.Drag + 1] = dragY;
    data[at + Contact.Drag + 2] = dragZ;

    const px = (impulse - before) * nx + (dragX - oldX);
    const py = (impulse - before) * ny + (dragY - oldY);
    const pz = (impulse - before) * nz + (dragZ - oldZ);
    const tx = py * nz - pz * ny;
    const ty = pz * nx - px * nz;
    const tz = px * ny - py * nx;
    const giveA = rows[a + Row.InverseMass];
    const turnA = radiusA * rows[a + Row.InverseInertia];
    rows[a] += px * giveA;
    rows[a + 1] += py * giveA;
    rows[a + 2] += pz * giveA;
    rows[a + Row.Spin] += tx * turnA;
    rows[a + Row.Spin + 1] += ty * turnA;
    rows[a + Row.Spin + 2] += tz * turnA;
    if (settled) settled = Math.abs(px) + Math.abs(py) + Math.abs(pz) < tolerance * slipMass;
    if (b === GROUND) continue;
    const giveB = rows[b + Row.InverseMass];
    const turnB = radiusB * rows[b + Row.InverseInertia];
    rows[b] -= px * giveB;
    rows[b + 1] -= py * giveB;
    rows[b + 2] -= pz * giveB;
    rows[b + Row.Spin] += tx * turnB;
    rows[b + Row.Spin + 1] += ty * turnB;
    rows[b + Row.Spin + 2] += tz * turnB;
  }
  return settled;
}
